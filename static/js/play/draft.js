/** Asking the server for a run: the one request that an edit costs. */

import { isNotFound, request } from "../client/api.js";
import { startFrom } from "./carrying.js";
import { requestedOf } from "./settings.js";

/** @import {Data, Opening, Segment} from "../base/types.js" */

/** @type {Opening["run"]["formulas"]} The last that arrived. Most edits leave them as they are. */
let latest;

/** @param {Data} data As POST /datasets takes it. */
export function tableOf({ name, task, inputs, targets, classes, input_names, target_name, notes, coding }) {
  return { name, task, inputs, targets, classes, input_names, target_name, notes, coding };
}

/**
 * @param {string} field
 * @param {Data | undefined} data
 */
function fieldOf(field, data) {
  if (!data) return {};
  return data.id ? { [`${field}_id`]: data.id } : { [field]: tableOf(data) };
}

/**
 * @param {Segment} segment
 * @param {{keep: boolean, start?: number, steps?: number, max_rows?: number}} options Without `keep`, the
 *   server stores nothing.
 * @param {AbortSignal} signal
 * @returns {Promise<Opening>}
 */
export async function openRun(segment, options, signal) {
  const { data, carried } = segment;
  const { settings, ...rule } = requestedOf(segment);
  const known = latest;
  const post = () =>
    request("POST", "/runs/open", {
      signal,
      body: {
        ...fieldOf("dataset", data),
        ...fieldOf("test_dataset", data.test),
        ...rule,
        settings: { ...settings, ...startFrom(segment) },
        start_in_data_units: Boolean(carried),
        known_formulas: known?.key,
        ...options,
      },
    });
  /** @type {Opening} */
  const opening = await post().catch(async (error) => {
    if (!isNotFound(error)) throw error;
    await (await import("./large-data.js")).sendAgain(data);
    return post();
  });
  const { run } = opening;
  if (known && known.key === run.formulas?.key) run.formulas = { ...known, given: run.formulas.given };
  latest = run.formulas;
  return opening;
}
