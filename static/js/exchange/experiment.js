/** The JSON file of a whole experiment. The server writes and reads all of it but the view. */

import { request } from "../client/api.js";
import { adoptRun } from "../play/loading.js";

/** @import {View} from "../base/types.js" */

/** @param {File} file */
export const isExperiment = async (file) =>
  /^\s*\{.*"format_version"/s.test(await file.slice(0, 100_000).text());

/**
 * Puts the view in as the first member, without parsing what may be a hundred megabytes.
 * @param {Blob} exported
 * @param {View} view
 */
export const withView = (exported, view) =>
  new Blob([`{\n  "view": ${JSON.stringify(view)},`, exported.slice(1)], { type: exported.type });

/**
 * @param {File} file
 * @param {AbortSignal} signal
 */
export async function importExperiment(file, signal) {
  const text = await file.text();
  let view;
  try {
    view = JSON.parse(text)?.view;
  } catch {
    throw new Error("It is not complete JSON. Export it again, or choose a table.");
  }
  const run = await request("POST", "/runs/import", {
    query: { draft: true },
    body: new Blob([text]),
    signal,
  });
  await adoptRun(run, view ?? {});
}
