/** The answer to "check my code": right or not, what we assumed, and our arithmetic at a difference. */

import { h } from "../base/dom.js";
import { lowered, number, whole } from "../base/format.js";
import { workingRows } from "../panels/arithmetic.js";
import { convention, inBookOrder, labelOf, shownBias } from "../play/convention.js";
import { stretch } from "../play/state.js";
import { workingOf } from "../working/unit.js";
import { assumptions, causeName, headline, showsDifference, summary } from "./check-words.js";

/**
 * @import {RunInfo, StepRecord} from "../base/types.js"
 * @import {Check, UnitWeights} from "./check-words.js"
 */

const SHOWN_WEIGHTS = 6;

/**
 * @param {UnitWeights} ours
 * @param {UnitWeights} theirs
 * @param {Check} check
 */
function comparison(ours, theirs, { tolerance, line }) {
  /**
   * @param {string} name
   * @param {(number | null)[]} values Theirs, then ours.
   */
  const column = (name, values) => ({
    name,
    values,
    differs: !(Math.abs((values[0] ?? Number.NaN) - (values[1] ?? Number.NaN)) <= tolerance),
  });
  const weights = ours.weights.map((value, k) => column(`w${lowered(k + 1)}`, [theirs.weights[k], value]));
  const first = weights.findIndex(({ differs }) => differs);
  const start = Math.max(0, Math.min(first, weights.length - SHOWN_WEIGHTS));
  const shown = weights.slice(start, start + SHOWN_WEIGHTS);
  const biases = [theirs.bias, ours.bias].map((bias) => (bias === null ? null : shownBias(bias)));
  const columns =
    theirs.bias === null ? shown : inBookOrder(shown, column(convention().symbols.bias, biases));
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
 * The numbers to print in a hidden unit's step, for its first pattern.
 * @param {NonNullable<StepRecord["hidden"]>[number]} layer
 * @param {number} unit
 */
function hiddenRows({ activations, outputs, slopes, deltas }, unit) {
  const tables = { Activation: activations, Output: outputs, Slope: slopes, δ: deltas };
  return Object.entries(tables).map(([name, table]) =>
    h("div", {}, h("dt", {}, name), h("dd", {}, number(table[0][unit], 6))),
  );
}

/**
 * @param {Check} check
 * @param {RunInfo} info
 */
function difference(check, { settings, shape }) {
  const { record, expected, found, assumed } = check;
  if (!expected || !found) return [];
  const [layer, unit] = [check.layer ?? 0, check.unit ?? 0];
  const { data } = stretch();
  const names = data.classes.map((label) => labelOf(data, label));
  const depth = settings.hidden?.length ?? 0;
  const place = [
    depth > 0 && (layer < depth ? `hidden layer ${layer + 1}, unit ${unit + 1}` : "output layer"),
    layer === depth && shape.units > 1 && `unit of ${names[unit]}`,
  ].filter(Boolean);
  const { biasName, symbols, bias_sign } = convention();
  const isOtherSign = assumed.layout?.startsWith(bias_sign > 0 ? "threshold" : "bias");
  const parts = [
    h("h3", {}, "The first difference ", h("small", {}, place.join(", "))),
    comparison(expected, found, check),
    isOtherSign &&
      h(
        "p",
        { class: "note" },
        `The page shows the ${biasName} ${symbols.bias}: your number with the other sign.`,
      ),
  ];
  if (!record) return parts;
  const hidden = record.hidden?.[layer];
  const rows =
    record.batch_rows > 1 && !hidden ? `${whole(record.batch_rows)} rows` : `row ${record.rows[0]}`;
  const context = { settings, constant: shape.constant_input, names };
  const features = record.hidden?.at(-1)?.outputs ?? record.features;
  const working = hidden
    ? hiddenRows(hidden, unit)
    : workingRows(workingOf({ ...record, features }, unit, context, depth ? "h" : "x"));
  return [
    ...parts,
    h("h3", {}, `Our step ${whole(record.step)} `, h("small", {}, rows)),
    h("dl", { class: "working" }, ...working),
  ];
}

/**
 * @param {Check} check
 * @param {RunInfo} info
 * @param {HTMLElement | null} offer A button that switches the page to what was assumed.
 */
export function checkResult(check, info, offer) {
  const { right, cause, also_fits } = check;
  const tone = right === null ? "plain" : right ? "good" : "wrong";
  const assumed = cause === "no_movement" ? [] : assumptions(check, info.settings.tie);
  return [
    h("h3", { class: "cause", "data-tone": tone }, headline(check)),
    h("p", {}, summary(check)),
    also_fits.length > 0 &&
      h(
        "p",
        { class: "note" },
        `This would print the same entries: ${also_fits.map(causeName).join(". ")}. A longer trace may tell them apart.`,
      ),
    assumed.length > 0 && h("p", { class: "note" }, h("strong", {}, "We assumed: "), assumed.join(" ")),
    offer && h("p", {}, offer),
    ...(showsDifference(check) ? difference(check, info) : []),
  ];
}
