/** What comes back to a unit of a network, and the chain rule for one of its weights. */

import { number } from "../base/format.js";
import { inputLetter, stepsOf } from "./network-parts.js";
import { change, LISTED, Notation } from "./notation.js";

/**
 * @import {StepRecord} from "../base/types.js"
 * @import {Part} from "./network-parts.js"
 * @import {Context, Line} from "./notation.js"
 */

/** A sum is written out in full for any network that the page can edit. */
const MOST_TERMS = 8;
export const OVER_FED_UNITS = "over the units k that it feeds";

/** @param {number | null | undefined} value The API writes an overflow as null, which would count as 0. */
const known = (value) => value ?? Number.NaN;

/** @param {string[]} terms */
const summed = (terms, most = MOST_TERMS) => [
  ...terms.slice(0, most).map((term, n) => `${n ? "+" : "="} ${term}`),
  ...(terms.length > most ? ["+ …"] : []),
];

/** One unit's part in a step, for the first pattern of the batch. */
export class Backward extends Notation {
  /**
   * @param {StepRecord} record
   * @param {Part} part
   * @param {Context} context
   */
  constructor(record, part, context) {
    super(context, inputLetter(context.settings, part.layer));
    this.digits = 4;
    this.record = record;
    this.part = part;
    const { layer, unit } = part;
    const steps = stepsOf(record);
    this.own = steps[layer];
    const above = steps.at(layer + 1);
    this.isOutput = !above;
    this.slope = known(this.own.slopes?.[0][unit]);
    this.delta = known(this.own.deltas[0][unit]);
    /** The weight to each unit above, as it was before the step, and that unit's δ. */
    this.links = above?.weights_before.map((row, k) => [row[unit], known(above.deltas[0][k])]) ?? [];
    this.sentBack = this.links.reduce((sum, [w, delta]) => sum + w * delta, 0);
    this.rowNote = record.batch_rows > 1 ? `for row ${record.rows[0]}, the first of the batch` : undefined;
  }

  sentBackTerms() {
    return summed(this.links.map(([w, delta]) => `${this.factor(w)}·${this.factor(delta)}`));
  }

  /** @returns {Line} */
  activationLine() {
    const { own, factor } = this;
    const { unit } = this.part;
    const products = own.weights_before[unit].map((w, k) => `${factor(w)}·${factor(own.features[0][k])}`);
    const bias = factor(this.bias(own.bias_before[unit]));
    const terms = this.isMerged
      ? summed([`${bias}·1`, ...products], MOST_TERMS + 1)
      : [...summed(products), `${this.book.sign} ${bias}`];
    return {
      name: "Activation",
      parts: [this.activation, ...terms, `= ${this.plain(own.activations[0][unit])}`],
    };
  }
}

/**
 * @param {Notation} notation
 * @param {Part} part
 * @param {boolean} isOutput
 */
function symbolsOf({ symbols, settings, hasSlope }, { weight }, isOutput) {
  const isBias = weight === "bias";
  const w = isBias ? symbols.bias : "w";
  const y = isOutput ? "ŷ" : "h";
  const gradient = `∂E/∂ ${w}`;
  const descent =
    settings.l2 && !isBias ? `${symbols.rate}(${gradient} + λ_2 w)` : `${symbols.rate} ${gradient}`;
  // With cross-entropy the slope cancels, and the hinge has none.
  const links = isOutput && !hasSlope ? ["∂E/∂a"] : [`∂E/∂${y}`, `∂${y}/∂a`];
  return {
    w,
    gradient,
    links,
    chain: [`${gradient} = ${links.join("·")}`, `·∂a/∂ ${w}`],
    move: settings.momentum
      ? `v ← μ v − ${descent}`
      : `${settings.l1 && !isBias ? "v" : `Δ ${w}`} = −${descent}`,
  };
}

/**
 * In symbols, for when no step has been taken yet.
 * @param {Notation} notation
 * @param {Part} part
 * @param {boolean} isOutput
 * @param {string} start
 * @returns {Line[]}
 */
export function chainRuleOf(notation, part, isOutput, start) {
  const { w, chain, move } = symbolsOf(notation, part, isOutput);
  const isHeld = part.weight === "bias" && notation.settings.bias_update === "fixed";
  return [
    { name: "Chain rule", parts: chain },
    { name: "Update", parts: [isHeld ? `Δ ${w} = 0` : move] },
    { name: "Start", parts: [`${w} = ${start}`], kind: "result" },
  ];
}

