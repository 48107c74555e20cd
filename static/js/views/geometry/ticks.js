/** What is written along an axis: round values, and the index of its name. */

import { inputName } from "../../base/format.js";
import { roundStep } from "../../draw/plane-plot.js";

/**
 * @param {number[]} range
 * @param {number} spacing Roughly how far apart they should be.
 */
export function ticks([low, high], spacing) {
  const step = roundStep(spacing);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  return Array.from({ length: count < 200 ? count : 0 }, (_, n) => (first + n) * step);
}

/** @param {number} index */
export const subscript = (index) => inputName(`x${index}`).slice(1);
