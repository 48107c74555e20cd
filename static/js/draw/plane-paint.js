/** The moving part of a plane, drawn on its canvas. */

import { placeOf } from "../play/points.js";
import { boundary, shade } from "./field.js";
import { markerSize } from "./plane-plot.js";
import { isFlat, isStraight, valueAt } from "./slice.js";
import { classColour, palette } from "./theme.js";

/**
 * @import {Layer} from "./layer.js"
 * @import {Scene} from "./scene.js"
 * @import {Slice} from "./slice.js"
 * @import {Discriminant, Verdict} from "../base/types.js"
 * @typedef {object} Marks
 * @property {number[]} [wrongRows]
 * @property {number[]} [shownRows] The patterns of this step.
 * @property {{discriminant: Discriminant, label: string, colour: string}[]} [guides] Dashed, to compare with.
 * @property {Verdict} [witness] One that is not separable.
 * @property {string} [witnessFor] Its class, if there are several.
 * @property {boolean} [firing]
 * @property {boolean} [noArrow] For a caller that draws its own.
 * @property {(layer: Layer) => void} [extra] Drawn last.
 */

const MAX_UNIT_LINES = 6;

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Slice} s
 * @returns {number[][][]} A boundary, or the graph of a regression, in pixels.
 */
export function linesOf(layer, scene, s) {
  if (!scene.isCurve) return boundary(layer, s);
  const pieces = isStraight(s) ? 1 : 160;
  const us = Array.from(
    { length: pieces + 1 },
    (_, n) => layer.toPoint([(n / pieces) * layer.viewport.width, 0])[0],
  );
  const pixels = us.map((u) => layer.toPixel([u, valueAt(s, u, 0)]));
  const isOut = pixels.every(([, y]) => y < 0) || pixels.every(([, y]) => y > layer.viewport.height);
  return isOut ? [] : [pixels];
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {{units: Slice[], before: Slice[], fade: number}} boundaries `before` is drawn at opacity `fade`.
 * @param {Marks} marks
 */
export function paint(layer, scene, { units, before, fade }, marks) {
  const { ink } = palette();
  /** @param {number} j */
  const colourOf = (j) => (units.length > 1 ? classColour(j) : ink);
  layer.clear();
  if (units.length && scene.isCurve) paintResiduals(layer, scene, units[0]);
  else if (units.length) shade(layer, units, { model: scene.model, firing: marks.firing ?? false });
  for (const guide of marks.guides ?? []) paintGuide(layer, scene, guide);
  if (units.length <= MAX_UNIT_LINES) {
    for (const [j, s] of fade > 0 ? before.entries() : []) {
      layer.stroke(linesOf(layer, scene, s), { colour: colourOf(j), width: 2, alpha: fade });
    }
    for (const [j, s] of units.entries()) {
      const lines = linesOf(layer, scene, s);
      layer.stroke(lines, { colour: colourOf(j), width: units.length > 1 ? 2.5 : 3 });
      const hasArrow = lines.length && isStraight(s) && !isFlat(s) && !scene.isCurve && !marks.noArrow;
      const manner = { named: units.length === 1, onAxis: scene.data.input_names.length === 1 };
      if (hasArrow) paintArrow(layer, s, lines[0], colourOf(j), manner);
    }
  }
  if (marks.witness) paintWitness(layer, scene, marks.witness);
  paintRings(layer, scene, marks);
  marks.extra?.(layer);
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {number[]} rows
 */
function pixelsOf(layer, scene, rows) {
  return rows.flatMap((row) => {
    const point = scene.points[placeOf(scene.data, row)];
    return point ? [layer.toPixel(point)] : [];
  });
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Marks} marks
 */
function paintRings(layer, scene, { wrongRows = [], shownRows = [] }) {
  const { wrong, accent } = palette();
  const size = markerSize(scene.points.length);
  layer.circles(pixelsOf(layer, scene, wrongRows), 0.62 * size + 2.5, {
    colour: wrong,
    width: size > 9 ? 2 : 1,
  });
  const shown = pixelsOf(layer, scene, shownRows);
  layer.circles(shown, size + 7, { colour: accent, alpha: 0.2 });
  layer.circles(shown, size + 7, { colour: accent, width: 2.5 });
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Slice} s
 */
function paintResiduals(layer, scene, s) {
  const lines = scene.points.map(([u, v]) => [layer.toPixel([u, v]), layer.toPixel([u, valueAt(s, u, 0)])]);
  layer.stroke(lines, {
    colour: palette().wrong,
    width: lines.length > 100 ? 1 : 1.5,
    alpha: lines.length > 100 ? 0.3 : 0.65,
  });
}

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {NonNullable<Marks["guides"]>[number]} guide
 */
function paintGuide(layer, scene, { discriminant, colour }) {
  const s = scene.slice(discriminant);
  const lines = linesOf(layer, scene, s);
  // A curved boundary comes in tiny pieces, so its dashes are made by leaving some out.
  const dashed = lines.length > 1 ? lines.filter(([[x, y]]) => Math.floor((x + y) / 9) % 2) : lines;
  layer.stroke(dashed, { colour, width: 2.25, dash: lines.length > 1 ? [] : [8, 7] });
}

/**
 * w, standing on its line as near the origin as the view allows. Its length grows with |w|, but less
 * and less, so that it is always visible.
 * @param {Layer} layer
 * @param {Slice} s
 * @param {number[][]} line
 * @param {string} colour
 * @param {{named: boolean, onAxis: boolean}} manner
 */
function paintArrow(layer, s, [[x0, y0], [x1, y1]], colour, { named, onAxis }) {
  const { x, y, width, height } = layer.viewport;
  const origin = layer.toPixel([0, 0]);
  const [ox, oy] = layer.contains(origin) ? origin : [width / 2, height / 2];
  const nearest = ((ox - x0) * (x1 - x0) + (oy - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2);
  // With one input the points lie along the axis, where they would hide the arrow.
  const share = Math.min(0.85, Math.max(0.15, onAxis ? 0.3 : nearest));
  const foot = [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  const slope = [(s.u * (x[1] - x[0])) / width, (-s.v * (y[1] - y[0])) / height];
  const size = Math.hypot(...slope);
  const length = (named ? 1 : 0.55) * (34 + 0.22 * height * (size / (size + 8 / height)));
  /** @param {number} distance */
  const along = (distance) => foot.map((start, k) => start + (distance * slope[k]) / size);
  layer.arrow(foot, along(length), { colour, width: 2.5 });
  const font = "italic bold 18px Georgia, serif";
  if (named) layer.label("w", along(length + 12), { colour, halo: palette().surface, font });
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
  const half = 0.62 * markerSize(scene.points.length) + 6;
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
