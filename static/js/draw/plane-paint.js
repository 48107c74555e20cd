/** The moving part of a plane, drawn on its canvas. */

import { placeOf } from "../play/points.js";
import { boundary, frontiers, shade, shadeUnit } from "./field.js";
import { markerSize, paintRings } from "./markers.js";
import { evaluatePoints, sheetOfSlices } from "./network.js";
import { isFlat, isStraight } from "./slice.js";
import { classColour, palette } from "./theme.js";

/**
 * @import {Layer} from "./layer.js"
 * @import {Sheet} from "./network.js"
 * @import {Scene} from "./scene.js"
 * @import {Slice} from "./slice.js"
 * @import {Discriminant, Verdict} from "../base/types.js"
 * @typedef {object} Marks
 * @property {number[]} [wrongRows]
 * @property {number[]} [shownRows] The patterns of this step.
 * @property {{discriminants: Discriminant[], label: string, colour: string}[]} [guides] Dashed, to compare
 *   with. Of several units, the boundary between their classes is drawn.
 * @property {Verdict} [witness] One that is not separable.
 * @property {string} [witnessFor] Its class, if there are several.
 * @property {boolean} [firing] Shows where no unit fires, and where several do.
 * @property {boolean} [hard] Shades a smooth model's regions evenly.
 * @property {boolean} [firstLines] Draws the boundaries of a network's first layer.
 * @property {{layer: number, unit: number} | null} [spotlight] Shows this unit's output in place of the regions.
 * @property {boolean} [noArrow] For a caller that draws its own.
 * @property {(layer: Layer, sheet: Sheet | null) => void} [extra] Drawn last.
 */

const MAX_UNIT_LINES = 6;
export const MAX_FIRST_LINES = 16;
const CURVE_PIECES = 200;
export const VECTOR_FONT = "italic bold 18px Georgia, serif";

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Sheet} sheet
 * @returns {number[][][][]} In pixels: the graph of a regression, each unit's boundary, or where the units
 *   decide together, the one boundary between all classes.
 */
export function outlinesOf(layer, scene, sheet) {
  const { width, height } = layer.viewport;
  if (scene.isCurve) {
    const pieces = sheet.later.length || !isStraight(sheet.first[0]) ? CURVE_PIECES : 1;
    const places = Array.from({ length: pieces + 1 }, (_, n) => [
      layer.toPoint([(n / pieces) * width, 0])[0],
      0,
    ]);
    const pixels = onGraph(layer, sheet, places);
    const isOut = pixels.every(([, y]) => y < 0) || pixels.every(([, y]) => y > height);
    return [isOut ? [] : [pixels]];
  }
  if (sheet.later.length || scene.isJoint) return [frontiers(layer, sheet)];
  return sheet.first.length > MAX_UNIT_LINES ? [] : sheet.first.map((s) => boundary(layer, s));
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Slice} s
 * @returns {number[][][]} One unit's boundary, or the graph of its regression.
 */
export const linesOf = (layer, scene, s) =>
  scene.isCurve ? outlinesOf(layer, scene, sheetOfSlices([s]))[0] : boundary(layer, s);

/**
 * @param {Layer} layer
 * @param {Sheet} sheet Of a regression on one input.
 * @param {number[][]} places
 */
