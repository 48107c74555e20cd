/** Pixels as cells that show their values. The style sheet lays them out: as a square, or unrolled. */

import { fill, h, setText } from "../../base/dom.js";
import { number } from "../../base/format.js";

// In a larger picture the cells have no room for numbers.
const MOST_NUMBERED = 100;

export class PixelCells {
  /** @type {HTMLElement[]} */
  #cells = [];

  /** @param {Record<string, unknown>} attributes */
  constructor(attributes) {
    this.element = h("div", { class: "pixel-cells", ...attributes });
  }

  /**
   * @param {number[]} pixels
   * @param {number[]} levels The values of paper and of full ink.
   * @param {number} cursor
   */
  show(pixels, [paper, ink], cursor) {
    if (pixels.length !== this.#cells.length) {
      const side = Math.sqrt(pixels.length);
      this.#cells = pixels.map(() => h("span"));
      const rows = Array.from({ length: side }, (_, row) =>
        h(
          "div",
          { "aria-hidden": "true", "data-row": row + 1 },
          ...this.#cells.slice(row * side, (row + 1) * side),
        ),
      );
      fill(this.element, ...rows);
      this.element.classList.toggle("fine", pixels.length > MOST_NUMBERED);
    }
    for (const [n, cell] of this.#cells.entries()) {
      const share = Math.min(1, Math.max(0, (pixels[n] - paper) / (ink - paper)));
      cell.style.setProperty("--inked", `${100 * share}%`);
      cell.classList.toggle("dark", share > 0.55);
      cell.classList.toggle("cursor", n === cursor);
      setText(cell, pixels.length > MOST_NUMBERED ? "" : number(pixels[n], 2));
    }
  }
}
