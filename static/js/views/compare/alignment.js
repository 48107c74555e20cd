/**
 * Two runs are level when they have seen equally many patterns. So one step of a batch rule stands beside
 * a whole epoch of an online one, and both have had the same evidence.
 */

/** @import {RunInfo} from "../../base/types.js" */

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
 * @param {RunInfo} left
 * @param {RunInfo} right
 */
export function describeAlignment(left, right) {
  const sizes = [left, right].map(batchRows);
  if (sizes[0] === sizes[1]) return "Both runs take their steps together.";
  return `Both have seen equally many patterns: a step takes ${sizes[0]} on the left and ${sizes[1]} on the right.`;
}
