/** The rule in symbols, for when no step has been taken yet. */

import { Rule } from "./update.js";

/** @import {Context, Line} from "./notation.js" */

/**
 * @param {Rule} rule
 * @returns {Line[]}
 */
function argmaxLines({ symbols: { rate }, x }) {
  return [
    { name: "Output", parts: [], text: "The class with the largest a wins.", part: "output" },
    { name: "If wrong", parts: [`Δ*w* = +${rate} ${x}`], text: "for the true class" },
    { name: "", parts: [`Δ*w* = −${rate} ${x}`], text: "for its rival" },
  ];
}

/**
 * @param {Rule} rule
 * @returns {Line[]}
 */
function learningLines(rule) {
  const { batch_size, momentum } = rule.settings;
  const isOnline = batch_size === 1;
  const formula = rule.weightsFormula(rule.factors(batch_size === "all" ? "P" : (batch_size ?? 1)));
  return [
    { name: "Output", parts: [rule.output], part: "output" },
    ...(isOnline && !rule.model.smooth ? [] : [{ name: "Error", parts: [rule.signal] }]),
    {
      name: rule.isSigned && isOnline ? "If wrong" : "Update",
      parts: [`Δ*w* = ${momentum ? "*v* ← " : ""}${formula}`],
    },
    ...rule.shrinking(),
  ];
}

/**
 * @param {Context} context
 * @param {number[]} weights
 * @param {number} bias
 * @param {string} [input] The letter of the unit's inputs.
 * @returns {Line[]}
 */
export function ruleOf(context, weights, bias, input = "x") {
  const rule = new Rule(context, input);
  const leading = rule.isMerged ? [`, ${rule.inputAt(0)} = 1`] : [];
  return [
    { name: "Activation", parts: [`${rule.activation}${leading}`], part: "activation" },
    ...(rule.isArgmax ? argmaxLines(rule) : learningLines(rule)),
    rule.weightsLine("Start", weights, bias),
  ];
}
