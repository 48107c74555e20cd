/** A discriminant as a function of the two inputs on screen, with any others held still. */

/**
 * @import {Data, Discriminant, Shape} from "../base/types.js"
 * @import {Term} from "../play/terms.js"
 */

/**
 * A feature that is curved on screen, as a function of u (across) times a function of v (up).
 * @typedef {{across: (u: number) => number, up: (v: number) => number}} Bend
 *
 * What each feature comes to on screen: `factor` times 1, u, v or the bend with that number.
 * @typedef {{parts: {factor: number, slot: "c" | "u" | "v" | number}[], bends: Bend[]}} Basis
 *
 * a = c + u·(u) + v·(v), plus each bend times its number in `bent`.
 * @typedef {{c: number, u: number, v: number, bent: number[], bends: Bend[]}} Slice
 */

/** @type {WeakMap<Data, number[]>} */
const means = new WeakMap();

/**
 * Inputs that are not on screen are held at their means.
 * @param {Data} data
 */
export function heldValues(data) {
  const { inputs, input_names } = data;
  const held =
    means.get(data) ??
    input_names.map((_, k) => inputs.reduce((sum, row) => sum + row[k] / inputs.length, 0));
  means.set(data, held);
  return held;
}

/**
 * @param {Term[]} terms
 * @param {number[]} axes The inputs across and up.
 * @param {number[]} held
 * @returns {Basis}
 */
export function basisOf(terms, axes, held) {
  /** @type {Bend[]} */
  const bends = [];
  /** @type {Basis["parts"]} */
  const parts = terms.map(({ wave, columns }) => {
    const others = columns.filter((k) => !axes.includes(k));
    const factor = others.reduce((product, k) => product * (wave ? wave(held[k]) : held[k]), 1);
    const powers = axes.map((axis) => columns.filter((k) => k === axis).length);
    const degree = powers[0] + powers[1];
    if (degree === 0) return { factor, slot: "c" };
    if (degree === 1 && !wave) return { factor, slot: powers[0] ? "u" : "v" };
    const [across, up] = powers.map((power) => (power && wave) || ((/** @type {number} */ x) => x ** power));
    return { factor, slot: bends.push({ across, up }) - 1 };
  });
  return { parts, bends };
}

/**
 * @param {Discriminant} discriminant
 * @param {Basis} basis
 * @returns {Slice}
 */
export function sliceOf({ normal, threshold }, { parts, bends }) {
  const slice = { c: -threshold, u: 0, v: 0, bent: bends.map(() => 0), bends };
  for (const [k, { factor, slot }] of parts.entries()) {
    if (typeof slot === "number") slice.bent[slot] += factor * normal[k];
    else slice[slot] += factor * normal[k];
  }
  return slice;
}

/**
 * @param {Slice} s
 * @param {number} u
 * @param {number} v
 */
export const valueAt = (s, u, v) =>
  s.bends.reduce((sum, { across, up }, n) => sum + s.bent[n] * across(u) * up(v), s.c + s.u * u + s.v * v);

/** @param {Slice} s */
export const isStraight = (s) => !s.bent.some(Boolean);

/** @param {Slice} s Whether it has one value all over the plane. */
export const isFlat = (s) => isStraight(s) && !s.u && !s.v;

/**
 * @param {number[]} normal
 * @param {number[] | null} mean
 */
const offset = (normal, mean) => (mean ? normal.reduce((sum, n, k) => sum + n * mean[k], 0) : 0);

/**
 * Undoes standardising, so that a line need not wait for the server.
 * @param {number[]} weights
 * @param {number} bias
 * @param {Pick<Shape, "mean" | "deviation">} shape
 * @returns {Discriminant}
 */
export function inDataUnits(weights, bias, { mean, deviation }) {
  const normal = weights.map((w, k) => w / (deviation?.[k] ?? 1));
  return { normal, threshold: offset(normal, mean) - bias };
}

/**
 * The way back.
 * @param {Discriminant} discriminant
 * @param {Pick<Shape, "mean" | "deviation">} shape
 * @returns {number[]} The weights, and the bias last.
 */
export const inUnitsOf = ({ normal, threshold }, { mean, deviation }) => [
  ...normal.map((n, k) => n * (deviation?.[k] ?? 1)),
  offset(normal, mean) - threshold,
];
