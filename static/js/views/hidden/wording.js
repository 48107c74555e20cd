/** What Hidden space says under its picture. */

import { counted } from "../../base/format.js";
import { labelOf } from "../../play/convention.js";
import { chosenUnit, stretch } from "../../play/state.js";

/**
 * @import {Shape, Verdict} from "../../base/types.js"
 * @import {Choice} from "./controls.js"
 */

/**
 * @param {Verdict} verdict
 * @param {Shape} shape
 * @param {number} mistakes
 * @param {boolean} isOnScreen Whether the picture shows the last hidden layer, which the verdict is about.
 */
export function verdictSentence(
  { separable, joint, code, values, explanation },
  { units },
  mistakes,
  isOnScreen,
) {
  const { data } = stretch();
  if (separable === null || code.includes("fixed_bias")) return explanation;
  const classes =
    units > 1 ? `class ${labelOf(data, data.classes[chosenUnit()])} from the rest` : "the classes";
  const claim = joint
    ? "output layer can get every pattern right"
    : `${values.boundary} can divide ${classes}`;
  const where = isOnScreen ? "here" : "in the last hidden layer";
  if (!separable) return `Not separable ${where}: no ${claim}.`;
  const output = `The output ${units > 1 ? "layer" : "unit"}`;
  const left = mistakes ? `${output} still makes ${counted(mistakes, "mistake")}.` : "No mistakes left.";
  return `Separable ${where}: ${joint ? "an" : "a"} ${claim}. ${left}`;
}

/**
 * @param {Shape} shape
 * @param {Choice} choice
 * @param {boolean} hasGrid
 */
export function pictureSentence({ hidden = [] }, { axes, depth }, hasGrid) {
  const grid = hasGrid ? " The grey grid is the plane, bent along with them." : "";
  if (depth === 0) return "The patterns before any layer has moved them. Slide right to pass them through.";
  if (depth < hidden.length) {
    const where = Number.isInteger(depth)
      ? `as two units of layer ${depth} pass them on`
      : `on their way through layer ${Math.ceil(depth)}`;
    return `The patterns ${where}.${grid}`;
  }
  const width = hidden[hidden.length - 1];
  const unseen = width - axes.filter((axis) => typeof axis === "number").length;
  const isFit = axes[1] === "target";
  if (axes.includes("output")) {
    return isFit
      ? "Each target against the network's answer, a weighted sum of the hidden outputs. A perfect fit lies on the line."
      : `The patterns in ${width} dimensions, seen from the side on which the output's hyperplane looks like a line.${grid}`;
  }
  if (!unseen)
    return `Each pattern stands at the outputs h that it causes.${grid} The solid line is the output's.`;
  const held = `${counted(unseen, "other unit")} held at the mean`;
  return `The solid line is a slice, with ${held}. So a pattern can be right although it seems to lie on the wrong side.`;
}
