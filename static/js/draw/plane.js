/** A plane: a Plotly plot over a canvas, with a boundary that glides from one set of weights to the next. */

import { h, prefersStillness } from "../base/dom.js";
import { Layer } from "./layer.js";
import { paint } from "./plane-paint.js";
import { drawStill } from "./plane-plot.js";
import { listen, toImage, viewportOf } from "./plot.js";
import { between } from "./slice.js";
import { palette } from "./theme.js";

/**
 * @import {Discriminant} from "../base/types.js"
 * @import {Marks} from "./plane-paint.js"
 * @import {Still} from "./plane-plot.js"
 * @import {Slice} from "./slice.js"
 */

const LONGEST_GLIDE_MS = 450;
const FADE_MS = 1400;
const FIRST_FADE = 0.5;
// Once at rest, the boundary before the last update stays faintly, for a class to compare.
const LAST_FADE = 0.16;

export class Plane {
  layer = new Layer();
  /** @type {Still | null} What Plotly has drawn. */
  still = null;
  /** @type {Slice[]} */
  units = [];
  /** @type {(x: number[], y: number[]) => void} */
  onPan = () => {};
  onDrawn = () => {};

  /** @type {Still | null} */
  #wanted = null;
  /** @type {Discriminant[]} */
  #discriminants = [];
  /** @type {Slice[]} */
  #before = [];
  /** @type {Marks} */
  #marks = {};
  #movedAt = Number.NEGATIVE_INFINITY;
  #glideMs = 0;
  #scheduled = false;

  /**
   * @param {HTMLElement} frame An element of class `plane-frame`, whose size the plane takes.
   * @param {HTMLElement} [plot] An element in it for Plotly, if it has one already.
   */
  constructor(frame, plot = frame.appendChild(h("div", { class: "plot" }))) {
    this.frame = frame;
    this.plot = plot;
    frame.prepend(this.layer.canvas);
    let size = `${frame.clientWidth} ${frame.clientHeight}`;
    new ResizeObserver(() => {
      const before = size;
      size = `${frame.clientWidth} ${frame.clientHeight}`;
      if (size !== before && this.#wanted) this.setStill(this.#wanted);
    }).observe(frame);
  }

  /** @param {Still} still Costly with many points: call it for edits, never for frames. */
  async setStill(still) {
    if (still.scene !== this.#wanted?.scene) {
      this.units = this.#before = [];
      this.#discriminants = [];
    }
    this.#wanted = still;
    if (!(await drawStill(this.plot, still)) || still !== this.#wanted) return;
    if (!this.still) this.#followPanning();
    this.still = still;
    this.layer.align(viewportOf(this.plot));
    this.#paint();
    this.onDrawn();
  }

  #followPanning() {
    listen(this.plot, "plotly_relayouting", (moved) => {
      const { viewport } = this.layer;
      /** @param {"x" | "y"} name */
      const range = (name) => viewport[name].map((end, n) => moved[`${name}axis.range[${n}]`] ?? end);
      this.layer.viewport = { ...viewport, x: range("x"), y: range("y") };
      this.#schedule();
    });
    listen(this.plot, "plotly_relayout", () => {
      const { x, y } = viewportOf(this.plot);
      this.onPan(x, y);
    });
  }

  /**
   * @param {Discriminant[]} discriminants One a unit; none draws the points alone.
   * @param {Marks} marks
   * @param {number} [seconds] How long these will stay. Without it, the boundary jumps and leaves no trace.
   */
  show(discriminants, marks, seconds = 0) {
    const scene = this.#wanted?.scene;
    if (scene && discriminants !== this.#discriminants) {
      const isDrawable = (/** @type {Slice} */ s) => Object.values(s).every(Number.isFinite);
      const sliced = discriminants.map((unit) => scene.slice(unit));
      const units = sliced.every(isDrawable) ? sliced : [];
      if (JSON.stringify(units) !== JSON.stringify(this.units)) {
        this.#before = seconds && units.length === this.units.length ? this.units : [];
        this.#movedAt = performance.now();
        this.#glideMs = prefersStillness() || seconds < 0.04 ? 0 : Math.min(LONGEST_GLIDE_MS, 1000 * seconds);
      }
      this.units = units;
      this.#discriminants = discriminants;
    }
    this.#marks = marks;
    this.#schedule();
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => {
      this.#scheduled = false;
      this.#paint();
    });
  }

  #paint() {
    if (!this.still || this.still.scene !== this.#wanted?.scene) return;
    const age = this.#before.length && !prefersStillness() ? performance.now() - this.#movedAt : FADE_MS;
    const share = age < this.#glideMs ? age / this.#glideMs : 1;
    const eased = this.#glideMs < 200 ? share : share * share * (3 - 2 * share);
    const units = share < 1 ? this.units.map((unit, j) => between(this.#before[j], unit, eased)) : this.units;
    const fade = LAST_FADE + (FIRST_FADE - LAST_FADE) * Math.max(0, 1 - age / FADE_MS);
    paint(this.layer, this.still.scene, { units, before: this.#before, fade }, this.#marks);
    if (age < FADE_MS && this.frame.checkVisibility()) this.#schedule();
  }

  /** @returns {Promise<HTMLCanvasElement>} Both layers as they are on screen, at twice the size. */
  async picture() {
    const plot = new Image();
    plot.src = await toImage(this.plot, 2);
    await plot.decode();
    const canvas = h("canvas", { width: plot.width, height: plot.height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const { left, top, width, height } = this.layer.viewport;
    context.fillStyle = palette().surface;
    context.fillRect(0, 0, plot.width, plot.height);
    context.drawImage(this.layer.canvas, 2 * left, 2 * top, 2 * width, 2 * height);
    context.drawImage(plot, 0, 0);
    return canvas;
  }
}
