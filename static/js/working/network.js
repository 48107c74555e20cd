/** One step of backpropagation for the chosen unit or weight. The numbers are the engine's. */

import { number } from "../base/format.js";
import { convention, labelOf } from "../play/convention.js";
import { stretch } from "../play/state.js";
import { Backward, ChainRule, chainRuleOf, OVER_FED_UNITS } from "./chain-rule.js";
import { chosenPart, inputLetter, layersOf, sourceName, unitName } from "./network-parts.js";
import { Notation } from "./notation.js";
import { ruleOf } from "./rule.js";
import { workingOf } from "./unit.js";
import { updateLines } from "./update.js";

/**
 * @import {Frame, RunInfo, StepRecord} from "../base/types.js"
 * @import {Part} from "./network-parts.js"
 * @import {Context, Line} from "./notation.js"
 */

/** @type {Record<string, {output: string, slope: string}>} `#` stands for the activation, or for the output. */
const HIDDEN = {
  tanh: { output: "tanh(#)", slope: "1 − #^2" },
  sigmoid: { output: "σ(#)", slope: "#(1 − #)" },
  relu: { output: "max(0, #)", slope: "1 if a > 0, else 0" },
  linear: { output: "#", slope: "1" },
};

/** @param {Context} context */
function hiddenFormulas({ settings }) {
  const { output, slope } = HIDDEN[settings.hidden_activation ?? "tanh"];
  const derivative = `${convention().symbols.smooth}′(a)`;
  return {
    output,
    slope,
    derivative,
    outputRule: `h = ${output.replace("#", "a")}`,
    slopeRule: `${derivative} = ${slope.replaceAll("#", "h")}`,
    errorRule: `δ = ${derivative} Σ w_k δ_k`,
  };
}

/**
 * @param {Context} context
 * @param {number[]} weights
 * @param {number} bias
 * @param {string} input
 * @returns {Line[]}
 */
function hiddenRule(context, weights, bias, input) {
  const { outputRule, slopeRule, errorRule } = hiddenFormulas(context);
  const [activation, ...rest] = ruleOf(context, weights, bias, input);
  return [
    activation,
    { name: "Output", parts: [outputRule] },
    { name: "Slope", parts: [slopeRule] },
    { name: "Error", parts: [errorRule], text: OVER_FED_UNITS },
    ...rest.filter(({ name }) => name !== "Output" && name !== "Error"),
  ];
}

/**
 * @param {StepRecord} record
 * @param {Part} part
 * @param {Context} context
 * @returns {Line[]}
 */
function hiddenUnit(record, part, context) {
  const back = new Backward(record, part, context);
  const { plain, factor, own, slope, delta } = back;
  const [a, h] = [own.activations, own.outputs].map((table) => table[0][part.unit]);
  const formulas = hiddenFormulas(context);
  /** @type {(formula: string, value: string) => string[]} */
  const filledIn = (formula, value) => (/.#|#./.test(formula) ? [`= ${formula.replaceAll("#", value)}`] : []);
  // Near saturation the slope is a small difference, and takes more of h's digits to come out right.
  const digits = Math.min(9, 4 + Math.max(0, Math.floor(-Math.log10(slope))));
  const exactly = h < 0 ? `(${number(h, digits)})` : number(h, digits);
  const isCased = formulas.slope.includes("if");
  const slopeParts = formulas.slope.includes("#")
    ? [formulas.slopeRule, ...filledIn(formulas.slope, exactly), `= ${plain(slope)}`]
    : [`${formulas.derivative} = ${plain(slope)}`];
  const inputs = `${back.x} = ${back.vector(back.whole(own.features[0], 1))}`;
  return [
    { name: part.layer ? "Inputs" : "Pattern", parts: [inputs], text: back.rowNote },
    back.activationLine(),
    { name: "Output", parts: [formulas.outputRule, ...filledIn(formulas.output, plain(a)), `= ${plain(h)}`] },
    { name: "Slope", parts: slopeParts, text: isCased ? `as a ${a > 0 ? ">" : "≤"} 0` : undefined },
    {
      name: "Next layer",
      parts: ["Σ w_k δ_k", ...back.sentBackTerms(), `= ${plain(back.sentBack)}`],
      text: OVER_FED_UNITS,
    },
    {
      name: "Error",
      parts: [formulas.errorRule, `= ${plain(slope)}·${factor(back.sentBack)}`, `= ${plain(delta)}`],
    },
    ...updateLines({ ...record, ...own }, part.unit, context, back.input),
  ];
}

/**
 * @param {StepRecord} record
 * @param {Part} part
 * @param {Context} context
 */
function outputUnit(record, part, context) {
  const back = new Backward(record, part, context);
  const lines = workingOf({ ...record, features: back.own.features }, part.unit, context, back.input);
  return lines.map((line) => {
    if (line.name === "Pattern") return { ...line, name: "Inputs" };
    return line.name === "Activation" ? back.activationLine() : line;
  });
}

/**
 * @param {Frame} frame
 * @param {RunInfo} info
 * @returns {{subject: string, lines: Line[], layer: number}}
 */
export function networkWorking({ record, state: now }, { settings, shape }) {
  const { data } = stretch();
  const context = { settings, constant: 1, names: data.classes.map((label) => labelOf(data, label)) };
  const part = chosenPart(shape);
  const { layer, unit, weight } = part;
  const isOutput = layer === shape.hidden?.length;
  const { weights, bias } = layersOf(now)[layer];
  let subject = unitName(shape, part);
  /** @type {Line[]} */
  let lines;
  if (weight !== null) {
    const book = new Notation(context);
    const isBias = weight === "bias";
    subject = `${isBias ? `${book.book.biasName} of` : `weight from ${sourceName(shape, layer, weight)} to`} ${subject}`;
    const start = number(isBias ? book.bias(bias[unit]) : weights[unit][weight], 6);
    lines = record ? new ChainRule(record, part, context).lines() : chainRuleOf(book, part, isOutput, start);
  } else if (record) lines = (isOutput ? outputUnit : hiddenUnit)(record, part, context);
  else
    lines = (isOutput ? ruleOf : hiddenRule)(context, weights[unit], bias[unit], inputLetter(shape, layer));
  // What lights up on the plane belongs to a single unit.
  return { subject, layer, lines: lines.map(({ name, parts, text, kind }) => ({ name, parts, text, kind })) };
}
