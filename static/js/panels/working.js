/** A step's arithmetic, line by line, in either notation. The numbers are the server's; this only lays them out. */

import { number, SYMBOLS } from "../base/format.js";

/**
 * @import {Settings, StepRecord} from "../base/types.js"
 * @typedef {{name: string, parts: string[], kind?: "result" | "brief"}} Line Parts are for `math`; a line may break between them.
 * @typedef {{settings: Settings, notation: "01" | "pm", constant: number}} Context
 */

const LISTED = 3;

/** @param {StepRecord} record Of several units, the one with most to learn from this step. */
export function busiestUnit({ deltas }) {
  const sizes = deltas[0].map((_, j) => deltas.reduce((sum, row) => sum + Math.abs(row[j]), 0));
  return Math.max(0, sizes.indexOf(Math.max(...sizes)));
}

/**
 * after − before, without the rounding noise of the subtraction.
 * @param {number} after
 * @param {number} before
 */
export const change = (after, before) =>
  Math.abs(after - before) < 1e-13 * Math.abs(before) ? 0 : after - before;

class Working {
  /**
   * @param {StepRecord} record
   * @param {number} unit
   * @param {Context} context
   */
  constructor(record, unit, { settings, notation, constant }) {
    this.record = record;
    this.unit = unit;
    this.settings = settings;
    this.constant = constant;
    this.symbols = SYMBOLS[notation];
    this.isPerceptron = settings.model === "perceptron";
    /** The perceptron with labels ±1, whose step is ηyx. */
    this.isSigned = this.isPerceptron && notation === "pm";
    this.digits = this.isPerceptron ? 6 : 3;
    this.t = record.targets[0][unit];
    this.y = record.outputs[0][unit];
    this.delta = record.deltas[0][unit];
  }

  /** @param {number} value */
  plain = (value) => number(value, this.digits);
  /** @param {number} value */
  factor = (value) => (value < 0 ? `(${this.plain(value)})` : this.plain(value));
  /** @param {number} value A target or an output. */
  label = (value) => (this.isSigned ? 2 * value - 1 : value);
  /** @param {number[]} values */
  vector = (values, digits = this.digits) =>
    `(${[...values.slice(0, LISTED).map((value) => number(value, digits)), ...(values.length > LISTED ? ["…"] : [])].join(", ")})`;

  /** @returns {Line} */
  pattern() {
    return {
      name: "Pattern",
      parts: [
        `*x* = ${this.vector(this.record.features[0], 6)},`,
        `${this.symbols.target} = ${number(this.label(this.t), 6)}`,
      ],
    };
  }

  /** @returns {Line} */
  activation() {
    const { record, unit, factor } = this;
    const weights = record.weights_before[unit];
    const products = weights
      .slice(0, LISTED)
      .map((w, k) => `${k ? `+ ${factor(w)}` : `= ${this.plain(w)}`}·${factor(record.features[0][k])}`);
    const rest = [...(weights.length > LISTED ? ["+ …"] : []), `− ${factor(0 - record.bias_before[unit])}`];
    const parts = [
      `a = *w*·*x* − ${this.symbols.threshold}`,
      ...products,
      ...rest,
      `= ${this.plain(record.activations[0][unit])}`,
    ];
    return { name: "Activation", parts };
  }

  /** @returns {Line} */
  output() {
    const { model, tie } = this.settings;
    const value = `= ${this.plain(this.label(this.y))}`;
    const { smooth } = this.symbols;
    if (!this.isPerceptron) {
      const formula =
        { sigmoid: `${smooth}(a) = 1/(1 + exp(−a))`, tanh: "tanh(a)" }[/** @type {string} */ (model)] ?? "a";
      return { name: "Output", parts: [`ŷ = ${formula}`, value] };
    }
    if (this.record.activations[0][this.unit] === 0 && tie !== "half")
      return { name: "Tie rule", parts: ["a = 0 ⇒ ŷ", value] };
    return { name: "Output", parts: [this.isSigned ? "ŷ = sign(a)" : "ŷ = ½[1 + sgn(a)]", value] };
  }

  /** @returns {Line} */
  error() {
    const { plain, factor, t, y, delta } = this;
    const { target, smooth } = this.symbols;
    if (this.isSigned) return { name: delta ? "Mistake" : "Right", parts: [delta ? "ŷ ≠ y" : "ŷ = y"] };
    const miss = `${plain(t)} − ${factor(y)}`;
    const slope = this.record.slopes?.[0][this.unit];
    if (this.isPerceptron) return { name: "Error", parts: [`${target} − ŷ = ${miss}`, `= ${plain(delta)}`] };
    if (slope === undefined || this.settings.model === "linear" || this.settings.loss === "cross_entropy") {
      return { name: "Error", parts: [`δ = ${target} − ŷ`, `= ${miss}`, `= ${plain(delta)}`] };
    }
    return {
      name: "Error",
      parts: [`δ = (${target} − ŷ)${smooth}′(a)`, `= (${miss})·${plain(slope)}`, `= ${plain(delta)}`],
    };
  }

