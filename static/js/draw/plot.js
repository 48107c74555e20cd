/** The one module that calls Plotly. */

import { channels, palette } from "./theme.js";

/**
 * Where a plot's axes lie in its element, in CSS pixels, and the values at their ends.
 * @typedef {{left: number, top: number, width: number, height: number, x: number[], y: number[]}} Viewport
 */

const script = /** @type {HTMLScriptElement} */ (document.getElementById("plotly"));
const loaded = () => /** @type {any} */ (window).Plotly;

/** @type {Promise<any>} The page paints and answers before this large script has arrived. */
const plotly = new Promise((resolve) => {
  if (loaded()) resolve(loaded());
  else script.addEventListener("load", () => resolve(loaded()));
});

/** @type {WeakMap<HTMLElement, object[]>} Of the calls that waited for Plotly, only the last needs drawing. */
const latest = new WeakMap();

/** Lets the plots that are already waiting reach the screen first. */
export async function afterOtherPlots() {
  await plotly;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

// showSendToCloud would offer to upload the user's data.
const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false };

/**
 * Plotly reads tags in labels. Pass every name of the user's through here.
 * @param {string} text
 */
export const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @param {Record<string, unknown>} [overrides] An axis in the theme's colours. */
export function axis(overrides) {
  const { muted } = palette();
  // Translucent, since a canvas with the boundary may lie underneath.
  const [gridcolor, zerolinecolor] = [0.13, 0.42].map((alpha) => `rgba(${channels(muted)},${alpha})`);
  return { gridcolor, zerolinecolor, zerolinewidth: 1.25, color: muted, ticklabelstandoff: 3, ...overrides };
}

/**
 * Draws or updates a plot at the size of its element. False if it is hidden, or a later call took over.
 * @param {HTMLElement} element
 * @param {object[]} traces
 * @param {object} layout
 * @param {object} [config]
 */
export async function draw(element, traces, layout, config) {
  latest.set(element, traces);
  const Plotly = await plotly;
  if (latest.get(element) !== traces || !element.clientWidth || !element.clientHeight) return false;
  const { font, muted, surface, ink, line } = palette();
  const base = {
    width: element.clientWidth,
    height: element.clientHeight,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: font, size: 12, color: muted },
    hoverlabel: { bgcolor: surface, bordercolor: line, font: { family: font, color: ink } },
    showlegend: false,
  };
  await Plotly.react(element, traces, { ...base, ...layout }, { ...CONFIG, ...config });
  return true;
}

/**
 * @param {HTMLElement} element
 * @param {object} update
 * @param {number[]} traces
 */
export const restyle = async (element, update, traces) => (await plotly).restyle(element, update, traces);

/** @param {HTMLElement} element Frees its WebGL context too. */
export const purge = async (element) => (await plotly).purge(element);

/**
 * @param {HTMLElement} element
 * @param {number} scale
 * @returns {Promise<string>} A data address of a PNG.
 */
export const toImage = async (element, scale) =>
  (await plotly).toImage(element, { format: "png", width: null, height: null, scale });

/**
 * @param {HTMLElement} element One that has been drawn.
 * @param {string} event
 * @param {(detail: any) => void} listener
 */
export function listen(element, event, listener) {
  /** @type {any} */ (element).on(event, listener);
}

/**
 * @param {HTMLElement} element One that has been drawn, with flat axes.
 * @returns {Viewport}
 */
export function viewportOf(element) {
  const { xaxis, yaxis } = /** @type {any} */ (element)._fullLayout;
  const box = { left: xaxis._offset, top: yaxis._offset, width: xaxis._length, height: yaxis._length };
  return { ...box, x: [...xaxis.range], y: [...yaxis.range] };
}
