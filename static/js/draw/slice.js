/** A discriminant as a function of the two inputs on screen, with any others held still. */

/** @import {Data, Discriminant} from "../base/types.js" */

/**
 * With u across and v up: a = c + u·(u) + uu·u² + su·sin u + v·(v) + vv·v² + sv·sin v + uv·u·v.
 * @typedef {Record<"c" | "u" | "uu" | "su" | "v" | "vv" | "sv" | "uv", number>} Slice
 * @typedef {{sine: boolean, columns: number[]}} Term
 */

/**
 * @param {string[] | undefined} features As in a run's settings.
 * @param {number} inputs
 * @returns {Term[]}
 */
export function termsOf(features, inputs) {
  if (!features) return Array.from({ length: inputs }, (_, k) => ({ sine: false, columns: [k] }));
  return features.map((text) => {
    const columns = [...text.replaceAll(" ", "").matchAll(/x(\d+)/g)].map((match) => Number(match[1]) - 1);
    return { sine: text.includes("("), columns: text.includes("^") ? [columns[0], columns[0]] : columns };
  });
}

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
 * @param {Discriminant} discriminant
 * @param {Term[]} terms
 * @param {number[]} axes The inputs across and up.
 * @param {number[]} held
 * @returns {Slice}
 */
export function sliceOf({ normal, threshold }, terms, axes, held) {
  const slice = { c: -threshold, u: 0, uu: 0, su: 0, v: 0, vv: 0, sv: 0, uv: 0 };
  for (const [k, { sine, columns }] of terms.entries()) {
    let weight = normal[k];
    let name = "";
    for (const column of columns) {
      if (column === axes[0]) name = `u${name}`;
      else if (column === axes[1]) name += "v";
      else weight *= sine ? Math.sin(held[column]) : held[column];
    }
    slice[/** @type {keyof Slice} */ (name ? (sine ? `s${name}` : name) : "c")] += weight;
  }
  return slice;
}

/**
 * @param {Slice} s
 * @param {number} u
 * @param {number} v
 */
export const valueAt = (s, u, v) =>
  s.c + (s.u + s.uu * u + s.uv * v) * u + (s.v + s.vv * v) * v + s.su * Math.sin(u) + s.sv * Math.sin(v);

/** @param {Slice} s */
export const isStraight = (s) => !(s.uu || s.vv || s.uv || s.su || s.sv);

/** @param {Slice} s Whether it has one value all over the plane. */
export const isFlat = (s) => isStraight(s) && !s.u && !s.v;

/**
 * Part of the way from one to the other, which is how the weights themselves move along Δw.
 * @param {Slice} from
 * @param {Slice} to
 * @param {number} share
 */
export function between(from, to, share) {
  const names = /** @type {(keyof Slice)[]} */ (Object.keys(to));
  return /** @type {Slice} */ (
    Object.fromEntries(names.map((k) => [k, from[k] + share * (to[k] - from[k])]))
  );
}
