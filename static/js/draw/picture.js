/** A vector of pixels, or of the weights on them, as a small square picture. */

import { channels, classColour, palette } from "./theme.js";

/**
 * Negative values take the first class's colour and positive ones the second's; an image is plain ink.
 * @param {HTMLCanvasElement} canvas Sized by CSS.
 * @param {number[]} values Row by row.
 * @param {"weights" | "image"} kind
 */
export function paintPicture(canvas, values, kind) {
  const side = Math.round(Math.sqrt(values.length));
  if (canvas.width !== side) canvas.width = canvas.height = side;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const image = context.createImageData(side, side);
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  const [negative, positive] = [classColour(0), kind === "image" ? palette().ink : classColour(1)].map(
    channels,
  );
  for (const [n, value] of values.entries()) {
    image.data.set([...(value < 0 ? negative : positive), (255 * Math.abs(value)) / largest], 4 * n);
  }
  context.putImageData(image, 0, 0);
}
