/** The answer to "check my code": the cause, their weights against ours, and our arithmetic for that step. */

import { h } from "../base/dom.js";
import { number, whole } from "../base/format.js";
import { workingRows } from "../panels/arithmetic.js";
import { workingOf } from "../panels/working.js";
import { state } from "../play/state.js";
import { inPageWords } from "./wording.js";

/**
 * @import {RunInfo, StepRecord} from "../base/types.js"
 * @typedef {{weights: (number | null)[], bias: number | null}} UnitWeights
 * @typedef {{cause: string | null, explanation: string, also_fits: string[], line: number | null,
 *   step: number | null, record: StepRecord | null, expected: UnitWeights | null, found: UnitWeights | null,
 *   tolerance: number, entries: number, compared: number, complete: boolean}} Check
 */

const SHOWN_WEIGHTS = 6;

/** @type {Record<string, string>} */
const CAUSES = {
  rounding: "Your code is right: rounding breaks a tie",
  tie_rule: "Another rule for ties",
  bias_sign: "The sign of the bias",
  no_bias_update: "The bias is never updated",
  bias_step: "Another step for the bias",
  doubled_step: "A doubled step from ±1 labels",
  learning_rate: "Another learning rate",
  batch: "Batch updates in place of online ones",
  online: "Online updates in place of a batch",
  reduction: "A batch’s sum and mean are swapped",
  missing_slope: "The slope g′ is missing",
  gradient_ascent: "Climbing the gradient",
  sigmoid_targets: "A sigmoid trained on ±1 targets",
  layout: "Your numbers come in another order",
  after: "Your program prints at other moments",
  includes_start: "Your trace begins at another point",
  unexplained: "None of the usual slips explains this",
};
const INNOCENT = ["rounding", "layout", "after", "includes_start"];

/**
 * @param {UnitWeights} ours
 * @param {UnitWeights} theirs
 * @param {Check} check
 * @param {boolean} asThreshold
 */
function comparison(ours, theirs, { tolerance, line }, asThreshold) {
  /** @param {number | null} bias */
  const signed = (bias) => (asThreshold && bias !== null ? 0 - bias : bias);
  /**
   * @param {Node | string} name
   * @param {(number | null)[]} values Theirs, then ours.
   */
  const column = (name, values) => ({
    name,
    values,
    differs: !(Math.abs((values[0] ?? Number.NaN) - (values[1] ?? Number.NaN)) <= tolerance),
  });
  const weights = ours.weights.map((value, k) =>
    column(h("span", {}, h("i", {}, "w"), h("sub", {}, String(k + 1))), [theirs.weights[k], value]),
  );
  const first = weights.findIndex(({ differs }) => differs);
  const start = Math.max(0, Math.min(first, weights.length - SHOWN_WEIGHTS));
  const columns = weights.slice(start, start + SHOWN_WEIGHTS);
  if (theirs.bias !== null)
    columns.push(column(asThreshold ? "threshold" : "bias", [theirs.bias, ours.bias].map(signed)));
  /** @param {(number | null)[]} values Enough digits to show a difference, however small. */
  const digits = ([a, b]) => (a !== b && number(a, 6) === number(b, 6) ? 15 : 6);
  const rows = [line ? `Yours, line ${whole(line)}` : "Yours", "Ours"].map((name, side) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      ...columns.map(({ values, differs }) =>
        h("td", {}, differs ? h("mark", {}, number(values[side], digits(values))) : number(values[side], 6)),
      ),
    ),
  );
  const names = columns.map(({ name }) => h("th", { scope: "col" }, name));
  return h(
    "div",
    { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Your weights and ours" },
    h(
      "table",
      { class: "comparison" },
      h("thead", {}, h("tr", {}, h("td"), ...names)),
      h("tbody", {}, ...rows),
    ),
  );
}

/**
 * @param {Check} check
 * @param {RunInfo} info
 * @param {{unit: number, layout: string}} asked
 */
export function checkResult(check, { settings, shape }, { unit, layout }) {
  const { cause, record, expected, found } = check;
  const agreement = check.compared === check.entries ? "Your weights match ours" : "No difference so far";
  const tone = cause === null || INNOCENT.includes(cause) ? "good" : "wrong";
  const context = { settings, notation: state.view.notation, constant: shape.constant_input };
  const others = check.also_fits.map((other) => CAUSES[other] ?? other);
  const shown =
    record && (record.batch_rows > 1 ? `${whole(record.batch_rows)} rows` : `row ${record.rows[0]}`);
  return [
    h("h3", { class: "cause", "data-tone": tone }, cause === null ? agreement : (CAUSES[cause] ?? cause)),
    h("p", {}, inPageWords(check.explanation)),
    others.length > 0 && h("p", { class: "note" }, `Also fits: ${others.join("; ")}.`),
    expected && found && comparison(expected, found, check, layout === "threshold_last"),
    record && h("h3", {}, `Our step ${whole(record.step)} `, h("small", {}, shown)),
    record && h("dl", { class: "working" }, ...workingRows(workingOf(record, unit, context))),
    record &&
      context.notation === "01" &&
      layout !== "threshold_last" &&
      h("p", { class: "note" }, "The threshold ϑ is the bias with the opposite sign."),
  ];
}
