/** Weights set by hand: where they are kept, and what they come to in the data's own units. */

import { heldValues } from "../../draw/slice.js";
import { isRegression } from "../../play/points.js";
import { setView, state, stretch } from "../../play/state.js";

/**
 * @import {Discriminant, RunState, Shape} from "../../base/types.js"
 * @typedef {{weights: number[][], bias: number[]}} Weights As the run's units see them.
 */

/** @param {number} value Without the rounding noise of a product. */
export const tidy = (value) => Number(value.toPrecision(12)) + 0;

/**
 * @param {Shape} shape
 * @returns {Weights | null} Those in the view's state, if they fit this run. A share link may hold anything.
 */
export function keptWeights({ units, feature_names }) {
  const kept = state.view.tabs.hand;
  /** @type {(list: any, length: number) => boolean} */
  const isVector = (list, length) =>
    Array.isArray(list) && list.length === length && list.every(Number.isFinite);
  const fits =
    isVector(kept?.bias, units) &&
    Array.isArray(kept.weights) &&
    kept.weights.length === units &&
    kept.weights.every((/** @type {any} */ row) => isVector(row, feature_names.length));
  return fits ? kept : null;
}

/** @param {Weights | undefined} hand */
export const keepWeights = (hand) => setView({ tabs: { ...state.view.tabs, hand } });

/**
 * The rule's weights; but a unit with w = 0 has no line to take hold of, so it gets one.
 * @param {RunState} now
 * @returns {Weights}
 */
export function startingWeights({ weights, bias }) {
  /** @type {(row: number[], j: number) => number[]} */
  const usable = (row, j) => (row.some(Boolean) ? row : row.map((_, k) => Number(k === j % row.length)));
  const { data, settings } = stretch();
  const seesInputs = !settings.features && !settings.standardize && !isRegression(data);
  // Through the origin, that line would miss points that all lie to one side of it.
  const placed = bias.map((b, j) => {
    const k = j % weights[j].length;
    const misses =
      seesInputs && !weights[j].some(Boolean) && data.inputs.every((row) => row[k] * data.inputs[0][k] > 0);
    return misses ? -Number(heldValues(data)[k].toPrecision(3)) : b;
  });
  return { weights: weights.map(usable), bias: placed };
}

/**
 * @param {Weights} hand
 * @param {number} factor
 * @returns {Weights}
 */
export const stretched = ({ weights, bias }, factor) => ({
  weights: weights.map((row) => row.map((w) => tidy(w * factor))),
  bias: bias.map((b) => tidy(b * factor)),
});

/**
 * @param {Weights} hand
 * @param {number} unit
 * @param {number[]} values Its weights, and its threshold last.
 * @returns {Weights}
 */
export const withUnit = ({ weights, bias }, unit, values) => ({
  weights: weights.with(unit, values.slice(0, -1)),
  bias: bias.with(unit, 0 - values[values.length - 1]),
});

/**
 * @param {number[]} normal
 * @param {number[] | null} mean
 */
const offset = (normal, mean) => (mean ? normal.reduce((sum, n, k) => sum + n * mean[k], 0) : 0);

/**
 * Undoes standardising here, so that the line need not wait for the server.
 * @param {Weights} hand
 * @param {Shape} shape
 * @returns {Discriminant[]}
 */
export function discriminantsOf({ weights, bias }, { mean, deviation }) {
  return weights.map((row, j) => {
    const normal = row.map((w, k) => w / (deviation?.[k] ?? 1));
    return { normal, threshold: offset(normal, mean) - bias[j] };
  });
}

/**
 * The way back, for one unit.
 * @param {Discriminant} discriminant
 * @param {Shape} shape
 * @returns {number[]} Its weights, and its threshold last.
 */
export function valuesOf({ normal, threshold }, { mean, deviation }) {
  return [...normal.map((n, k) => n * (deviation?.[k] ?? 1)), threshold - offset(normal, mean)].map(tidy);
}