  /** @returns {Line[]} */
  updates() {
    const { record, unit, plain, factor, vector, delta } = this;
    const { rate, target, threshold } = this.symbols;
    const isBatch = record.batch_rows > 1;
    if (record.status === "diverged") return [{ name: "Overflow", parts: ["Δ*w* → ∞"] }];
    if (!isBatch && delta === 0) return [{ name: "Update", parts: ["Δ*w* = 0"] }];
    const half = this.isSigned && !isBatch && Math.abs(delta) < 1 ? "½" : "";
    const signal = this.isSigned && !isBatch ? "y" : this.isPerceptron && !isBatch ? `(${target} − ŷ)` : "δ";
    const mean = this.settings.reduction === "mean" ? `(${rate}/${record.batch_rows})` : rate;
    const lead = isBatch ? `${mean} Σ δ` : `${half} ${rate} ${signal}`;
    const product = `${half && "½·"}${plain(record.learning_rate)}·${factor(this.isSigned ? this.label(this.t) : delta)}`;
    const moved = record.weights[unit].map((w, k) => change(w, record.weights_before[unit][k]));
    const filledIn = isBatch ? [] : [`= ${product}·${vector(record.features[0], 6)}`];
    const lines = [{ name: "Update", parts: [`Δ*w* = ${lead}*x*`, ...filledIn, `= ${vector(moved)}`] }];
    if (this.settings.bias_update === "fixed") return lines;
    const isRadius = this.settings.bias_update === "radius";
    const numbers = isBatch ? [] : [`= −${product}${isRadius ? `·${plain(this.constant ** 2)}` : ""}`];
    const shift = plain(0 - change(record.bias[unit], record.bias_before[unit]));
    return [
      ...lines,
      { name: "", parts: [`Δ ${threshold} = −${lead}${isRadius ? " r^2" : ""}`, ...numbers, `= ${shift}`] },
    ];
  }

  /** @returns {Line} */
  result() {
    const { record, unit } = this;
    const digits = Math.max(4, this.digits);
    const parts = [
      `*w* = ${this.vector(record.weights[unit], digits)},`,
      `${this.symbols.threshold} = ${number(0 - record.bias[unit], digits)}`,
    ];
    return { name: record.updated ? "New" : "Still", parts, kind: "result" };
  }

  /** @returns {Line[]} The first rows of a batch, each in brief. */
  batchRows() {
    const { record, unit, plain } = this;
    return record.rows.slice(0, LISTED).map((row, n) => ({
      name: `Row ${row}`,
      kind: "brief",
      parts: [
        `a = ${plain(record.activations[n][unit])},`,
        `ŷ = ${plain(this.label(record.outputs[n][unit]))},`,
        `${this.symbols.target} = ${plain(this.label(record.targets[n][unit]))},`,
        `δ = ${plain(record.deltas[n][unit])}`,
      ],
    }));
  }
}

/**
 * @param {StepRecord} record
 * @param {number} unit
 * @param {Context} context
 * @returns {Line[]}
 */
export function workingOf(record, unit, context) {
  const working = new Working(record, unit, context);
  const before =
    record.batch_rows > 1
      ? [...working.batchRows(), signalLine(context)]
      : [working.pattern(), working.activation(), working.output(), working.error()];
  return [...before, ...working.updates(), working.result()];
}

/**
 * @param {Context} context
 * @returns {Line} What δ stands for.
 */
function signalLine({ settings, notation }) {
  const { target, smooth } = SYMBOLS[notation];
  const hasSlope = ["sigmoid", "tanh"].includes(settings.model) && settings.loss !== "cross_entropy";
  const isSigned = settings.model === "perceptron" && notation === "pm";
  const formula = hasSlope ? `(${target} − ŷ)${smooth}′(a)` : isSigned ? "½(y − ŷ)" : `${target} − ŷ`;
  return { name: "Error", parts: [`δ = ${formula}`] };
}

/**
 * The rule before any step has been taken.
 * @param {Context} context
 * @param {number[]} weights
 * @param {number} bias
 * @returns {Line[]}
 */
export function ruleOf(context, weights, bias) {
  const { settings, notation } = context;
  const { rate, target, threshold, smooth } = SYMBOLS[notation];
  const isPerceptron = settings.model === "perceptron";
  const isSigned = isPerceptron && notation === "pm";
  /** @type {Record<string, string>} */
  const outputs = {
    perceptron: isSigned ? "sign(a)" : "½[1 + sgn(a)]",
    sigmoid: `${smooth}(a) = 1/(1 + exp(−a))`,
    tanh: "tanh(a)",
    linear: "a",
  };
  const isOnline = settings.batch_size === 1;
  const signal = isPerceptron && isOnline ? (isSigned ? " y" : `(${target} − ŷ)`) : isOnline ? " δ" : " Σ δ";
  const lead = !isOnline && settings.reduction === "mean" ? `(${rate}/P)` : rate;
  const listed = [
    ...weights.slice(0, LISTED).map((w) => number(w)),
    ...(weights.length > LISTED ? ["…"] : []),
  ];
  return [
    { name: "Activation", parts: [`a = *w*·*x* − ${threshold}`] },
    { name: "Output", parts: [`ŷ = ${outputs[settings.model]}`] },
    ...(isPerceptron && isOnline ? [] : [signalLine(context)]),
    { name: isSigned && isOnline ? "If wrong" : "Update", parts: [`Δ*w* = ${lead}${signal}*x*`] },
    {
      name: "Start",
      parts: [`*w* = (${listed.join(", ")}),`, `${threshold} = ${number(0 - bias)}`],
      kind: "result",
    },
  ];
}
