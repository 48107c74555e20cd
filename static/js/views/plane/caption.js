/** The line under the plane: what to do or what is odd, and a key to the marks. */

import { byId, fill, h, marker, setText } from "../../base/dom.js";
import { inputName, number, whole } from "../../base/format.js";
import { outlinesOf } from "../../draw/plane-paint.js";
import { isFlat } from "../../draw/slice.js";
import { isTooNarrow } from "../../draw/ticks.js";
import { labelOf } from "../../play/convention.js";
import { isClickable, isRegression, isSample } from "../../play/points.js";
import { setView, state } from "../../play/state.js";
import { keyEntries } from "./key.js";

/**
 * @import {Plane} from "../../draw/plane.js"
 * @import {Marks} from "../../draw/plane-paint.js"
 * @import {Scene} from "../../draw/scene.js"
 */

const TOOL_HINTS = {
  add: `${matchMedia("(pointer: coarse)").matches ? "Tap" : "Click"} to add a point, or drag one.`,
  relabel: "Click a point to change its class.",
  erase: "Click a point to remove it.",
  pan: "Drag to pan, and scroll to zoom.",
};
const LISTED_HELD = 3;

/** @param {Scene} scene */
function aboutSlice({ data, axes, held }) {
  const others = [...data.input_names.keys()].filter((k) => !axes.includes(k));
  if (others.length === 0) return "";
  const values = others.map((k) => `${inputName(data.input_names[k])} = ${number(held[k], 3)}`);
  return others.length > LISTED_HELD
    ? `A slice, with the other ${others.length} inputs held at their means.`
    : `A slice, with the rest held at their means: ${values.join(", ")}.`;
}

/**
 * @param {Plane} plane
 * @param {Scene} scene
 */
function hint(plane, scene) {
  const { data } = scene;
  const sample = isSample(data)
    ? `Drawing ${whole(data.inputs.length)} of ${whole(data.rows)} rows; all of them train. `
    : "";
  if (scene.isSurface) return `${sample}${aboutSlice(scene)} Drag to turn the picture.`;
  if (data.rows === 0) return "The plane is empty. Click or tap it to add a point.";
  if (!isRegression(data) && data.targets.every((label) => label === data.targets[0]) && isClickable(data)) {
    return "There is only one class so far. Choose the other above, and add its points.";
  }
  const slice = aboutSlice(scene);
  const { sheet, layer } = plane;
  const spreads = scene.extents.filter(([low, high]) => low < high);
  if (spreads.length && spreads.every(isTooNarrow))
    return "The points differ by too little to be drawn apart. Multiply the inputs by a large number.";
  const action = (isClickable(data) && !state.lock) || state.tool === "pan" ? TOOL_HINTS[state.tool] : "";
  const hasOneLine = sheet?.first.length === 1 && !sheet.later.length;
  const isUnset = !isRegression(data) && !state.frame?.state.hyperplanes.some(Boolean);
  if (hasOneLine && !isUnset && layer.viewport.width && !outlinesOf(layer, scene, sheet)[0].length) {
    const why = isFlat(sheet.first[0]) ? "does not depend on these two inputs" : "is outside the view";
    return `${sample}${slice} The ${isRegression(data) ? "line" : "boundary"} ${why}${slice ? "." : ": play on, or pan and zoom out."}`;
  }
  return `${sample}${slice || action}`;
}

/**
 * Whether the view shows every point, and does not crowd them into a speck or a stripe.
 * @param {Plane} plane
 * @param {Scene} scene
 */
function fitsWell({ layer }, scene) {
  const fitted = scene.fit();
  const span = (/** @type {number[]} */ [low, high]) => high - low;
  const looseness = [span(layer.viewport.x) / span(fitted.x), span(layer.viewport.y) / span(fitted.y)];
  const isLoose = scene.points.length > 1 && scene.titles[1] !== "" && Math.max(...looseness) > 12;
  return !isLoose && scene.points.every((point) => layer.contains(layer.toPixel(point)));
}

/** @param {Plane} plane */
export function mountCaption(plane) {
  const fit = byId("fit");
  fit.addEventListener("click", () => setView({ bounds: null }));
  let drawnKey = "";
  /** @type {object | null} */
  let judged = null;

  /**
   * @param {Scene} scene
   * @param {Marks} marks
   */
  return (scene, marks) => {
    const { data } = scene;
    setText(byId("hint"), hint(plane, scene).trim());
    if (plane.still?.scene === scene && plane.layer.viewport !== judged) {
      judged = plane.layer.viewport;
      fit.hidden = state.tool !== "pan" && fitsWell(plane, scene);
    }
    const entries = keyEntries(scene, marks);
    // Without the toolbar's class buttons, the key names the classes.
    const names = isClickable(data) ? [] : data.classes.slice(0, 10).map((label) => labelOf(data, label));
    const key = JSON.stringify([entries, names]);
    if (key === drawnKey) return;
    drawnKey = key;
    fill(
      byId("key"),
      ...names.map((name, position) => h("li", {}, marker(position), name)),
      ...entries.map(({ kind, label, colour }) =>
        h("li", {}, h("span", { class: `swatch ${kind}`, style: colour && `color: ${colour}` }), label),
      ),
    );
  };
}