export class ChainRule extends Backward {
  get #isBias() {
    return this.part.weight === "bias";
  }

  get #symbols() {
    return symbolsOf(this, this.part, this.isOutput);
  }

  /** @param {number} row ∂a/∂w for that pattern of the batch. */
  #input(row) {
    const { weight } = this.part;
    return typeof weight === "number" ? known(this.own.features[row][weight]) : this.book.bias_sign;
  }

  /** @type {(weights: number[], bias: number) => number} This weight's entry, with the book's sign. */
  #pick = (weights, bias) =>
    typeof this.part.weight === "number" ? weights[this.part.weight] : this.bias(bias);

  /** @returns {{line: Line, value: number}} How the error depends on this unit. */
  #firstLink() {
    const { plain, factor, record, delta } = this;
    const [link] = this.#symbols.links;
    if (!this.isOutput) {
      const terms = this.sentBackTerms();
      terms[0] = `= −[${terms[0].slice(2)}`;
      terms[terms.length - 1] += "]";
      const parts = [`${link} = −Σ w_k δ_k`, ...terms, `= ${plain(-this.sentBack)}`];
      return { line: { name: "Next layer", parts, text: OVER_FED_UNITS }, value: -this.sentBack };
    }
    const [y, t] = [record.outputs, record.targets].map((table) => known(table[0][this.part.unit]));
    const value = this.hasSlope ? y - t : -delta;
    const how =
      this.settings.loss === "hinge"
        ? ["= −δ"]
        : [`= ŷ − ${this.symbols.target}`, `= ${plain(y)} − ${factor(t)}`];
    return { line: { name: "Error", parts: [link, ...how, `= ${plain(value)}`] }, value };
  }

  /** @returns {{lines: Line[], gradient: number | null}} Null if the record lists only part of the batch. */
  #overBatch() {
    const { record, own, plain, factor } = this;
    const each = own.deltas.map((deltas, row) => -known(deltas[this.part.unit]) * this.#input(row));
    if (record.batch_rows === 1) return { lines: [], gradient: each[0] };
    const isMean = this.settings.reduction === "mean";
    const text = `the ${isMean ? "mean" : "sum"} over ${record.batch_rows} rows`;
    const name = this.#symbols.gradient;
    if (each.length < record.batch_rows)
      return { lines: [{ name: "Batch", parts: [name], text: `is ${text}` }], gradient: null };
    const gradient = each.reduce((sum, value) => sum + value) / (isMean ? each.length : 1);
    const terms = summed(each.map(factor), LISTED + 1);
    if (isMean) {
      terms[0] = `= [${terms[0].slice(2)}`;
      terms[terms.length - 1] += `]/${each.length}`;
    }
    return { lines: [{ name: "Batch", parts: [name, ...terms, `= ${plain(gradient)}`], text }], gradient };
  }

  /**
   * @param {number | null} gradient
   * @returns {Line[]}
   */
  #update(gradient) {
    const { own, plain, factor, record, settings } = this;
    const { w, move } = this.#symbols;
    const { unit } = this.part;
    if (record.status === "diverged") return [{ name: "Overflow", parts: [`Δ ${w} → ∞`] }];
    const before = this.#pick(own.weights_before[unit], own.bias_before[unit]);
    if (this.#isBias && settings.bias_update === "fixed")
      return [{ name: "Fixed", parts: [`${w} = ${number(before, 6)}`], kind: "result" }];
    const after = this.#pick(own.weights[unit], own.bias[unit]);
    const moved = change(after, before);
    const [l1, l2] = this.#isBias ? [0, 0] : [settings.l1, settings.l2];
    const [old, now] = [own.velocity_before, own.velocity].map(
      (v) => v && this.#pick(v[unit], v[unit].at(-1) ?? 0),
    );
    const rate = record.learning_rate;
    /** @type {string[]} */
    const filledIn = [];
    if (gradient !== null) {
      const pull = l2 ? `(${plain(gradient)} + ${plain(l2)}·${factor(before)})` : factor(gradient);
      const kept = old === undefined ? "" : `${plain(settings.momentum ?? 0)}·${factor(old)} `;
      filledIn.push(`= ${kept}−${plain(rate)}·${pull}`);
    }
    const reached = now ?? (l1 ? gradient && -rate * (gradient + (l2 ?? 0) * before) : moved);
    // Enough digits to see the change, however small it is beside the weight.
    const digits = moved ? Math.min(9, 4 + Math.max(0, Math.floor(Math.log10(Math.abs(before / moved))))) : 4;
    /** @type {Line} */
    const penalty = {
      name: "L1 penalty",
      parts: [`${this.symbols.rate} λ_1 = ${plain(rate * (l1 ?? 0))}`],
      text: "off its size",
    };
    return [
      { name: "Update", parts: [move, ...filledIn, ...(reached === null ? [] : [`= ${plain(reached)}`])] },
      ...(l1 ? [penalty] : []),
      {
        name: "New",
        parts: [`${w} = ${number(before, digits)} + ${factor(moved)}`, `= ${number(after, digits)}`],
        kind: "result",
      },
    ];
  }

  /** @returns {Line[]} */
  lines() {
    const { plain, factor, slope } = this;
    const { w, chain, links, gradient } = this.#symbols;
    const { weight } = this.part;
    const first = this.#firstLink();
    const hasSlope = links.length > 1;
    const x = this.#input(0);
    const input = typeof weight === "number" ? ` = ${this.inputAt(weight + 1)}` : "";
    const product = [first.value, ...(hasSlope ? [slope] : []), x].map(factor).join("·");
    const batch = this.#overBatch();
    const slopeParts = [`${links[1]} = ${this.symbols.smooth}′(a)`, `= ${plain(slope)}`];
    return [
      { name: "Chain rule", parts: chain, text: this.rowNote },
      first.line,
      ...(hasSlope ? [{ name: "Slope", parts: slopeParts }] : []),
      { name: "Input", parts: [`∂a/∂ ${w}${input}`, `= ${plain(x)}`] },
      { name: "Gradient", parts: [`${gradient} = ${product}`, `= ${plain(-this.delta * x)}`] },
      ...batch.lines,
      ...this.#update(batch.gradient),
    ];
  }
}
