/** Handing a file to the browser, for the views and the dialogs alike. Each returns what to tell the user. */

import { boot } from "../base/boot.js";
import { h } from "../base/dom.js";
import { whole } from "../base/format.js";
import { conventionQuery } from "../play/convention.js";
import { state } from "../play/state.js";

/**
 * @import {RunInfo} from "../base/types.js"
 * @import {RemoteRun} from "../play/remote-run.js"
 */

// A line of the steps' file has four columns for each input, and at most this many more.
const OTHER_COLUMNS = 16;

/**
 * @param {string} format
 * @param {number | null} step
 * @param {AbortSignal} [signal]
 */
export const exported = (format, step, signal) =>
  /** @type {RemoteRun} */ (state.run).fetchFile({ format, step, ...conventionQuery() }, signal);

/** @param {{name: string, blob: Blob}} file */
export function save({ name, blob }) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Saved ${name}.`;
}

/**
 * @param {RunInfo} info
 * @param {number} steps
 * @returns {boolean} Whether the steps' file is sure to have room for so many.
 */
export function fileHolds({ settings: { batch_size }, shape }, steps) {
  const { feature_names, hidden = [], units, training_rows } = shape;
  const most = boot.steps_file;
  const columns = 4 * Math.max(feature_names.length, ...hidden) + OTHER_COLUMNS;
  const rows = Math.min(most.batch_rows, batch_size === "all" ? training_rows : batch_size);
  const lines = rows * hidden.reduce((sum, size) => sum + size, units);
  return steps <= most.steps && steps * lines * columns <= most.cells;
}

/**
 * By default the whole run, as the Steps table shows it, wherever the timeline stands.
 * @param {AbortSignal} [signal]
 */
export async function saveSteps(signal, step = Number.MAX_SAFE_INTEGER) {
  const file = await exported("csv", step, signal);
  const [, cut] = /^# (.*)/.exec(await file.blob.slice(0, 500).text()) ?? [];
  return cut ? `${save(file)} ${cut.replace(/\d+/g, (digits) => whole(Number(digits)))}` : save(file);
}
