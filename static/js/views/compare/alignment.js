/**
 * Two runs are level when they have seen equally many patterns. So one step of a batch rule stands beside
 * a whole epoch of an online one, and both have had the same evidence.
 */

import { counted } from "../../base/format.js";

/** @import {Frame, RunInfo} from "../../base/types.js" */

/** @param {RunInfo} info */
const batchRows = ({ settings, shape }) =>
  settings.batch_size === "all" ? shape.training_rows : Math.min(settings.batch_size, shape.training_rows);

/**
 * @param {RunInfo} info
 * @param {number} step
 */
export function patternsSeen(info, step) {
  const { epoch_steps, training_rows } = info.shape;
  return Math.floor(step / epoch_steps) * training_rows + (step % epoch_steps) * batchRows(info);
}

/**
 * The steps completed by then.
 * @param {RunInfo} info
 * @param {number} patterns
 */
export function stepAfter(info, patterns) {
  const { epoch_steps, training_rows } = info.shape;
  return (
    Math.floor(patterns / training_rows) * epoch_steps +
    Math.floor((patterns % training_rows) / batchRows(info))
  );
}

/**
 * @param {RunInfo[]} infos Left and right.
 * @param {Frame[]} frames
 */
export function describeAlignment(infos, frames) {
  const seen = infos.map((info, n) => patternsSeen(info, frames[n].state.step));
  const hasStopped = frames.map(({ state }) => state.status !== "running");
  const [left, right] = frames.map(({ state }) => counted(state.epoch, "epoch"));
  if (hasStopped[0] && hasStopped[1])
    return `The left run stopped after ${left}, and the right one after ${right}.`;
  if (hasStopped[0]) return `The left run stopped after ${left}. Play and Step now move the right one alone.`;
  if (hasStopped[1]) return `The right run stopped after ${right}. The left one goes on alone.`;
  const sizes = infos.map(batchRows);
  if (sizes[0] === sizes[1]) return "Both runs take their steps together.";
  const level =
    seen[0] === seen[1] ? "Both have seen equally many patterns" : "Both get the patterns at one pace";
  return `${level}: a step takes ${sizes[0]} on the left and ${sizes[1]} on the right.`;
}
