/** The plane with its legend as a file, or the fitted surface where that takes the plane's place. */

import { boundary } from "../draw/field.js";
import { Layer, roomIn } from "../draw/layer.js";
import { paintMarker } from "../draw/markers.js";
import { sheetOf } from "../draw/network.js";
import { outlinesOf, paint, pixelsOf } from "../draw/plane-paint.js";
import { paintStill, viewportFor } from "../draw/plane-still.js";
import { sceneOf } from "../draw/scene.js";
import { Sketch } from "../draw/sketch.js";
import { palette } from "../draw/theme.js";
import { labelOf } from "../play/convention.js";
import { state, stretch } from "../play/state.js";
import { rectangle } from "../views/geometry/shapes.js";
import { keyEntries } from "../views/plane/key.js";
import { marksOnScreen, weightsOnScreen } from "../views/plane/marks.js";
import { HOME, paintSurface } from "../views/plane/surface.js";
import { plane, surface } from "../views/plane/view.js";

/**
 * @import {Sheet} from "../draw/network.js"
 * @import {Marks} from "../draw/plane-paint.js"
 * @import {Scene} from "../draw/scene.js"
 * @import {KeyEntry} from "../views/plane/key.js"
 * @typedef {{label: string, paint: (pixel: number[]) => void}} Item
 */

/** For when the plane is not on screen. */
const ROOM = [720, 480];
const PADDING = 10;
const LINE_HEIGHT = 22;
const SWATCH = 24;
const MAX_CLASSES = 30;

/**
 * @param {Layer} layer
 * @param {Pick<KeyEntry, "colour"> & {kind: KeyEntry["kind"] | "line"}} entry
 * @param {number[]} pixel
 */
function paintSwatch(layer, { kind, colour = "" }, [x, y]) {
  const { ink, muted, wrong, accent, line } = palette();
  const square = rectangle([x - 6, x + 6], [y - 6, y + 6]);
  const rule = [[x - 8, x + 8].map((end) => [end, y])];
  /** @type {(radius: number, colour: string) => void} */
  const ring = (radius, colour) => layer.circles([[x, y]], radius, { colour, width: 2 });
  ({
    line: () => layer.stroke(rule, { colour, width: 3 }),
    residual: () => layer.stroke(rule, { colour: wrong, width: 1.5 }),
    first: () => layer.stroke(rule, { colour: muted, width: 1.25 }),
    guide: () => layer.stroke(rule, { colour, width: 2.25, dash: [5, 5] }),
    wrong: () => ring(6, wrong),
    shown: () => ring(7, accent),
    test: () => ring(5, muted),
    spot: () => ring(4, ink),
    witness: () => layer.stroke([[...square, square[0]]], { colour: ink, width: 1.25 }),
    several: () => layer.polygon(square, line),
  })[kind]();
}

/**
 * Lays the items out in lines.
 * @param {Layer} layer
 * @param {Item[]} items
 * @param {number} width
 */
function legendOf(layer, items, width) {
  const type = {
    colour: palette().ink,
    font: `13px ${palette().font}`,
    align: /** @type {const} */ ("start"),
  };
  let [x, y] = [PADDING, LINE_HEIGHT / 2];
  const places = items.map(({ label }) => {
    const length = SWATCH + layer.widthOf(label, type.font) + 14;
    if (x > PADDING && x + length > width) [x, y] = [PADDING, y + LINE_HEIGHT];
    x += length;
    return [x - length, y];
  });
  /** @param {number} top */
  function paintAt(top) {
    for (const [n, [left, middle]] of places.entries()) {
      items[n].paint([left + SWATCH / 2 - 2, top + middle]);
      layer.label(items[n].label, [left + SWATCH, top + middle], type);
    }
  }
  return { height: y + LINE_HEIGHT / 2 + PADDING, paintAt };
}

/**
 * The key under the plane keeps room for marks that come and go. A picture names only those that it shows.
 * @param {Layer} probe With the picture's axes.
 * @param {Scene} scene
 * @param {Sheet | null} sheet
 * @param {Marks} marks
 * @returns {Record<string, unknown>} Whether each kind of mark that may be missing is there.
 */
