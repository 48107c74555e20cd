/** How a step changes one unit's weights: the plain rule, penalties and momentum. */

import { change, Notation } from "./notation.js";

/**
 * @import {StepRecord} from "../base/types.js"
 * @import {Context, Line} from "./notation.js"
 * @typedef {StepRecord & {velocity_before?: number[][], velocity?: number[][]}} Step
 */

export class Rule extends Notation {
  /**
   * The rate, and the δ or the δs that it multiplies.
   * @param {string | number} rows In the batch.
   */
  factors(rows) {
    const { rate, target } = this.symbols;
    const sum = this.settings.reduction === "mean" ? `(1/${rows}) Σ δ` : "Σ δ";
    const single = this.model.smooth ? "δ" : this.isSigned ? "y" : `(${target} − ŷ)`;
    return { rate, signal: rows === 1 ? single : sum };
  }

  /**
   * The right-hand side for the weights, before any L1 penalty.
   * @param {{rate: string, signal: string}} factors
   */
  weightsFormula({ rate, signal }) {
    const { l2, momentum } = this.settings;
    const pull = l2 ? `${rate}(${signal}${this.x} − λ_2 *w*)` : `${rate} ${signal}${this.x}`;
    return momentum ? `μ *v* + ${pull}` : pull;
  }

  /** @returns {Line[]} */
  shrinking(amount = "") {
    const parts = [`${this.symbols.rate} λ_1${amount}`];
    return this.settings.l1 ? [{ name: "L1 penalty", parts, text: "off the size of each weight" }] : [];
  }
}

class Update extends Rule {
  /**
   * @param {Step} record
   * @param {number} unit
   * @param {Context} context
   * @param {string} input
   */
  constructor(record, unit, context, input) {
    super(context, input);
    const delta = record.deltas[0][unit];
    this.record = record;
    this.unit = unit;
    this.isBatch = record.batch_rows > 1;
    this.biasChange = change(record.bias[unit], record.bias_before[unit]);
    const moved = record.weights[unit].map((w, k) => change(w, record.weights_before[unit][k]));
    this.moved = this.whole(moved, this.biasChange);
    const { rate, signal } = this.factors(record.batch_rows);
    const half = this.isSigned && !this.isBatch && Math.abs(delta) < 1 ? "½" : "";
    /** The factors as symbols, and as numbers. */
    this.named = this.isArgmax
      ? { rate, signal: delta > 0 ? "(+1)" : "(−1)" }
      : { rate: `${half} ${rate}`, signal };
    this.rate = `${half && "½·"}${this.plain(record.learning_rate)}`;
    this.delta = this.factor(this.isSigned ? Math.sign(delta) : delta);
  }

  /** @param {number[]} row The inputs' values, then the bias's. */
  velocity = (row) => this.vector(this.whole(row.slice(0, -1), row[row.length - 1]));

  /** @returns {Line[]} */
  weightLines() {
    const { record, unit, plain, rate, delta } = this;
    const { l1, l2, momentum } = this.settings;
    const inputs = `·${this.inputs(record.features[0])}`;
    const terms = l2
      ? [`${rate}·[${delta}`, inputs, `− ${plain(l2)}·${this.vector(record.weights_before[unit])}]`]
      : [`${rate}·${delta}`, inputs];
    const [before, after] = [record.velocity_before?.[unit], record.velocity?.[unit]];
    if (momentum && before)
      terms.splice(0, 1, `${plain(momentum)}·${this.velocity(before)}`, `+ ${terms[0]}`);
    const filledIn = this.isBatch ? [] : terms.with(0, `= ${terms[0]}`);
    const [formula, result] = [this.weightsFormula(this.named), `= ${this.vector(this.moved)}`];
    if (!l1 && !momentum) return [{ name: "Update", parts: [`Δ*w* = ${formula}`, ...filledIn, result] }];
    const reached = after ? [`= ${this.velocity(after)}`] : [];
    return [
      { name: momentum ? "Velocity" : "Descent", parts: [`*v* ← ${formula}`, ...filledIn, ...reached] },
      ...this.shrinking(` = ${plain(record.learning_rate * (l1 ?? 0))}`),
      { name: "Update", parts: [l1 ? "Δ*w*" : "Δ*w* = *v*", result] },
    ];
  }

  /** @returns {Line[]} */
  biasLines() {
    const { bias_update, momentum } = this.settings;
    if (this.isMerged || bias_update === "fixed") return [];
    const { biasSign, plain, named } = this;
    const name = `Δ ${this.symbols.bias}`;
    const isRadius = bias_update === "radius";
    const last = this.record.velocity_before?.[this.unit].at(-1);
    const sign = momentum ? this.book.sign : biasSign;
    const kept = momentum && last !== undefined ? `${plain(momentum)}·${this.factor(this.bias(last))} ` : "";
    const filledIn = `= ${kept}${sign}${this.rate}·${this.delta}${isRadius ? `·${plain(this.constant ** 2)}` : ""}`;
    const parts = [
      `${name} = ${momentum ? `μ ${name}_old ` : ""}${sign}${named.rate} ${named.signal}${isRadius ? " r^2" : ""}`,
      ...(this.isBatch ? [] : [filledIn]),
      `= ${plain(this.bias(this.biasChange))}`,
    ];
    return [{ name: "", parts, part: "bias" }];
  }

  /** @returns {Line[]} */
  lines() {
    const { record, unit, settings } = this;
    if (record.status === "diverged") return [{ name: "Overflow", parts: ["Δ*w* → ∞"] }];
    const isIdle = record.deltas[0][unit] === 0 && !(settings.l1 || settings.l2 || settings.momentum);
    if (isIdle && !this.isBatch) return [{ name: "Update", parts: ["Δ*w* = 0"] }];
    return [...this.weightLines(), ...this.biasLines()].map((line) => ({ part: "update", ...line }));
  }
}

/**
 * From δ to the new weights. For a hidden unit, pass the record with that layer's fields and inputs.
 * @param {Step} record
 * @param {number} unit
 * @param {Context} context
 * @param {string} [input] The letter of the unit's inputs.
 * @returns {Line[]}
 */
export function updateLines(record, unit, context, input = "x") {
  const update = new Update(record, unit, context, input);
  const hasMoved = update.biasChange !== 0 || update.moved.some(Boolean);
  return [
    ...update.lines(),
    update.weightsLine(hasMoved ? "New" : "Still", record.weights[unit], record.bias[unit]),
  ];
}
