/** The line under the plane: what to do or what is odd, and a key to the marks. */

import { byId, fill, h, marker, setText } from "../../base/dom.js";
import { className, inputName, number, whole } from "../../base/format.js";
import { linesOf } from "../../draw/plane-paint.js";
import { isFlat } from "../../draw/slice.js";
import { isClickable, isRegression, isSample } from "../../play/points.js";
import { setView, state } from "../../play/state.js";

/**
 * @import {Plane} from "../../draw/plane.js"
 * @import {Marks} from "../../draw/plane-paint.js"
 * @import {Scene} from "../../draw/scene.js"
 */

const TOOL_HINTS = {
  add: "Click or tap to add a point; drag one to move it.",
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
 * @param {boolean} isSurface
 */
function hint(plane, scene, isSurface) {
  const { data } = scene;
  const sample = isSample(data)
    ? `Drawing ${whole(data.inputs.length)} of ${whole(data.rows)} rows; all of them train. `
    : "";
  if (isSurface) return `${sample}${aboutSlice(scene)} Drag to turn the picture.`;
  if (data.rows === 0) return "The plane is empty. Click or tap it to add a point.";
  if (!isRegression(data) && data.targets.every((label) => label === data.targets[0]) && isClickable(data)) {
    return "There is only one class so far. Choose the other above, and add its points.";
  }
  const slice = aboutSlice(scene);
  const { units, layer } = plane;
  const action = isClickable(data) || state.tool === "pan" ? TOOL_HINTS[state.tool] : "";
  if (state.frame?.state.hyperplanes.every((hyperplane) => !hyperplane) && !isRegression(data)) {
    return `${sample}${slice || action} With w\u00a0=\u00a00 there is no line yet.`;
  }
  const isHidden =
    plane.still?.scene === scene && units.length === 1 && !linesOf(layer, scene, units[0]).length;
  if (isHidden) {
    const why = isFlat(units[0]) ? "does not depend on these two inputs" : "is outside the view";
    return `${sample}${slice} The ${isRegression(data) ? "line" : "boundary"} ${why}${slice ? "." : ": play on, or pan and zoom out."}`;
  }
  return `${sample}${slice || action}`;
}

/**
 * @param {Scene} scene
 * @param {Marks | null} marks
 * @returns {[string, string, string?][]} A swatch's kind, its label and perhaps its colour.
 */
function keyEntries({ isCurve, isFeatureSpace }, marks) {
  /** @type {[string, string, string?][]} */
  const entries = [];
  if (marks) entries.push(isCurve ? ["residual", "residual"] : ["wrong", "misclassified"]);
  if (marks && state.run?.info?.shape.epoch_steps !== 1) entries.push(["shown", "this step"]);
  if (marks?.witness)
    entries.push(["witness", `witness${marks.witnessFor ? ` for ${marks.witnessFor}` : ""}`]);
  if (marks?.witness?.crossing && isFeatureSpace) entries.push(["spot", "shared spot"]);
  if (state.run?.testRows.size) entries.push(["test", "test"]);
  for (const { label, colour } of marks?.guides?.slice(-2) ?? []) {
    if (entries.at(-1)?.[1] !== label) entries.push(["guide", label, colour]);
  }
  if (marks?.firing && (state.run?.info?.shape.units ?? 1) > 1)
    entries.push(["several", "several fire (blank: none)"]);
  return entries;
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
  /** @type {Plane["still"]} */
  let judged = null;

  /**
   * @param {Scene} scene
   * @param {Marks | null} marks Null while the surface is shown in place of the plane.
   */
  return (scene, marks) => {
    const { data } = scene;
    setText(byId("hint"), hint(plane, scene, !marks).trim());
    if (plane.still?.scene === scene && plane.still !== judged) {
      judged = plane.still;
      fit.hidden = state.tool !== "pan" && fitsWell(plane, scene);
    }
    const entries = keyEntries(scene, marks);
    // Without the toolbar's class buttons, the key names the classes.
    const names = isClickable(data)
      ? []
      : data.classes.slice(0, 10).map((label) => className(data, label, state.view.notation));
    const key = JSON.stringify([entries, names]);
    if (key === drawnKey) return;
    drawnKey = key;
    fill(
      byId("key"),
      ...names.map((name, position) => h("li", {}, marker(position), name)),
      ...entries.map(([kind, label, colour]) =>
        h("li", {}, h("span", { class: `swatch ${kind}`, style: colour && `color: ${colour}` }), label),
      ),
    );
  };
}
