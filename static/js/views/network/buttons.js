/** The diagram's controls: a button on each unit, and above each layer its size with − and +. */

import { fill, h } from "../../base/dom.js";
import { counted, whole } from "../../base/format.js";
import { MAX_LAYER_UNITS, setHidden } from "../../play/edits.js";
import { complain, stretch } from "../../play/state.js";
import { unitName } from "../../working/network-parts.js";
import { isUnit } from "./layout.js";

/**
 * @import {Shape} from "../../base/types.js"
 * @import {Part} from "../../working/network-parts.js"
 * @import {Layout, Node} from "./layout.js"
 */

/** @type {Record<string, number[]>} Columns across, and units down. */
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} lengths In a layer's pixels, of which 16 make a rem.
 */
function place(element, lengths) {
  for (const [name, length] of Object.entries(lengths)) element.style.setProperty(name, `${length / 16}rem`);
  return element;
}

/**
 * A button that keeps the focus when it has nothing left to do.
 * @param {string} sign
 * @param {string} label
 * @param {() => unknown} action
 */
export function stepper(sign, label, action) {
  const button = h("button", { type: "button", class: "stepper", "aria-label": label, title: label }, sign);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") Promise.resolve(action()).catch(complain);
  });
  return button;
}

/** @type {(button: Element, isAble: boolean) => void} */
export const enable = (button, isAble) => {
  if (button.getAttribute("aria-disabled") !== String(!isAble))
    button.setAttribute("aria-disabled", String(!isAble));
};

/**
 * From the settings, not from the run, so that quick presses all count.
 * @param {number} layer
 * @param {number} by
 */
function resize(layer, by) {
  const sizes = [...(stretch().settings.hidden ?? [])];
  const size = sizes[layer] + by;
  if (size >= 1 && (by < 0 || size <= MAX_LAYER_UNITS))
    return setHidden(sizes.map((old, n) => (n === layer ? size : old)));
}

/**
 * @param {Layout} layout
 * @param {number} n
 */
function heading({ columns, across }, n) {
  const { x, count } = columns[n];
  const isHidden = n > 0 && n < columns.length - 1;
  const title = isHidden ? (across > 64 ? counted(count, "unit") : whole(count)) : n ? "Output" : "Inputs";
  const box = h(
    "div",
    { class: across < 52 ? "layer-heading tight" : "layer-heading" },
    h("span", {}, title),
  );
  if (isHidden) {
    const fewer = stepper("−", `Remove a unit from layer ${n}`, () => resize(n - 1, -1));
    const more = stepper("+", `Add a unit to layer ${n}`, () => resize(n - 1, 1));
    enable(fewer, count > 1);
    enable(more, count < MAX_LAYER_UNITS);
    box.append(h("span", {}, fewer, more));
  }
  return place(box, { left: x });
}

export class Buttons {
  element = h("div", { class: "network-buttons" });
  /** @type {Map<Node, HTMLElement>} */
  #units = new Map();
  #choose;
  #point;

  /**
   * @param {(part: Part) => void} choose
   * @param {(part: Part | null) => void} point
   */
  constructor(choose, point) {
    this.#choose = choose;
    this.#point = point;
  }

  /**
   * @param {Layout} layout
   * @param {Shape} shape
   */
  build(layout, shape) {
    const focused =
      this.element.contains(document.activeElement) && document.activeElement?.getAttribute("aria-label");
    const nodes = layout.nodes.filter(({ layer }) => layer >= 0);
    this.#units = new Map(nodes.map((node) => [node, this.#button(layout, shape, node)]));
    const label = "Units. The arrow keys move between them.";
    fill(
      this.element,
      ...layout.columns.map((_, n) => heading(layout, n)),
      h("div", { role: "radiogroup", "aria-label": label }, ...this.#units.values()),
    );
    const again = [...this.element.querySelectorAll("button")].find(
      (b) => b.getAttribute("aria-label") === focused,
    );
    again?.focus({ preventScroll: true });
  }

  /** @param {Part} chosen */
  mark(chosen) {
    for (const [node, button] of this.#units) {
      button.setAttribute("aria-checked", String(isUnit(node, chosen)));
      button.tabIndex = isUnit(node, chosen) ? 0 : -1;
    }
  }

  /**
   * @param {Layout} layout
   * @param {Shape} shape
   * @param {Node} node
   */
  #button({ columns, size }, shape, node) {
    const { layer, unit, x, y } = node;
    const part = { layer, unit, weight: null };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      if (!MOVES[event.key]) return;
      event.preventDefault();
      const [across, down] = MOVES[event.key];
      const { nodes } = columns[Math.max(1, Math.min(columns.length - 1, layer + 1 + across))];
      const slot = Math.max(0, Math.min(nodes.length - 1, columns[layer + 1].nodes.indexOf(node) + down));
      this.#units.get(nodes[slot])?.focus();
      this.#units.get(nodes[slot])?.click();
    };
    const button = h("button", {
      type: "button",
      role: "radio",
      class: "network-unit",
      "aria-label": unitName(shape, node),
      onclick: () => this.#choose(part),
      onpointerenter: () => this.#point(part),
      onpointerleave: () => this.#point(null),
      onkeydown,
    });
    return place(button, { left: x - size / 2, top: y - size / 2, width: size, height: size });
  }
}
