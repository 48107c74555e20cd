/** The part of the plane that a weight or a term of the arithmetic stands for. */

import { lowered } from "../../base/format.js";
import { boundary, shadeSide } from "../../draw/field.js";
import { arrowOf, outlinesOf, paintGuide, pixelsOf, VECTOR_FONT } from "../../draw/plane-paint.js";
import { inDataUnits, isFlat, isStraight, valueAt } from "../../draw/slice.js";
import { palette } from "../../draw/theme.js";
import { convention } from "../../play/convention.js";
import { chosenUnit, state } from "../../play/state.js";

/**
 * @import {Discriminant, Highlight} from "../../base/types.js"
 * @import {Layer} from "../../draw/layer.js"
 * @import {Sheet} from "../../draw/network.js"
 * @import {Scene} from "../../draw/scene.js"
 * @import {Slice} from "../../draw/slice.js"
 *
 * @typedef {object} Subject
 * @property {Layer} layer
 * @property {Scene} scene
 * @property {Sheet} sheet
 * @property {number} unit
 * @property {number[]} rows The patterns of this step.
 * @property {number} side The sign of the discriminant for this step's pattern, as the server found it.
 * @property {Discriminant | null} before The unit's boundary before this step.
 */

/**
 * @param {Layer} layer
 * @param {number[][][]} lines
 */
const glow = (layer, lines) => layer.stroke(lines, { colour: palette().accent, width: 11, alpha: 0.45 });

/**
 * @param {Layer} layer
 * @param {string} text
 * @param {number[]} pixel
 */
function name(layer, text, [px, py]) {
  const { accent, surface } = palette();
  const { width, height } = layer.viewport;
  const half = layer.widthOf(text, VECTOR_FONT) / 2 + 4;
  const inside = [Math.max(half, Math.min(width - half, px)), Math.max(12, Math.min(height - 12, py))];
  layer.label(text, inside, { colour: accent, halo: surface, font: VECTOR_FONT });
}

/**
 * The shortest way from a point to a straight boundary.
 * @param {Layer} layer
 * @param {Slice} s
 * @param {number[]} point
 * @param {string} text
 */
function paintWayTo(layer, s, [u, v], text) {
  if (!isStraight(s) || isFlat(s)) return false;
  const share = valueAt(s, u, v) / (s.u ** 2 + s.v ** 2);
  const [from, to] = [layer.toPixel([u, v]), layer.toPixel([u - share * s.u, v - share * s.v])];
  layer.stroke([[from, to]], { colour: palette().accent, width: 4 });
  layer.circles([from, to], 5, { colour: palette().accent });
  name(layer, text, [(from[0] + to[0]) / 2 + 22, (from[1] + to[1]) / 2 - 14]);
  return true;
}

/** @type {(scene: Scene, index: number) => number} The axis along which a feature lies, or −1. */
const axisOf = (scene, index) => ["u", "v"].indexOf(String(scene.basis.parts[index]?.slot));

/**
 * @param {Layer} layer
 * @param {number} k
 * @param {string} text
 */
function paintAxis(layer, k, text) {
  const room = [layer.viewport.width, layer.viewport.height];
  const origin = layer.toPixel([0, 0]).map((at, n) => Math.max(0, Math.min(room[n], at)));
  glow(layer, [[origin.with(k, 0), origin.with(k, room[k])]]);
  name(layer, text, k ? [origin[0] + 22, 0.15 * room[1]] : [0.85 * room[0], origin[1] - 20]);
}

