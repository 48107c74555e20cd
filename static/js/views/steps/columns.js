/** The columns of the homework table, for a rule and a notation. The numbers are the server's. */

import { number, SYMBOLS, whole } from "../../base/format.js";
import { change } from "../../panels/working.js";

/**
 * @import {RunInfo, StepRecord} from "../../base/types.js"
 * @typedef {object} Column
 * @property {string} name In words.
 * @property {string} [symbol] For `math`.
 * @property {(record: StepRecord) => string} cell
 * @property {(first: StepRecord) => string} [start] What it holds before the first step.
 */

const LISTED = 3;

/**
 * @param {number[]} values
 * @param {number} digits
 */
function vector(values, digits) {
  const listed = values.slice(0, LISTED).map((value) => number(value, digits));
  return values.length === 1 ? listed[0] : `(${listed.join(", ")}${values.length > LISTED ? ", …" : ""})`;
}

/**
 * What is worked out for one pattern.
 * @param {RunInfo} info
 * @param {number} unit
 * @param {"01" | "pm"} notation
 * @param {number} digits
 * @returns {Column[]}
 */
function patternColumns({ settings }, unit, notation, digits) {
  const { target, smooth } = SYMBOLS[notation];
  const isPerceptron = settings.model === "perceptron";
  const isSigned = isPerceptron && notation === "pm";
  const hasSlope = ["sigmoid", "tanh"].includes(settings.model) && settings.loss !== "cross_entropy";
  /** @param {number[][] | null} table */
  const plain = (table) => number(table?.[0][unit], digits);
  /** @param {number[][]} table */
  const label = (table) => number(isSigned ? 2 * table[0][unit] - 1 : table[0][unit], digits);
  /** @param {number} delta */
  const verdict = (delta) => (delta === 0 ? "no" : Math.abs(delta) < 1 ? "tie:\u00a0½" : "yes");
  /** @type {Column} */
  const error = isSigned
    ? { name: "Mistake", cell: (r) => verdict(r.deltas[0][unit]) }
    : { name: "Error", symbol: hasSlope ? "δ" : `${target} − ŷ`, cell: (r) => plain(r.deltas) };
  /** @type {Column} */
  const slope = { name: "Slope", symbol: `${smooth}′`, cell: (r) => plain(r.slopes) };
  return [
    { name: "Row", cell: (r) => String(r.rows[0]) },
    { name: "Pattern", symbol: "*x*", cell: (r) => vector(r.features[0], Math.max(4, digits)) },
    { name: "Target", symbol: target, cell: (r) => label(r.targets) },
    { name: "Activation", symbol: "a", cell: (r) => plain(r.activations) },
    { name: "Output", symbol: "ŷ", cell: (r) => label(r.outputs) },
    ...(hasSlope ? [slope] : []),
    error,
  ];
}

/**
 * @param {RunInfo} info
 * @param {number} unit
 * @param {"01" | "pm"} notation
 * @returns {Column[]} All but the step's number.
 */
export function columnsOf(info, unit, notation) {
  const { settings, shape } = info;
  const { rate, threshold } = SYMBOLS[notation];
  const digits = settings.model === "perceptron" ? 6 : 3;
  const kept = Math.max(4, digits);
  /** @type {Column[]} */
  const batch = [
    { name: "Epoch", cell: (r) => whole(r.epoch) },
    { name: "Patterns", cell: (r) => whole(r.batch_rows) },
    { name: "Learning rate", symbol: rate, cell: (r) => number(r.learning_rate, 3) },
  ];

  const isOnline = shape.epoch_steps === shape.training_rows;
  /** @param {StepRecord} r */
  const moved = (r) => r.weights[unit].map((w, k) => change(w, r.weights_before[unit][k]));
  return [
    ...(isOnline ? patternColumns(info, unit, notation, digits) : batch),

    {
      name: "Change of the weights",
      symbol: "Δ*w*",
      cell: (r) => (moved(r).some(Boolean) ? vector(moved(r), digits) : "0"),
    },
    {
      name: "Change of the threshold",
      symbol: `Δ ${threshold}`,
      cell: (r) => number(0 - change(r.bias[unit], r.bias_before[unit]), digits),
    },
    {
      name: "New weights",
      symbol: "*w*",
      cell: (r) => vector(r.weights[unit], kept),
      start: (r) => vector(r.weights_before[unit], kept),
    },
    {
      name: "New threshold",
      symbol: threshold,
      cell: (r) => number(0 - r.bias[unit], kept),
      start: (r) => number(0 - r.bias_before[unit], kept),
    },
  ];
}
