/** The files that a run can be saved as. Each function saves one, and returns what to tell the user. */

import { h } from "../base/dom.js";
import { send } from "../client/api.js";
import { state, stretch } from "../play/state.js";
import { withView } from "./experiment.js";
import { planePicture } from "./picture.js";

/** @import {RemoteRun} from "../play/remote-run.js" */

/**
 * @typedef {object} Download
 * @property {string} name
 * @property {string} about
 * @property {(until: number, signal: AbortSignal) => Promise<string>} save `until` ends a script or a table.
 */

/** The id of the run on screen. Asking for the run first brings back a draft that the server has pruned. */
export async function liveRunId() {
  return /** @type {string} */ ((await /** @type {RemoteRun} */ (state.run).get("")).id);
}

/**
 * @param {string} format
 * @param {number | null} step
 * @param {AbortSignal} signal
 */
async function exported(format, step, signal) {
  const response = await send("GET", `/runs/${await liveRunId()}/export`, {
    query: { format, step },
    signal,
  });
  const header = response.headers.get("Content-Disposition") ?? "";
  const [, name] = /filename\*=UTF-8''(.+)/.exec(header) ?? /filename="(.+)"/.exec(header) ?? [];
  return { name: decodeURIComponent(name), blob: await response.blob() };
}

/** @param {{name: string, blob: Blob}} file */
function save({ name, blob }) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `Saved ${name}.`;
}

/** @type {Download["save"]} */
async function saveScript(until, signal) {
  const script = await exported("python", until, signal);
  if (!/^import csv$/m.test(await script.blob.text())) return save(script);
  const points = await exported("points", null, signal);
  save(script);
  save(points);
  return `Saved ${script.name} and ${points.name}, which it reads. Keep them in one folder, under these names.`;
}

/** @type {Download["save"]} */
async function saveExperiment(_, signal) {
  const { name, blob } = await exported("json", state.timeline.step, signal);
  return save({ name, blob: withView(blob, state.view) });
}

async function savePicture() {
  const words = stretch()
    .data.name.slice(0, 50)
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["data"];
  return save({ name: `${words.join("-")}-step-${state.timeline.step}.png`, blob: await planePicture() });
}

/** @type {Download[]} */
export const DOWNLOADS = [
  { name: "Python", about: "A NumPy script that trains from the start", save: saveScript },
  {
    name: "Steps CSV",
    about: "Each step’s arithmetic, as by hand",
    save: async (until, signal) => save(await exported("csv", until, signal)),
  },
  {
    name: "Points CSV",
    about: "The data, for a spreadsheet",
    save: async (_, signal) => save(await exported("points", null, signal)),
  },
  { name: "JSON", about: "The whole experiment, to open here again", save: saveExperiment },
  { name: "PNG", about: "A picture of the plane", save: savePicture },
];