function onGraph(layer, sheet, places) {
  const [heights] = evaluatePoints(sheet, places)[sheet.later.length];
  return places.map(([u], n) => layer.toPixel([u, heights[n]]));
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {{sheet: Sheet | null, before?: Sheet | null, fade?: number}} boundaries `before` is drawn at
 *   opacity `fade`.
 * @param {Marks} marks
 */
export function paint(layer, scene, { sheet, before, fade }, marks) {
  const { ink, muted } = palette();
  if (sheet && marks.spotlight) {
    layer.stroke(shadeUnit(layer, scene, sheet, marks.spotlight), { colour: ink, width: 2 });
    return marks.extra?.(layer, sheet);
  }
  if (sheet && scene.isCurve) paintResiduals(layer, scene, sheet);
  else if (sheet) shade(layer, scene, sheet, marks);
  for (const guide of marks.guides ?? []) paintGuide(layer, scene, guide);
  if (marks.firstLines && sheet?.later.length && sheet.first.length <= MAX_FIRST_LINES) {
    for (const s of sheet.first) layer.stroke(boundary(layer, s), { colour: muted, width: 1.25, alpha: 0.7 });
  }
  const outlines = sheet ? outlinesOf(layer, scene, sheet) : [];
  /** @param {number} j */
  const colourOf = (j) => (outlines.length > 1 ? classColour(j) : ink);
  for (const [j, lines] of before ? outlinesOf(layer, scene, before).entries() : []) {
    layer.stroke(lines, { colour: colourOf(j), width: 2, alpha: fade });
  }
  for (const [j, lines] of outlines.entries()) {
    layer.stroke(lines, { colour: colourOf(j), width: outlines.length > 1 ? 2.5 : 3 });
    const arrow = sheet && !marks.noArrow && arrowOf(layer, scene, sheet, j);
    if (!arrow) continue;
    layer.arrow(arrow.foot, arrow.tip, { colour: colourOf(j), width: 2.5 });
    if (outlines.length === 1)
      layer.label("w", arrow.beyond, { colour: ink, halo: palette().surface, font: VECTOR_FONT });
  }
  if (marks.witness) paintWitness(layer, scene, marks.witness);
  const [wrong, shown] = [marks.wrongRows, marks.shownRows].map((rows) => pixelsOf(layer, scene, rows ?? []));
  paintRings(layer, { wrong, shown }, markerSize(scene.points.length, layer.viewport) / 2);
  marks.extra?.(layer, sheet);
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {number[]} rows
 */
export function pixelsOf(layer, scene, rows) {
  return rows.flatMap((row) => {
    const point = scene.points[placeOf(scene.data, row)];
    return point ? [layer.toPixel(point)] : [];
  });
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Sheet} sheet
 */
function paintResiduals(layer, scene, sheet) {
  const lines = onGraph(layer, sheet, scene.points).map((end, n) => [layer.toPixel(scene.points[n]), end]);
  const isCrowded = lines.length > 100;
  layer.stroke(lines, { colour: palette().wrong, width: isCrowded ? 1 : 1.5, alpha: isCrowded ? 0.3 : 0.65 });
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Omit<NonNullable<Marks["guides"]>[number], "label">} guide
 */
export function paintGuide(layer, scene, { discriminants, colour }) {
  const first = discriminants.map((unit) => scene.slice(unit));
  const lines = first.length > 1 ? frontiers(layer, sheetOfSlices(first)) : linesOf(layer, scene, first[0]);
  layer.stroke(lines, { colour, width: 2.25, dash: [8, 7] });
}

/**
 * w, standing on its line as near the origin as the view allows. Its length grows with |w|, but less
 * and less, so that it is always visible.
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Sheet} sheet
 * @param {number} unit
 * @returns {{foot: number[], tip: number[], beyond: number[]} | null} Null unless its boundary is a line in view.
 */
export function arrowOf(layer, scene, sheet, unit) {
  const s = sheet.first[unit];
  if (sheet.later.length || scene.isJoint || scene.isCurve || !isStraight(s) || isFlat(s)) return null;
  const [line] = boundary(layer, s);
  if (!line) return null;
  const [[x0, y0], [x1, y1]] = line;
  const { x, y, width, height } = layer.viewport;
  const origin = layer.toPixel([0, 0]);
  const [ox, oy] = layer.contains(origin) ? origin : [width / 2, height / 2];
  const nearest = ((ox - x0) * (x1 - x0) + (oy - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
  // With one input the points lie along the axis, where they would hide the arrow.
  const share = Math.min(0.85, Math.max(0.15, scene.data.input_names.length === 1 ? 0.3 : nearest));
  const foot = [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  const slope = [(s.u * (x[1] - x[0])) / width, (-s.v * (y[1] - y[0])) / height];
  const size = Math.hypot(...slope);
  const length = (sheet.first.length > 1 ? 0.55 : 1) * (34 + 0.22 * height * (size / (size + 8 / height)));
  /** @param {number} distance */
  const along = (distance) => foot.map((start, k) => start + (distance * slope[k]) / size);
  return { foot, tip: along(length), beyond: along(length + 12) };
}

/**
 * The patterns of each class, joined, and the place where their means meet.
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Verdict} verdict
 */
function paintWitness(layer, scene, { witness, crossing }) {
  const { ink, surface } = palette();
  const { data } = scene;
  const rows = (witness ?? []).map(({ row }) => row);
  const half = 0.62 * markerSize(scene.points.length, layer.viewport) + 6;
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
    [-1, -1],
  ];
  const boxes = pixelsOf(layer, scene, rows).map(([x, y]) =>
    corners.map(([dx, dy]) => [x + dx * half, y + dy * half]),
  );
  layer.stroke(boxes, { colour: ink, width: 1.25, alpha: 0.8 });
  if (!crossing || !scene.isFeatureSpace) return;
  const meeting = layer.toPixel([crossing[0], crossing[1] ?? 0]);
  for (const row of rows) {
    const colour = classColour(data.classes.indexOf(data.targets[placeOf(data, row)]));
    const spokes = pixelsOf(layer, scene, [row]).map((pixel) => [pixel, meeting]);
    layer.stroke(spokes, { colour, width: 2, dash: [2, 5] });
  }
  layer.circles([meeting], 5, { colour: surface });
  layer.circles([meeting], 5, { colour: ink, width: 2 });
}