function marksInView(probe, scene, sheet, { wrongRows = [], shownRows = [] }) {
  /** @param {number[]} rows */
  const shows = (rows) => pixelsOf(probe, scene, rows).some((pixel) => probe.contains(pixel));
  return {
    line: Boolean(sheet && outlinesOf(probe, scene, sheet).flat().length),
    first: Boolean(sheet?.first.some((unit) => boundary(probe, unit).length)),
    wrong: shows(wrongRows),
    shown: shows(shownRows),
  };
}

/**
 * @template {Layer} Target
 * @param {Target} layer
 * @param {number[]} [size] Of a whole picture of a video. Without it, the plane is as large as on screen.
 */
function paintFigure(layer, size) {
  const { view, run } = state;
  const scene = sceneOf(stretch(), view.axes);
  const { data } = scene;
  const [weights, marks] = [weightsOnScreen(), marksOnScreen()];
  const { ink, accent, surface: paper } = palette();
  const isOneLine =
    weights && (weights.discriminants.length === 1 || scene.isJoint || weights.hidden?.length);
  const line = { label: data.classes.length ? "boundary" : "fit", colour: scene.isSurface ? accent : ink };
  const onScreen = roomIn(plane.frame).map(Math.round);
  const [width, given] = size ?? (onScreen[0] ? onScreen : ROOM);
  const still = { scene, bounds: view.bounds ?? scene.fit(), testRows: run?.testRows };
  const sheet = weights && sheetOf(scene, weights);
  const probe = new Layer();
  probe.viewport = viewportFor(still.bounds, [width, given]);
  // In a video the legend stays the same, or the plane would change its size.
  const inView = size || scene.isSurface ? {} : marksInView(probe, scene, sheet, marks);
  const entries = [
    ...(isOneLine ? [{ kind: /** @type {const} */ ("line"), ...line }] : []),
    ...keyEntries(scene, marks),
  ].filter(({ kind }) => inView[kind] !== false);
  const used = new Set([...data.targets, ...(data.test?.targets ?? [])]);
  /** @type {Item[]} */
  const items = [...data.classes.entries()]
    .filter(([, label]) => used.has(label))
    .slice(0, MAX_CLASSES)
    .map(([position, label]) => ({
      label: `class ${labelOf(data, label)}`,
      paint: (pixel) => paintMarker(layer, pixel, { position, isTest: false }, 6),
    }));
  for (const entry of entries)
    items.push({ label: entry.label, paint: (pixel) => paintSwatch(layer, entry, pixel) });

  const legend = legendOf(layer, items, width);
  const height = size ? given - legend.height - PADDING : given;
  const whole = { left: 0, top: 0, width, height: PADDING + height + legend.height, x: [0, 1], y: [0, 1] };
  layer.align(whole, 2);
  layer.polygon(rectangle([0, width], [0, whole.height]), paper);
  layer.within({ ...whole, top: PADDING, height }, scene.isSurface, () => {
    if (scene.isSurface)
      return paintSurface(layer, scene, weights, marks, surface?.camera.angles.goal ?? HOME);
    const viewport = viewportFor(still.bounds, [width, height]);
    layer.within(viewport, true, () => paint(layer, scene, { sheet }, marks));
    paintStill(layer, still, viewport);
  });
  legend.paintAt(PADDING + height);
  return layer;
}

/**
 * @param {number[]} [size] Its width and height; the canvas has twice as many dots each way.
 * @returns {HTMLCanvasElement} The step on screen, whichever tab is open.
 */
export const planeCanvas = (size) => paintFigure(new Layer(), size).canvas;

/** @returns {Promise<Blob>} A PNG. */
export const planePicture = () =>
  new Promise((resolve) => planeCanvas().toBlob((blob) => resolve(/** @type {Blob} */ (blob)), "image/png"));

export const planeSvg = () => new Blob([String(paintFigure(new Sketch()))], { type: "image/svg+xml" });
