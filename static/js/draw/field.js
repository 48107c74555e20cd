/** Discriminants over the visible plane: their shading, and the curves along which they are zero. */

import { isStraight, valueAt } from "./slice.js";
import { channels, classColour, palette } from "./theme.js";

/**
 * @import {Layer} from "./layer.js"
 * @import {Slice} from "./slice.js"
 * @typedef {{values: Float64Array, columns: number, rows: number, cell: number}} Grid
 */

const CELLS_ACROSS = 200;
const FULL_ALPHA = 46;
const GRADED_ALPHA = 78;

const scratch = document.createElement("canvas");
const scratchContext = /** @type {CanvasRenderingContext2D} */ (scratch.getContext("2d"));

/**
 * @param {Layer} layer
 * @param {Slice} s
 * @returns {Grid} Values at the corners of square cells.
 */
function sample(layer, s, cellsAcross = CELLS_ACROSS) {
  const { width, height } = layer.viewport;
  const cell = Math.max(2, width / cellsAcross);
  const columns = Math.ceil(width / cell) + 1;
  const rows = Math.ceil(height / cell) + 1;
  const us = Float64Array.from({ length: columns }, (_, n) => layer.toPoint([n * cell, 0])[0]);
  const across = us.map((u) => valueAt(s, u, 0));
  const values = new Float64Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    const v = layer.toPoint([0, row * cell])[1];
    const up = valueAt(s, 0, v) - s.c;
    for (let n = 0; n < columns; n++) values[row * columns + n] = across[n] + up + s.uv * v * us[n];
  }
  return { values, columns, rows, cell };
}

/**
 * Tints each place with the class that wins there.
 * @param {Layer} layer
 * @param {Slice[]} units
 * @param {{model: string, firing: boolean}} options `firing` leaves blank where no unit fires, and greys
 *   where several do.
 */
export function shade(layer, units, { model, firing }) {
  // Graded shading has no edge to keep sharp, so a quarter of the cells will do.
  const isGraded = units.length === 1 && model !== "perceptron";
  const grids = units.map((unit) => sample(layer, unit, isGraded ? CELLS_ACROSS / 2 : CELLS_ACROSS));
  const { columns, rows, cell } = grids[0];
  if (scratch.width !== columns || scratch.height !== rows)
    Object.assign(scratch, { width: columns, height: rows });
  const image = scratchContext.createImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  /** @param {string} colour */
  const packed = (colour) => channels(colour).reduce((sum, value, n) => sum | (value << (8 * n)), 0);
  const colours = Array.from({ length: Math.max(2, units.length) }, (_, n) => packed(classColour(n)));
  if (units.length === 1) shadeSides(pixels, grids[0].values, colours, model);
  else shadeWinners(pixels, grids, colours, firing ? packed(palette().ink) : null);
  scratchContext.putImageData(image, 0, 0);
  layer.context.drawImage(scratch, -cell / 2, -cell / 2, columns * cell, rows * cell);
}

/**
 * @param {Uint32Array} pixels
 * @param {Float64Array} values
 * @param {number[]} colours
 * @param {string} model
 */
function shadeSides(pixels, values, colours, model) {
  const isStep = model === "perceptron";
  const isLinear = model === "linear";
  const steepness = model === "sigmoid" ? 1 : 2;
  for (let n = 0; n < values.length; n++) {
    const size = Math.abs(values[n]);
    // How far the output is from undecided, from 0 to 1.
    const sureness = isStep
      ? Math.sign(size)
      : isLinear
        ? Math.min(1, size)
        : 2 / (1 + Math.exp(-steepness * size)) - 1;
    pixels[n] = colours[values[n] > 0 ? 1 : 0] | ((sureness * (isStep ? FULL_ALPHA : GRADED_ALPHA)) << 24);
  }
}

/**
 * @param {Uint32Array} pixels
 * @param {Grid[]} grids
 * @param {number[]} colours
 * @param {number | null} crowded The colour of places where several units fire, if that is shown.
 */
function shadeWinners(pixels, grids, colours, crowded) {
  const all = grids.map((grid) => grid.values);
  for (let n = 0; n < pixels.length; n++) {
    let winner = 0;
    let firing = 0;
    let isTied = true;
    for (let j = 0; j < all.length; j++) {
      if (all[j][n] > 0) firing++;
      if (all[j][n] !== all[0][n]) isTied = false;
      if (all[j][n] > all[winner][n]) winner = j;
    }
    if (isTied || (crowded !== null && firing === 0)) continue;
    pixels[n] = (crowded !== null && firing > 1 ? crowded : colours[winner]) | (FULL_ALPHA << 24);
  }
}

/**
 * @param {Layer} layer
 * @param {Slice} s
 * @returns {number[][][]} Pieces of the boundary in pixels; none if it is out of view.
 */
export function boundary(layer, s) {
  const { width, height } = layer.viewport;
  if (isStraight(s)) {
    const corners = [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
    const values = corners.map((corner) => layer.toPoint(corner)).map(([u, v]) => valueAt(s, u, v));
    return crossings(corners, values);
  }
  const { values, columns, rows, cell } = sample(layer, s);
  const pieces = [];
  for (let row = 0; row + 1 < rows; row++) {
    for (let column = 0, n = row * columns; column + 1 < columns; column++, n++) {
      const side = values[n] > 0;
      if (
        side === values[n + 1] > 0 &&
        side === values[n + columns] > 0 &&
        side === values[n + columns + 1] > 0
      )
        continue;
      const [x, y] = [column * cell, row * cell];
      const corners = [
        [x, y],
        [x + cell, y],
        [x + cell, y + cell],
        [x, y + cell],
      ];
      pieces.push(
        ...crossings(corners, [values[n], values[n + 1], values[n + columns + 1], values[n + columns]]),
      );
    }
  }
  return pieces;
}

/**
 * One cell of marching squares.
 * @param {number[][]} corners In order round the cell.
 * @param {number[]} values
 */
function crossings(corners, values) {
  const points = corners.flatMap(([x, y], n) => {
    const next = (n + 1) % 4;
    if (values[n] > 0 === values[next] > 0) return [];
    const share = values[n] / (values[n] - values[next]);
    return [[x + share * (corners[next][0] - x), y + share * (corners[next][1] - y)]];
  });
  return [points.slice(0, 2), points.slice(2)].filter((piece) => piece.length);
}
