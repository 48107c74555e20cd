/** Polygons: cutting them, filling them, and the markers of the classes. */

import { classColour, classShape, palette } from "../../draw/theme.js";

/** @import {Layer} from "../../draw/layer.js" */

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

/**
 * @param {Layer} layer
 * @param {number[][]} pixels
 * @param {string} colour
 */
export function fillPolygon({ context }, pixels, colour, alpha = 1) {
  context.beginPath();
  for (const [px, py] of pixels) context.lineTo(px, py);
  context.fillStyle = colour;
  context.globalAlpha = alpha;
  context.fill();
  context.globalAlpha = 1;
}

/**
 * @param {number} corners
 * @param {number} turn Of the first corner, clockwise from the top, in eighths of a circle.
 * @param {number[]} radii Taken in rotation.
 */
const ring = (corners, turn, radii) =>
  Array.from({ length: corners }, (_, n) => {
    const angle = 2 * Math.PI * (n / corners + turn / 8);
    return [Math.sin(angle), -Math.cos(angle)].map((part) => part * radii[n % radii.length]);
  });

/** @type {Record<string, number[][]>} */
const OUTLINES = {
  diamond: ring(4, 0, [1.2]),
  "triangle-up": ring(3, 0, [1.3]),
  square: ring(4, 1, [1.25]),
  cross: ring(12, -1 / 3, [1.15, 1.15, 0.5]),
  "triangle-down": ring(3, 4, [1.3]),
  x: ring(12, 2 / 3, [1.15, 1.15, 0.5]),
  pentagon: ring(5, 0, [1.1]),
  star: ring(10, 0, [1.35, 0.6]),
  hourglass: [0, 2, 3, 1].map((n) => ring(4, 1, [1.3])[n]),
};

/**
 * A pattern as on the plane: its class's colour and shape, hollow if it is held out for testing.
 * @param {Layer} layer
 * @param {number[]} pixel
 * @param {{position: number, isTest: boolean}} pattern
 * @param {number} radius
 */
export function paintMarker({ context }, [px, py], { position, isTest }, radius) {
  const outline = OUTLINES[classShape(position)];
  context.beginPath();
  if (outline) for (const [x, y] of outline) context.lineTo(px + radius * x, py + radius * y);
  else context.arc(px, py, radius, 0, 2 * Math.PI);
  context.closePath();
  context.fillStyle = classColour(position);
  if (!isTest) context.fill();
  if (!isTest && radius < 4) return;
  context.strokeStyle = isTest ? classColour(position) : palette().surface;
  context.lineWidth = isTest ? 1.75 : 1;
  context.stroke();
}

/**
 * The rings of the plane: red for a mistake, and the accent for this step's pattern.
 * @param {Layer} layer
 * @param {{wrong?: number[][], shown: number[][]}} pixels
 * @param {number} radius Of the markers.
 */
export function paintRings(layer, { wrong = [], shown }, radius) {
  const colours = palette();
  layer.circles(wrong, 1.25 * radius + 2.5, { colour: colours.wrong, width: radius > 4.5 ? 2 : 1 });
  layer.circles(shown, 1.5 * radius + 6, { colour: colours.accent, alpha: 0.2 });
  layer.circles(shown, 1.5 * radius + 6, { colour: colours.accent, width: 2.5 });
}
