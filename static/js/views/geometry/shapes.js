/** Vectors and convex polygons. */

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export const dot = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0);

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
export const mix = (from, to, share) => from.map((value, k) => value + share * (to[k] - value));

/**
 * @param {number[]} to
 * @param {number[]} from
 */
export const minus = (to, from) => to.map((value, k) => value - from[k]);

/**
 * @param {number[]} across
 * @param {number[]} up
 */
export const rectangle = ([left, right], [bottom, top]) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

/**
 * Cuts a convex polygon, in any dimension, where a linear function is 0.
 * @param {number[][]} polygon
 * @param {(point: number[]) => number} height
 * @returns {{kept: number[][], edge: number[][]}} The part where it is positive, and the ends of the cut.
 */
export function cut(polygon, height) {
  const heights = polygon.map(height);
  const kept = [];
  const edge = [];
  for (const [n, corner] of polygon.entries()) {
    const next = (n + 1) % polygon.length;
    if (heights[n] > 0) kept.push(corner);
    if (heights[n] > 0 === heights[next] > 0) continue;
    const crossing = mix(corner, polygon[next], heights[n] / (heights[n] - heights[next]));
    kept.push(crossing);
    edge.push(crossing);
  }
  return { kept, edge };
}
