/** What the caption of weight space says. */

import { number, whole } from "../../format.js";
import { isSample } from "../../points.js";
import { MAX_LINES } from "./constraints.js";

/**
 * @import {Sight} from "../geometry/sight.js"
 * @import {Constraints} from "./constraints.js"
 * @import {Terrain} from "./terrain.js"
 */

/**
 * @param {Sight} sight
 * @param {Constraints} constraints
 */
export function aboutConstraints({ run, unit }, { all, region, isOutOfView }) {
  const missing = isOutOfView
    ? "The solutions are out of view: zoom out."
    : run.verdicts?.[unit].separable === false
      ? "No weights are on the right side of them all."
      : "This slice holds no solution.";
  return [
    "Each pattern is a line, with a right and a wrong side.",
    region.length === 0 && missing,
    all.length > MAX_LINES && "Only some lines are drawn.",
    isSample(run.stretch.data) && `The region is that of ${whole(all.length)} sampled rows.`,
  ];
}

/**
 * @param {Sight} sight
 * @param {Terrain} terrain
 * @param {boolean} isWhole Whether the slice is all of weight space.
 */
export function aboutTerrain({ info: { shape } }, { surface, lowest, highest }, isWhole) {
  const name = shape.units > 1 ? "This unit’s part of the error E" : "The error E";
  const sample = surface.rows < shape.training_rows ? `, estimated from ${whole(surface.rows)} rows,` : "";
  return [
    `${name}${sample} runs from ${number(lowest, 2)} to ${number(highest, 3)} here.`,
    !isWhole && "The path is projected onto the slice.",
  ];
}
