/** A sheet over the visible plane: its shading, and the curves along which its answer changes. */

import { borders } from "./borders.js";
import { evaluate, sheetOfSlices } from "./network.js";
import { isStraight, valueAt } from "./slice.js";
import { paintGrid, tintRegions, tintSides, toneOf } from "./tint.js";

/**
 * @import {Layer} from "./layer.js"
 * @import {Sheet} from "./network.js"
 * @import {Scene} from "./scene.js"
 * @import {Slice} from "./slice.js"
 *
 * Values at the corners of square cells, by layer and unit.
 * @typedef {{layers: Float64Array[][], outputs: Float64Array[], columns: number, rows: number,
 *   cell: number}} Grid
 */

const CELLS_ACROSS = 200;
// A large network gets a coarser grid, so that a frame takes about this many multiplications.
const WORK = 5e6;
const SQUASH_WORK = 12;
const SPOTLIGHT_ALPHA = 150;

const scratch = document.createElement("canvas");
/** @type {WeakMap<Sheet, {viewport: object, detail: number, grid: Grid}>} */
const sampled = new WeakMap();

/**
 * @param {Layer} layer
 * @param {Sheet} sheet
 * @returns {Grid}
 */
function gridOf(layer, sheet) {
  const { viewport, detail } = layer;
  const known = sampled.get(sheet);
  if (known?.viewport === viewport && known.detail === detail) return known.grid;
  const { width, height } = viewport;
  const work = sheet.later.reduce((sum, units) => sum + units[0].length * (units.length + SQUASH_WORK), 0);
  const cell = Math.max(2, width / CELLS_ACROSS, Math.sqrt((width * height * work) / (WORK * detail)));
  const [columns, rows] = [width, height].map((side) => Math.ceil(side / cell) + 1);
  const us = Float64Array.from({ length: columns }, (_, n) => layer.toPoint([n * cell, 0])[0]);
  const vs = Float64Array.from({ length: rows }, (_, n) => layer.toPoint([0, n * cell])[1]);
  const layers = evaluate(sheet, us, vs);
  const grid = { layers, outputs: layers[layers.length - 1], columns, rows, cell };
  sampled.set(sheet, { viewport, detail, grid });
  return grid;
}

/**
 * @param {Layer} layer
 * @param {Grid} grid
 * @param {(pixels: Uint32Array) => void} tint
 */
function spread(layer, { columns, rows, cell }, tint) {
  paintGrid(scratch, columns, rows, tint);
  layer.image(scratch, [-cell / 2, -cell / 2, columns * cell, rows * cell]);
}

/**
 * Tints each place with the class that wins there.
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Sheet} sheet
 * @param {{hard?: boolean, firing?: boolean}} manner
 */
export function shade(layer, scene, sheet, { hard = false, firing = false }) {
  const grid = gridOf(layer, sheet);
  const manner = { hard: hard || !scene.model.smooth, firing: firing && !scene.isJoint };
  spread(layer, grid, (pixels) => tintRegions(pixels, scene, grid.outputs, manner));
}

/**
 * Tints each place with the output of one unit.
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Sheet} sheet
 * @param {{layer: number, unit: number}} which
 * @returns {number[][][]} Where it is half on, or for a ReLU where it comes on.
 */
export function shadeUnit(layer, scene, sheet, which) {
  const grid = gridOf(layer, sheet);
  const own = grid.layers[which.layer]?.[which.unit];
  if (!own) return [];
  const isOutput = which.layer === sheet.later.length;
  const rivals = isOutput && scene.isJoint ? grid.outputs.toSpliced(which.unit, 1) : null;
  const values = rivals ? own.map((a, n) => a - scene.output.together(rivals.map((rival) => rival[n]))) : own;
  const tone = toneOf(scene, values, isOutput);
  spread(layer, grid, (pixels) => tintSides(pixels, values, tone, SPOTLIGHT_ALPHA));
  return which.layer || rivals
    ? borders([values.map(tone)], grid.columns, [grid.cell, grid.cell])
    : boundary(layer, sheet.first[which.unit]);
}

/**
 * Deepens the tint of one side of a unit's boundary.
 * @param {Layer} layer
 * @param {Slice} s
 * @param {number} side The sign of the discriminant there.
 */
export function shadeSide(layer, s, side) {
  const grid = gridOf(layer, sheetOfSlices([s]));
  /** @param {number} value */
  const tone = (value) => (value * side > 0 ? side : 0);
  spread(layer, grid, (pixels) => tintSides(pixels, grid.outputs[0], tone, SPOTLIGHT_ALPHA / 2));
}

/**
 * @param {Layer} layer
 * @param {Slice} s
 * @returns {number[][][]} Where it is 0, as lines in pixels; none if that is out of view.
 */
export function boundary(layer, s) {
  if (!isStraight(s)) return frontiers(layer, sheetOfSlices([s]));
  const { width, height } = layer.viewport;
  const corners = [0, height].flatMap((py) => [0, width].map((px) => layer.toPoint([px, py])));
  const values = Float64Array.from(corners, ([u, v]) => valueAt(s, u, v));
  return borders([values], 2, [width, height]);
}

/**
 * @param {Layer} layer
 * @param {Sheet} sheet
 * @returns {number[][][]} Where the winning class changes.
 */
export function frontiers(layer, sheet) {
  const grid = gridOf(layer, sheet);
  return borders(grid.outputs, grid.columns, [grid.cell, grid.cell]);
}
