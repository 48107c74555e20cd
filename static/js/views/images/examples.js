/** Pictures from the data, to start a drawing from. */

import { fill, h } from "../../base/dom.js";
import { paintPicture } from "../../draw/picture.js";
import { labelOf } from "../../play/convention.js";

/** @import {Data} from "../../base/types.js" */

const SHOWN = 10;

export class Examples {
  element = h("div", { class: "images-examples", role: "group", "aria-label": "Examples from the data" });
  /** @type {number[]} The places of the rows, with the classes taking turns. */
  #order = [];
  #start = 0;
  /** @type {Data | null} */
  #data = null;
  #onChoose;

  /** @param {(pixels: number[]) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  /** @param {Data} data */
  list(data) {
    const counts = data.classes.map(() => 0);
    const ranks = data.targets.map((label) => {
      const position = data.classes.indexOf(label);
      return counts[position]++ * counts.length + position;
    });
    this.#order = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
    this.#data = data;
    this.#start = 0;
  }

  showOthers() {
    this.#start = this.#start + SHOWN < this.#order.length ? this.#start + SHOWN : 0;
    this.show();
  }

  show() {
    const data = this.#data;
    if (!data) return;
    const buttons = this.#order.slice(this.#start, this.#start + SHOWN).map((place) => {
      const canvas = h("canvas", { class: "picture" });
      paintPicture(canvas, data.inputs[place], "image");
      const name = `Row ${data.row_numbers?.[place] ?? place}, of class ${labelOf(data, data.targets[place])}`;
      const onclick = () => this.#onChoose(data.inputs[place]);
      return h("button", { type: "button", "aria-label": name, title: name, onclick }, canvas);
    });
    fill(this.element, ...buttons);
  }
}
