/** With several classes, the choice of the unit that a view is about. */

import { fill, h } from "../base/dom.js";

/** @import {Data} from "../base/types.js" */

export class UnitChoice {
  #select = h("select");
  #listed = "";
  element = h("label", { class: "check", hidden: true }, "Unit", this.#select);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#select.addEventListener("change", onChange);
  }

  get unit() {
    return Math.max(0, this.#select.selectedIndex);
  }

  /** @param {Data} data */
  list({ classes }) {
    const names = classes.length > 2 ? classes.map(String) : [];
    if (JSON.stringify(names) === this.#listed) return;
    this.#listed = JSON.stringify(names);
    this.element.hidden = names.length === 0;
    fill(this.#select, ...names.map((name) => h("option", {}, `class ${name}`)));
  }
}
