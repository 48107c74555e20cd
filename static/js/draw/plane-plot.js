/** The still part of a plane, drawn by Plotly: axes, points and hover. */

import { className, inputName, number } from "../base/format.js";
import { axis, draw, plain } from "./plot.js";
import { classColour, classShape, palette } from "./theme.js";

/**
 * @import {Bounds} from "../base/types.js"
 * @import {Scene} from "./scene.js"
 * @typedef {object} Still
 * @property {Scene} scene
 * @property {Bounds} bounds
 * @property {"01" | "pm"} notation
 * @property {Set<number>} [testRows] Drawn hollow.
 * @property {number} [lifted] The place of a point that is being dragged, and so is left out.
 * @property {boolean} [pannable]
 */

/** @type {Record<string, number>} So that all shapes look equally large. */
const SHAPE_SCALES = { diamond: 0.92, square: 0.9, "triangle-up": 1.15, "triangle-down": 1.15 };

/** @param {number} count */
export const markerSize = (count) => (count <= 12 ? 16 : count <= 80 ? 13 : count <= 400 ? 9 : 6);

/** @param {Still} still */
function traces({ scene: { data, points }, notation, testRows, lifted }) {
  const size = markerSize(points.length);
  const positions = new Map(data.classes.map((label, position) => [label, position]));
  /** @type {Map<number, number[]>} Places, by twice the class's position, plus 1 for test rows. */
  const groups = new Map();
  for (const place of points.keys()) {
    const row = data.row_numbers?.[place] ?? place;
    const key = 2 * (positions.get(data.targets[place]) ?? 1) + Number(testRows?.has(row) ?? false);
    if (!groups.has(key)) groups.set(key, []);
    if (place !== lifted) groups.get(key)?.push(place);
  }
  return [...groups].map(([key, places]) => {
    const [position, isTest] = [key >> 1, key % 2 === 1];
    const name = data.classes.length ? plain(className(data, data.classes[position], notation)) : "";
    const suffix = (name && `, class ${name}`) + (isTest ? ", test" : "");
    return {
      type: "scatter",
      mode: "markers",
      name,
      x: places.map((place) => points[place][0]),
      y: places.map((place) => points[place][1]),
      text: places.map(
        (place) =>
          `Row ${data.row_numbers?.[place] ?? place}: (${points[place].map((v) => number(v, 6)).join(", ")})${suffix}`,
      ),
      hoverinfo: "text",
      marker: {
        size: size * (name ? (SHAPE_SCALES[classShape(position)] ?? 1) : 1),
        color: classColour(position),
        symbol: (name ? classShape(position) : "circle") + (isTest ? "-open" : ""),
        line: { width: isTest ? 2 : size > 6 ? 1.25 : 0, color: isTest ? undefined : palette().surface },
      },
    };
  });
}

/**
 * @param {HTMLElement} element
 * @param {Still} still
 */
export function drawStill(element, still) {
  const { scene, bounds, pannable = false } = still;
  const { ink } = palette();
  const corner = { xref: "paper", yref: "paper", showarrow: false, font: { size: 15, color: ink } };
  const [across, up] = scene.titles.map((title) => plain(inputName(title)));
  const ticks = { fixedrange: !pannable, automargin: false, exponentformat: "e" };
  const longest = Math.max(...bounds.y.map((end) => number(end, 2).length));
  const layout = {
    margin: { l: 6 + 7 * Math.max(4, longest), r: 8, t: 2, b: 22 },
    dragmode: pannable ? "pan" : false,
    hovermode: "closest",
    xaxis: axis({ ...ticks, range: [...bounds.x] }),
    yaxis: axis({ ...ticks, range: [...bounds.y], showticklabels: up !== "", showgrid: up !== "" }),
    annotations: [
      { ...corner, text: across, x: 1, y: 0, xanchor: "right", yanchor: "bottom", xshift: -4 },
      { ...corner, text: up, x: 0, y: 1, xanchor: "left", yanchor: "top", xshift: 4 },
    ].filter(({ text }) => text),
  };
  if (bounds.square) {
    const { l, r, t, b } = layout.margin;
    const room = [element.clientWidth - l - r, element.clientHeight - t - b];
    const ranges = [bounds.x, bounds.y];
    const perPixel = Math.max(...ranges.map(([low, high], k) => (high - low) / room[k]));
    const [x, y] = ranges.map(([low, high], k) =>
      [-1, 1].map((side) => (low + high + side * perPixel * room[k]) / 2),
    );
    const dtick = roundStep(70 * perPixel);
    Object.assign(layout.xaxis, { range: x, dtick });
    Object.assign(layout.yaxis, { range: y, dtick, ...(pannable && { scaleanchor: "x" }) });
  }
  return draw(element, traces(still), layout, { scrollZoom: pannable });
}

/**
 * The nearest of 1, 2 or 5 times a power of ten.
 * @param {number} size
 */
export function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * (size < 1.9 * power ? 1 : size < 3.5 * power ? 2 : size < 7.5 * power ? 5 : 10);
}
