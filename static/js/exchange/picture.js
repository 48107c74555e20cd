/** A PNG of the plane, or of the fitted surface where that takes the plane's place. */

import { byId, h } from "../base/dom.js";
import { Plane } from "../draw/plane.js";
import { purge, toImage } from "../draw/plot.js";
import { Scene } from "../draw/scene.js";
import { palette } from "../draw/theme.js";
import { isRegression } from "../play/points.js";
import { state, stretch } from "../play/state.js";
import { marksOnScreen } from "../views/plane/marks.js";
import { drawSurface } from "../views/plane/surface.js";
import { plane } from "../views/plane/view.js";

/** @param {HTMLElement} element */
async function surfacePicture(element) {
  const image = new Image();
  image.src = await toImage(element, 2);
  await image.decode();
  const canvas = h("canvas", { width: image.width, height: image.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = palette().surface;
  context.fillRect(0, 0, image.width, image.height);
  context.drawImage(image, 0, 0);
  return canvas;
}

/**
 * Behind another tab the plane is not kept up to date, so it is drawn afresh, out of sight.
 * @param {boolean} isSurface
 */
async function unseenPicture(isSurface) {
  const { data, settings, carried } = stretch();
  const { axes, bounds, notation } = state.view;
  const scene = new Scene(data, settings, axes);
  const plot = h("div", { class: "plot" });
  const frame = h("div", { class: "plane-frame unseen", "aria-hidden": "true" }, plot);
  document.body.append(frame);
  try {
    if (isSurface) {
      await drawSurface(plot, scene);
      return await surfacePicture(plot);
    }
    const copy = new Plane(frame, plot);
    const drawn = copy.setStill({
      scene,
      bounds: bounds ?? scene.fit(),
      notation,
      testRows: state.run?.testRows,
    });
    copy.show(state.frame?.state.discriminants ?? carried ?? [], marksOnScreen());
    await drawn;
    return await copy.picture();
  } finally {
    await purge(plot);
    frame.remove();
  }
}

/** @returns {Promise<Blob>} */
export async function planePicture() {
  const { data } = stretch();
  const isSurface = isRegression(data) && data.input_names.length > 1;
  const shown = isSurface ? byId("surface") : plane.plot;
  const isDrawn = shown.checkVisibility() && shown.querySelector(".main-svg");
  const canvas = await (!isDrawn
    ? unseenPicture(isSurface)
    : isSurface
      ? surfacePicture(shown)
      : plane.picture());
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob)), "image/png"));
}
