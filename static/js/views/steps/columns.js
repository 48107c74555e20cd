/** The columns of the homework table, for a rule and a convention. The numbers are the server's. */

import { number, whole } from "../../base/format.js";
import { convention, shownBias } from "../../play/convention.js";
import { hiddenName, inputLetter } from "../../working/network-parts.js";
import { asVector, change } from "../../working/notation.js";

/**
 * @import {RunInfo} from "../../base/types.js"
 * @import {Output} from "../../draw/output.js"
 * @import {Part} from "./part.js"
 * @typedef {object} Column
 * @property {string} name In words.
 * @property {string} [symbol] For `math`.
 * @property {(part: Part) => string} cell
 * @property {(first: Part) => string} [start] What it holds before the first step.
 * @property {boolean} [isResult]
 */

/** A longer vector is cut short. */
export const LISTED = 10;

/**
 * @param {number[]} values
 * @param {number} digits
 */
function vector(values, digits) {
  const isCut = values.length > LISTED;
  const listed = values.slice(0, isCut ? 3 : LISTED).map((value) => number(value, digits));
  // A pair stays on one line. A longer vector breaks wherever the table needs the room.
  const text = listed.join(values.length > 2 ? ", " : ",\u00a0");
  return values.length === 1 ? text : `(${text}${isCut ? ",\u00a0…" : ""})`;
}

/**
 * What is worked out for one pattern.
 * @param {RunInfo} info
 * @param {Output} output
 * @param {number} layer
 * @param {number} digits
 * @returns {Column[]}
 */
function patternColumns({ settings }, { model, isJoint }, layer, digits) {
  const { signed, leadingOne, symbols } = convention();
  const isHidden = layer < (settings.hidden?.length ?? 0);
  const isSigned = signed && !model.smooth && !isJoint;
  const hasSlope = isHidden || (model.has_slope && settings.loss === "squared");
  const isPlainError = !hasSlope && settings.loss !== "hinge";
  /** @param {number} value */
  const label = (value) => number(isSigned ? 2 * value - 1 : value, digits);
  /** @param {number} delta */
  const verdict = (delta) => (delta === 0 ? "no" : Math.abs(delta) < 1 ? "tie:\u00a0½" : "yes");
  /** @type {(Column | false)[]} */
  const columns = [
    { name: "Row", cell: ({ record }) => String(record.rows[0]) },
    {
      name: layer ? "Outputs of the layer before" : "Pattern",
      symbol: asVector(inputLetter(settings, layer)),
      cell: ({ inputs }) =>
        vector(leadingOne ? [1, ...inputs] : inputs, layer ? digits : Math.max(4, digits)),
    },
    !isHidden && { name: "Target", symbol: symbols.target, cell: ({ target }) => label(target) },
    { name: "Activation", symbol: "a", cell: ({ activation }) => number(activation, digits) },
    {
      name: "Output",
      symbol: isHidden ? hiddenName(settings, layer) : "ŷ",
      cell: ({ output }) => label(output),
    },
    hasSlope && { name: "Slope", symbol: `${symbols.smooth}′`, cell: ({ slope }) => number(slope, digits) },
    isSigned
      ? { name: "Mistake", cell: ({ delta }) => verdict(delta) }
      : {
          name: "Error",
          symbol: isPlainError ? `${symbols.target} − ŷ` : "δ",
          cell: ({ delta }) => number(delta, digits),
        },
  ];
  return columns.filter((column) => column !== false);
}

/**
 * Under a leading 1 the bias is the first of the weights. Otherwise it has columns of its own.
 * @param {number} digits
 * @returns {Column[]}
 */
function weightColumns(digits) {
  const { symbols, biasName, leadingOne } = convention();
  const kept = Math.max(4, digits);
  /** @param {number[]} all */
  const bias = (all) => shownBias(all[all.length - 1]);
  /** @param {number[]} all */
  const weights = (all) => [...(leadingOne ? [bias(all)] : []), ...all.slice(0, -1)];
  /** @param {Part} part */
  const moved = ({ before, after }) => after.map((w, k) => change(w, before[k]));
  /** @type {(Column | false)[]} */
  const columns = [
    {
      name: "Change of the weights",
      symbol: "Δ*w*",
      cell: (part) => (weights(moved(part)).some(Boolean) ? vector(weights(moved(part)), digits) : "0"),
    },
    !leadingOne && {
      name: `Change of the ${biasName}`,
      symbol: `Δ ${symbols.bias}`,
      cell: (part) => number(bias(moved(part)), digits),
    },
    {
      name: "New weights",
      symbol: "*w*",
      cell: ({ after }) => vector(weights(after), kept),
      start: ({ before }) => vector(weights(before), kept),
      isResult: true,
    },
    !leadingOne && {
      name: `New ${biasName}`,
      symbol: symbols.bias,
      cell: ({ after }) => number(bias(after), kept),
      start: ({ before }) => number(bias(before), kept),
      isResult: true,
    },
  ];
  return columns.filter((column) => column !== false);
}

/**
 * @param {RunInfo} info
 * @param {Output} output
 * @param {number} layer
 * @returns {Column[]} All but the step's number.
 */
export function columnsOf(info, output, layer) {
  const digits = output.model.smooth ? 3 : 6;
  /** @type {Column[]} */
  const batch = [
    { name: "Epoch", cell: ({ record }) => whole(record.epoch) },
    { name: "Patterns", cell: ({ record }) => whole(record.batch_rows) },
    {
      name: "Learning rate",
      symbol: convention().symbols.rate,
      cell: ({ record }) => number(record.learning_rate, 3),
    },
  ];
  const isOnline = info.shape.epoch_steps === info.shape.training_rows;
  return [...(isOnline ? patternColumns(info, output, layer, digits) : batch), ...weightColumns(digits)];
}
