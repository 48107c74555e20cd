/** The files that a run can be saved as. Each function saves one, and returns what to tell the user. */

import { h } from "../base/dom.js";
import { conventionQuery } from "../play/convention.js";
import { state, stretch } from "../play/state.js";
import { withView } from "./experiment.js";
import { planePicture } from "./picture.js";

/** @import {RemoteRun} from "../play/remote-run.js" */

/**
 * @typedef {object} Download
 * @property {string} name
 * @property {string} about
 * @property {(until: number, signal: AbortSignal) => Promise<string>} save `until` ends the script.
 */

/**
 * @param {string} format
 * @param {number | null} step
 * @param {AbortSignal} [signal]
 */
const exported = (format, step, signal) =>
  /** @type {RemoteRun} */ (state.run).fetchFile({ format, step, ...conventionQuery() }, signal);

/** @param {{name: string, blob: Blob}} file */
export function save({ name, blob }) {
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

/**
 * The whole run, as the Steps table shows it, wherever the timeline stands.
 * @param {AbortSignal} [signal]
 */
export async function saveSteps(signal) {
  const file = await exported("csv", Number.MAX_SAFE_INTEGER, signal);
  const [, cut] = /^# (.*)/.exec(await file.blob.slice(0, 500).text()) ?? [];
  return cut ? `${save(file)} ${cut}` : save(file);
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
    about: "The arithmetic of each step, to the run’s end",
    save: (_, signal) => saveSteps(signal),
  },
  {
    name: "Points CSV",
    about: "The data, for a spreadsheet",
    save: async (_, signal) => save(await exported("points", null, signal)),
  },
  { name: "JSON", about: "The whole experiment, to open here again", save: saveExperiment },
  { name: "PNG", about: "A picture of the plane", save: savePicture },
];
