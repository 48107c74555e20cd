/** A regression on two inputs or more: the points and the fitted surface, in three dimensions. */

import { byId, throttled } from "../../base/dom.js";
import { inputName } from "../../base/format.js";
import { axis, draw, plain } from "../../draw/plot.js";
import { valueAt } from "../../draw/slice.js";
import { classColour, palette } from "../../draw/theme.js";
import { state } from "../../play/state.js";

/**
 * @import {Scene} from "../../draw/scene.js"
 */

const GRID = 11;
// Redrawing WebGL at every frame would starve the rest of the page.
const REDRAW_MS = 200;

/** @param {number[]} values */
function span(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = 0.1 * (high - low || 1);
  return [low - room, high + room];
}

/**
 * @param {HTMLElement} element
 * @param {Scene} scene
 */
export function drawSurface(element, scene) {
  const { data, points, titles } = scene;
  const { good, wrong, accent } = palette();
  const [x, y] = [0, 1].map((k) => points.map((point) => point[k]));
  const z = data.targets.map(Number);
  const ranges = [x, y, z].map(span);
  const [us, vs] = ranges.map(([low, high]) =>
    Array.from({ length: GRID }, (_, n) => low + ((high - low) * n) / (GRID - 1)),
  );
  /**
   * @param {number[][][]} lines Each a list of (x, y, z).
   * @param {string} name
   * @param {object} line
   */
  const wires = (lines, name, line) => {
    const [x, y, z] = [0, 1, 2].map((k) =>
      lines.flatMap((corners) => [...corners.map((corner) => corner[k]), null]),
    );
    return { type: "scatter3d", mode: "lines", name, x, y, z, line, hoverinfo: "skip" };
  };
  const isTest = (/** @type {number} */ place) => state.run?.testRows.has(data.row_numbers?.[place] ?? place);
  const symbol = z.map((_, place) => (isTest(place) ? "circle-open" : "circle"));
  /** @type {object[]} */
  const traces = [
    {
      type: "scatter3d",
      mode: "markers",
      showlegend: false,
      name: "",
      x,
      y,
      z,
      marker: { size: 3.5, symbol, color: classColour(1) },
    },
  ];
  const [now, best] = [state.frame?.state, state.run?.leastSquares].map(
    (fit) => fit && scene.slice(fit.discriminants[0]),
  );
  if (now) {
    const heights = vs.map((v) => us.map((u) => valueAt(now, u, v)));
    const colorscale = [
      [0, accent],
      [1, accent],
    ];
    traces.push({
      type: "surface",
      x: us,
      y: vs,
      z: heights,
      colorscale,
      opacity: 0.45,
      showscale: false,
      hoverinfo: "skip",
    });
    const residuals = points.map(([u, v], n) => [
      [u, v, z[n]],
      [u, v, valueAt(now, u, v)],
    ]);
    traces.push(wires(residuals.slice(0, 300), "residual", { color: wrong, width: 2 }));
  }
  if (best) {
    const ends = (/** @type {number[]} */ values) => [values[0], values[GRID - 1]];
    const rim = [
      ...ends(vs).map((v) => us.map((u) => [u, v, valueAt(best, u, v)])),
      ...ends(us).map((u) => vs.map((v) => [u, v, valueAt(best, u, v)])),
    ];
    traces.push(wires(rim, "least squares", { color: good, width: 4, dash: "dash" }));
  }
  const [xaxis, yaxis, zaxis] = [...titles, data.target_name].map((title, k) =>
    axis({
      title: { text: plain(inputName(title)) },
      range: ranges[k],
      showspikes: false,
      gridcolor: palette().line,
    }),
  );
  const camera = { eye: { x: -1.25, y: -1.5, z: 0.6 }, center: { x: 0, y: 0, z: -0.12 } };
  return draw(element, traces, {
    margin: { l: 0, r: 0, t: 0, b: 0 },
    uirevision: "camera",
    showlegend: true,
    legend: { x: 0, y: 1 },
    scene: { xaxis, yaxis, zaxis, camera, aspectmode: "manual", aspectratio: { x: 1.1, y: 1.1, z: 0.85 } },
  });
}

/** @returns {(scene: Scene | null) => void} Shows a scene, or with null hides the surface. */
export function mountSurface() {
  const element = byId("surface");
  /** @type {Scene | null} */
  let shown = null;
  let isTurning = false;
  const redraw = throttled(REDRAW_MS, () => shown && !isTurning && drawSurface(element, shown));
  new ResizeObserver(() => redraw()).observe(element);
  // A redraw in mid-drag would snap the camera back.
  element.addEventListener("pointerdown", () => {
    isTurning = true;
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      if (isTurning) setTimeout(redraw, 50);
      isTurning = false;
    });
  }
  return (scene) => {
    shown = scene;
    element.hidden = !scene;
    if (scene) redraw();
  };
}
