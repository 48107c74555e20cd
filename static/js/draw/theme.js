/** The colours and the size of the theme in use, for drawing that CSS cannot reach. */

import { keep } from "../base/storage.js";
import { emit } from "../play/state.js";

const NAMES = /** @type {const} */ (["ink", "muted", "line", "grid", "surface", "accent", "wrong", "good"]);

/** @typedef {Record<(typeof NAMES)[number], string> & {classes: string[], font: string, name: string,
 *   key: string}} Palette `key` differs whenever the colours may. */

/** Plotly's names for the shapes that base.css gives the classes. */
const SHAPES = [
  "circle",
  "diamond",
  "triangle-up",
  "square",
  "cross",
  "triangle-down",
  "x",
  "pentagon",
  "star",
  "hourglass",
];

/** @type {Palette | null} */
let current = null;

/** @returns {Palette} Colours as #rrggbb. */
export function palette() {
  const { dataset, className } = document.documentElement;
  const name = dataset.theme ?? "light";
  const key = `${name} ${className}`;
  if (current?.key !== key) {
    const style = getComputedStyle(document.documentElement);
    /** @param {string} variable */
    const read = (variable) => style.getPropertyValue(`--${variable}`).trim();
    const colours = Object.fromEntries(NAMES.map((variable) => [variable, read(variable)]));
    const classes = SHAPES.map((_, position) => read(`class-${position}`));
    current = /** @type {Palette} */ ({ ...colours, classes, font: read("font"), name, key });
  }
  return current;
}

/** The one factor by which every drawing grows with the page's type, as it does on a projector. */
export const scale = () => Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;

/** @param {number} position */
export const classColour = (position) => palette().classes[position % SHAPES.length];

/** @param {number} position */
export const classShape = (position) => SHAPES[position % SHAPES.length];

/** @param {string} colour As #rrggbb. */
export const channels = (colour) =>
  [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16));

/** @param {string} name "light" or "dark" */
export function setTheme(name) {
  document.documentElement.dataset.theme = name;
  keep("localStorage", "playground.theme", name);
  emit("view");
}
