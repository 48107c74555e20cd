/** A canvas that lies under a Plotly plot and shares its axes. It draws whatever moves. */

import { h } from "../base/dom.js";

/** @import {Viewport} from "./plot.js" */

export class Layer {
  canvas = h("canvas", { class: "layer", "aria-hidden": "true" });
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
  /** @type {Viewport} */
  viewport = { left: 0, top: 0, width: 0, height: 0, x: [0, 1], y: [0, 1] };

  /** @param {Viewport} viewport Canvas coordinates count from the top left corner of these axes. */
  align(viewport) {
    this.viewport = viewport;
    const { left, top, width, height } = viewport;
    Object.assign(this.canvas.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    const ratio = Math.min(2, devicePixelRatio);
    this.canvas.width = Math.round(width * ratio);
    this.canvas.height = Math.round(height * ratio);
    this.context.scale(ratio, ratio);
    this.context.lineCap = this.context.lineJoin = "round";
  }

  clear() {
    this.context.clearRect(0, 0, this.viewport.width, this.viewport.height);
  }

  /** @param {number[]} point In the units of the axes. */
  toPixel([u, v]) {
    const { x, y, width, height } = this.viewport;
    return [((u - x[0]) / (x[1] - x[0])) * width, ((y[1] - v) / (y[1] - y[0])) * height];
  }

  /** @param {number[]} pixel */
  toPoint([px, py]) {
    const { x, y, width, height } = this.viewport;
    return [x[0] + (px / width) * (x[1] - x[0]), y[1] - (py / height) * (y[1] - y[0])];
  }

  /** @param {{clientX: number, clientY: number}} event */
  pixelOf({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  /** @param {number[]} pixel */
  contains([px, py]) {
    return px >= 0 && py >= 0 && px <= this.viewport.width && py <= this.viewport.height;
  }

  /**
   * @param {number[][][]} lines Each a list of pixels.
   * @param {{colour: string, width: number, alpha?: number, dash?: number[]}} style
   */
  stroke(lines, { colour, width, alpha = 1, dash = [] }) {
    const { context } = this;
    context.beginPath();
    for (const line of lines) {
      for (const [n, [px, py]] of line.entries()) {
        if (n) context.lineTo(px, py);
        else context.moveTo(px, py);
      }
    }
    Object.assign(context, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
    context.setLineDash(dash);
    context.stroke();
    context.setLineDash([]);
    context.globalAlpha = 1;
  }

  /**
   * @param {number[][]} pixels
   * @param {number} radius
   * @param {{colour: string, width?: number, alpha?: number}} style Without a width they are filled.
   */
  circles(pixels, radius, { colour, width, alpha = 1 }) {
    const { context } = this;
    Object.assign(context, {
      strokeStyle: colour,
      fillStyle: colour,
      lineWidth: width ?? 1,
      globalAlpha: alpha,
    });
    // A path each: one path of a thousand overlapping circles is far slower to rasterise.
    for (const [px, py] of pixels) {
      context.beginPath();
      context.arc(px, py, radius, 0, 2 * Math.PI);
      if (width) context.stroke();
      else context.fill();
    }
    context.globalAlpha = 1;
  }

  /**
   * @param {number[]} from
   * @param {number[]} to
   * @param {{colour: string, width: number}} style
   */
  arrow([x0, y0], [x1, y1], style) {
    const angle = Math.atan2(y1 - y0, x1 - x0);
    const size = Math.min(7 + 2 * style.width, Math.hypot(x1 - x0, y1 - y0));
    /** @param {number} turn */
    const back = (turn, length = size) => [
      x1 - length * Math.cos(angle + turn),
      y1 - length * Math.sin(angle + turn),
    ];
    this.stroke([[[x0, y0], back(0, 0.8 * size)]], style);
    const { context } = this;
    context.beginPath();
    for (const [px, py] of [back(0.42), [x1, y1], back(-0.42)]) context.lineTo(px, py);
    context.fillStyle = style.colour;
    context.fill();
  }

  /**
   * @param {string} text
   * @param {number[]} pixel Its centre.
   * @param {{colour: string, halo: string, font: string}} style
   */
  label(text, [px, py], { colour, halo, font }) {
    const { context } = this;
    Object.assign(context, { font, textAlign: "center", textBaseline: "middle" });
    Object.assign(context, { fillStyle: colour, strokeStyle: halo, lineWidth: 4 });
    context.strokeText(text, px, py);
    context.fillText(text, px, py);
  }
}