/** @type {Record<Highlight["part"], (subject: Subject, index: number) => void>} */
const PAINTERS = {
  boundary({ layer, scene, sheet, unit }) {
    const outlines = outlinesOf(layer, scene, sheet);
    glow(layer, outlines[unit] ?? outlines[0] ?? []);
  },
  pattern({ layer, scene, rows }) {
    const pixels = rows.length ? pixelsOf(layer, scene, rows) : scene.points.map((p) => layer.toPixel(p));
    layer.circles(pixels, rows.length ? 26 : 12, { colour: palette().accent, alpha: 0.35 });
  },
  input(subject, index) {
    const { layer, scene, rows } = subject;
    const [k, [pixel]] = [axisOf(scene, index), pixelsOf(layer, scene, rows)];
    if (k < 0) return PAINTERS.pattern(subject, index);
    if (!pixel) return paintAxis(layer, k, `x${lowered(index + 1)}`);
    const { width, height } = layer.viewport;
    const [ox, oy] = layer.toPixel([0, 0]);
    const origin = [Math.max(0, Math.min(width, ox)), Math.max(0, Math.min(height, oy))];
    const foot = origin.with(k, pixel[k]);
    glow(layer, [[origin, foot]]);
    layer.stroke([[pixel, foot]], { colour: palette().accent, width: 2.5, dash: [5, 5] });
    const middle = origin.with(k, (origin[k] + foot[k]) / 2);
    name(layer, `x${lowered(index + 1)}`, middle.with(1 - k, middle[1 - k] + (k ? -22 : 20)));
  },
  weights(subject, index) {
    const { layer, scene, sheet, unit } = subject;
    const arrow = arrowOf(layer, scene, sheet, unit);
    if (arrow) layer.arrow(arrow.foot, arrow.tip, { colour: palette().accent, width: 6 });
    else PAINTERS.boundary(subject, index);
  },
  weight(subject, index) {
    const { layer, scene, sheet, unit } = subject;
    const [k, arrow] = [axisOf(scene, index), arrowOf(layer, scene, sheet, unit)];
    const text = `w${lowered(index + 1)}`;
    if (k < 0 || sheet.later.length) return PAINTERS.weights(subject, index);
    if (!arrow) return paintAxis(layer, k, text);
    const end = arrow.foot.with(k, arrow.tip[k]);
    layer.stroke([[end, arrow.tip]], { colour: palette().accent, width: 1.5, dash: [4, 5] });
    layer.arrow(arrow.foot, end, { colour: palette().accent, width: 5 });
    const away = Math.sign(arrow.foot[1 - k] - arrow.tip[1 - k]) || 1;
    name(layer, text, end.with(1 - k, end[1 - k] + 22 * away));
  },
  term(subject, index) {
    PAINTERS.weight(subject, index);
    if (subject.rows.length) PAINTERS.input(subject, index);
  },
  bias(subject, index) {
    const { layer, scene, sheet, unit } = subject;
    const text = convention().symbols.bias;
    const origin = layer.toPixel([0, 0]);
    PAINTERS.boundary(subject, index);
    if (sheet.later.length || scene.isJoint) return;
    if (scene.isCurve) {
      const end = layer.toPixel([0, valueAt(sheet.first[0], 0, 0)]);
      layer.stroke([[origin, end]], { colour: palette().accent, width: 4 });
      name(layer, text, [end[0] + 22, (origin[1] + end[1]) / 2]);
    } else if (!paintWayTo(layer, sheet.first[unit], [0, 0], text)) {
      layer.circles([origin], 12, { colour: palette().accent, alpha: 0.45 });
    }
  },
  activation(subject, index) {
    const { layer, scene, rows, before } = subject;
    const [pixel] = pixelsOf(layer, scene, rows);
    PAINTERS.pattern(subject, index);
    if (!before || !pixel || scene.isCurve) return;
    paintGuide(layer, scene, { discriminants: [before], colour: palette().accent });
    paintWayTo(layer, scene.slice(before), layer.toPoint(pixel), "a");
  },
  output(subject, index) {
    const { layer, scene, before, sheet, unit, side } = subject;
    if (sheet.later.length || scene.isJoint || scene.isCurve) return PAINTERS.boundary(subject, index);
    const s = before ? scene.slice(before) : sheet.first[unit];
    const { width, height } = layer.viewport;
    // The output came from the weights before the update, so the present regions step back.
    layer.polygon(
      [
        [0, 0],
        [width, 0],
        [width, height],
        [0, height],
      ],
      palette().surface,
      0.8,
    );
    shadeSide(layer, s, side);
    glow(layer, boundary(layer, s));
    if (before) PAINTERS.pattern(subject, index);
  },
  update(subject, index) {
    const { layer, scene, sheet, unit, before } = subject;
    const { accent, muted } = palette();
    PAINTERS.boundary(subject, index);
    if (!before) return;
    paintGuide(layer, scene, { discriminants: [before], colour: muted });
    const arrow = arrowOf(layer, scene, sheet, unit);
    if (!arrow) return;
    // The old w from the same foot and to the same scale, so that the three arrows close.
    const [now, old] = [sheet.first[unit], scene.slice(before)].map(({ u, v }) => {
      const { x, y, width, height } = layer.viewport;
      return [(u * (x[1] - x[0])) / width, (-v * (y[1] - y[0])) / height];
    });
    const gain = Math.hypot(arrow.tip[0] - arrow.foot[0], arrow.tip[1] - arrow.foot[1]) / Math.hypot(...now);
    const tip = arrow.foot.map((start, k) => start + gain * old[k]);
    layer.arrow(arrow.foot, tip, { colour: muted, width: 2.5 });
    layer.arrow(tip, arrow.tip, { colour: accent, width: 4 });
    name(
      layer,
      "Δw",
      tip.map((at, k) => at + 22 * Math.sign(at - arrow.tip[k])),
    );
  },
};

/**
 * @param {Layer} layer
 * @param {Scene} scene
 * @param {Sheet} sheet
 */
export function paintHighlight(layer, scene, sheet) {
  const { frame, run } = state;
  if (!state.highlight || !run?.info) return;
  const [unit, record] = [chosenUnit(), frame?.record];
  const before =
    record && !sheet.later.length && !scene.isJoint
      ? inDataUnits(record.weights_before[unit], record.bias_before[unit] - scene.output.cut, run.info.shape)
      : null;
  const side = record ? Math.sign(record.activations[0][unit] - scene.output.cut) : 1;
  const { part, index = 0 } = state.highlight;
  PAINTERS[part]({ layer, scene, sheet, unit, side, rows: record?.rows ?? [], before }, index);
}
