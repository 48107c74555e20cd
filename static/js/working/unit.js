/** One step of an output unit, line by line. The numbers are the engine's; this only lays them out. */

import { number } from "../base/format.js";
import { LISTED, listedOf, Notation } from "./notation.js";
import { updateLines } from "./update.js";

/**
 * @import {Highlight, StepRecord} from "../base/types.js"
 * @import {Context, Line} from "./notation.js"
 */

class Forward extends Notation {
  /**
   * @param {StepRecord} record
   * @param {number} unit
   * @param {Context} context
   * @param {string} input
   */
  constructor(record, unit, context, input) {
    super(context, input);
    this.record = record;
    this.unit = unit;
    this.a = record.activations[0][unit];
    this.t = record.targets[0][unit];
    this.y = record.outputs[0][unit];
    this.delta = record.deltas[0][unit];
  }

  /** @returns {Line} */
  patternLine() {
    const inputs = `${this.x} = ${this.inputs(this.record.features[0])}`;
    const target = `${this.symbols.target} = ${number(this.label(this.t), 6)}`;
    return { name: "Pattern", parts: this.isArgmax ? [inputs] : [`${inputs},`, target], part: "pattern" };
  }

  /** @returns {Line} */
  activationLine() {
    const { record, unit, factor } = this;
    const weights = record.weights_before[unit];
    const bias = this.bias(record.bias_before[unit]);
    const listed = listedOf(weights.length);
    /** @type {{sign: string, value: number, times: string, light: Highlight}[]} */
    const terms = weights.slice(0, listed).map((value, index) => ({
      sign: "+",
      value,
      times: `·${factor(record.features[0][index])}${index === listed - 1 && weights.length > listed ? " + …" : ""}`,
      light: { part: "term", index },
    }));
    terms.splice(this.isMerged ? 0 : terms.length, 0, {
      sign: this.book.sign,
      value: bias,
      times: this.isMerged ? "·1" : "",
      light: { part: "bias" },
    });
    const sum = terms.map(({ sign, value, times }, n) =>
      n ? `${sign} ${factor(value)}${times}` : `= ${this.plain(value)}${times}`,
    );
    return {
      name: "Activation",
      parts: [this.activation, ...sum, `= ${this.plain(this.a)}`],
      part: "activation",
      lights: [undefined, ...terms.map(({ light }) => light)],
    };
  }

  /** @returns {Line} */
  allUnitsLine() {
    return { name: "All units", parts: [`*a* = (${this.record.activations[0].map(this.plain).join(", ")})`] };
  }

  /** @returns {Line} */
  outputLine() {
    const value = `= ${this.plain(this.label(this.y))}`;
    if (!this.model.smooth && this.a === 0 && this.settings.tie !== "half")
      return { name: "Tie rule", parts: ["a = 0 ⇒ ŷ", value], part: "output" };
    return { name: "Output", parts: [this.output, value], part: "output" };
  }

  /** @returns {Line[]} */
  errorLines() {
    const { plain, factor, a, t, y, delta } = this;
    const { target } = this.symbols;
    if (this.isSigned) return [{ name: delta ? "Mistake" : "Right", parts: [delta ? "ŷ ≠ y" : "ŷ = y"] }];
    const [miss, result] = [`${plain(t)} − ${factor(y)}`, `= ${plain(delta)}`];
    if (!this.model.smooth) return [{ name: "Error", parts: [`${target} − ŷ = ${miss}`, result] }];
    if (this.settings.loss === "hinge") {
      const product = [`${target} a = ${plain(t)}·${factor(a)}`, `= ${plain(t * a)} ${delta ? "≤" : ">"} 1`];
      return [
        { name: "Hinge", parts: product },
        { name: "Error", parts: delta ? [`δ = ${target}`, result] : ["δ = 0"] },
      ];
    }
    const slope = this.hasSlope ? this.record.slopes?.[0][this.unit] : undefined;
    const filledIn = slope === undefined ? `= ${miss}` : `= (${miss})·${plain(slope)}`;
    return [{ name: "Error", parts: [this.signal, filledIn, result] }];
  }

  /** @returns {Line} Under argmax: who won. */
  contestLine() {
    const { targets, deltas } = this.record;
    /** @param {number} j */
    const name = (j) => this.names[j] ?? String(j);
    const own = `the true class, ${name(targets[0].indexOf(Math.max(...targets[0])))}`;
    const rival = deltas[0].findIndex((delta) => delta < 0);
    const text = rival < 0 ? `The winner is ${own}.` : `The rival ${name(rival)} wins against ${own}.`;
    return { name: rival < 0 ? "Right" : "Mistake", parts: [], text, part: "output" };
  }

  /** @returns {Line[]} */
  onePattern() {
    const sum = [this.patternLine(), this.activationLine()];
    if (this.isArgmax) return [...sum, this.allUnitsLine(), this.contestLine()];
    return [
      ...sum,
      ...(this.model.joint ? [this.allUnitsLine()] : []),
      this.outputLine(),
      ...this.errorLines(),
    ];
  }

  /** @returns {Line[]} The first rows, each in brief. */
  batch() {
    const { record, unit, plain } = this;
    /** @type {Line[]} */
    const rows = record.rows.slice(0, LISTED).map((row, n) => ({
      name: `Row ${row}`,
      kind: "brief",
      parts: [
        `a = ${plain(record.activations[n][unit])},`,
        `ŷ = ${plain(this.label(record.outputs[n][unit]))},`,
        `${this.symbols.target} = ${plain(this.label(record.targets[n][unit]))},`,
        `δ = ${plain(record.deltas[n][unit])}`,
      ],
    }));
    return [...rows, { name: "Error", parts: [this.signal] }];
  }
}

/**
 * @param {StepRecord} record
 * @param {number} unit
 * @param {Context} context
 * @param {string} [input] The letter of the unit's inputs.
 * @returns {Line[]}
 */
export function workingOf(record, unit, context, input = "x") {
  const forward = new Forward(record, unit, context, input);
  const before = record.batch_rows > 1 ? forward.batch() : forward.onePattern();
  return [...before, ...updateLines(record, unit, context, input)];
}
