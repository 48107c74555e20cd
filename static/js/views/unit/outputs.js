/** The graphs of the output functions, for drawing. A step's own numbers always come from the server. */

import { SYMBOLS } from "../../base/format.js";

/**
 * @typedef {object} Output
 * @property {string} name
 * @property {string} slopeName
 * @property {(a: number) => number} graph
 * @property {((a: number) => number) | null} slope Null where it is 0 but for a jump.
 * @property {number[] | null} range Null if it has no bounds.
 * @property {(value: number) => number} written A target or an output of the API, as this notation has it.
 */

/** @param {number} a */
const logistic = (a) => 1 / (1 + Math.exp(-a));

/**
 * @param {string} model
 * @param {"01" | "pm"} notation
 * @returns {Output}
 */
export function outputOf(model, notation) {
  const { smooth } = SYMBOLS[notation];
  /** @param {number} value */
  const same = (value) => value;
  const common = { name: `${smooth}(a)`, slopeName: `${smooth}′(a)`, written: same };
  if (model === "sigmoid")
    return { ...common, graph: logistic, slope: (a) => logistic(a) * logistic(-a), range: [0, 1] };
  if (model === "tanh")
    return { ...common, graph: Math.tanh, slope: (a) => Math.cosh(a) ** -2, range: [-1, 1] };
  if (model === "linear") return { ...common, graph: same, slope: () => 1, range: null };
  if (notation === "01")
    return { ...common, graph: (a) => (1 + Math.sign(a)) / 2, slope: null, range: [0, 1] };
  const signed = { name: "sign(a)", slopeName: "sign′(a)", graph: Math.sign, slope: null };
  return { ...signed, range: [-1, 1], written: (value) => 2 * value - 1 };
}
