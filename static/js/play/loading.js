/** Bringing other data on screen: a preset, a stored dataset, or a whole run from a link or a file. */

import { boot, recipeNamed } from "../base/boot.js";
import { discard, request } from "../client/api.js";
import { pause } from "./player.js";
import { isSample, rowsToHold } from "./points.js";
import { attachRun } from "./position.js";
import { DEFAULT_VIEW, notify, setView, state, stretch } from "./state.js";
import { record, START, timelineOf, without } from "./timeline.js";

/** @import {Data, RunInfo, Settings, View} from "../base/types.js" */

// Points up to this many numbers travel with each run, so the page needs nothing of the server's to keep them.
const SELF_CONTAINED_CELLS = 4000;

/** Counts loads, so that a slow one does not replace a later choice. */
let loads = 0;

/**
 * @param {{id: string, input_names: string[], delete_key?: string}} summary With the key, small data are
 *   deleted from the server once the page holds them.
 * @returns {Promise<Data>}
 */
export async function fetchData({ id, input_names, delete_key }) {
  /** @type {Data} */
  const data = await request("GET", `/datasets/${id}`, {
    query: { max_rows: rowsToHold(input_names.length) },
  });
  if (isSample(data)) return data;
  if (data.rows * input_names.length > SELF_CONTAINED_CELLS) return { ...data, row_numbers: null };
  if (delete_key) discard(`/datasets/${id}`, delete_key);
  return { ...data, id: undefined, row_numbers: null };
}

/** @param {Record<string, any> & {preset: string}} origin The body of POST /datasets/generate. */
export async function fetchPreset(origin) {
  const summary = await request("POST", "/datasets/generate", { body: { ...origin, draft: true } });
  return { ...(await fetchData(summary)), origin };
}

/**
 * @param {Record<string, any> & {preset: string}} origin
 * @param {string} [recipe]
 */
export async function loadPreset(origin, recipe) {
  const load = ++loads;
  const data = await fetchPreset(origin);
  if (load === loads) await loadData(data, recipe);
}

/**
 * Keeps the rule on screen if it suits the data.
 * @param {Data} data
 * @param {string} [recipe]
 */
export function loadData(data, recipe) {
  const before = stretch();
  if (!recipe && before.data.task === data.task) {
    const isSameKind = data.origin && data.origin.preset === before.data.origin?.preset;
    const stale = [
      ...(isSameKind ? [] : ["features", "test_fraction", ...START]),
      ...(Array.isArray(before.settings.order) ? ["order"] : []),
    ];
    return setUp(data, before.recipe, without(before.settings, stale));
  }
  const chosen = recipeNamed(recipe ?? (data.task === "regression" ? "regression" : "perceptron"));
  return setUp(data, chosen.id, chosen.settings);
}

/**
 * Replaces data and settings at once, paused at a step.
 * @param {Data} data
 * @param {string} recipe
 * @param {Settings} settings
 */
export function setUp(data, recipe, settings, step = 0) {
  loads++;
  pause();
  viewAfresh(data);
  return record(timelineOf({ data, recipe, settings, carried: null }, step));
}

/** @param {Data} data About to be shown, and unrelated to what is on screen. */
export const viewAfresh = (data) => setView({ bounds: null, axes: widestInputs(data) });

/**
 * The first two inputs; but of pictures, whose first pixels are blank, the two that vary most.
 * @param {Data} data
 */
function widestInputs({ inputs, input_names }) {
  if (input_names.length < 64) return [0, 1];
  const spreads = input_names.map((_, k) => {
    const mean = inputs.reduce((sum, row) => sum + row[k], 0) / inputs.length;
    return inputs.reduce((sum, row) => sum + (row[k] - mean) ** 2, 0);
  });
  return [...spreads.keys()].sort((a, b) => spreads[b] - spreads[a]).slice(0, 2);
}

/**
 * Shows a run that the server made from a share or an import, at the step where it stands.
 * @param {RunInfo} info
 * @param {Record<string, any>} view As stored by any client, so anything may be in it.
 */
export async function adoptRun(info, view) {
  const summary = await request("GET", `/datasets/${info.dataset_id}`, { query: { max_rows: 1 } });
  const data = await fetchData(summary);
  const part = { data, recipe: closestRecipe(info.settings, data), settings: info.settings, carried: null };
  attachRun(part, info);
  pause();
  state.view = DEFAULT_VIEW;
  setView({ axes: widestInputs(data), ...usableView(view) });
  if (info.notes.length) notify(info.notes.join(" "));
  return record(timelineOf(part, info.state.step));
}

/**
 * @param {Settings} settings
 * @param {Data} data
 */
function closestRecipe(settings, data) {
  const candidates = boot.recipes.filter((r) => r.task === data.task && r.settings.model === settings.model);
  /** @param {Settings} wanted */
  const fit = (wanted) =>
    Object.entries(wanted).reduce(
      (sum, [name, value]) => sum + (JSON.stringify(settings[name]) === JSON.stringify(value) ? 1 : -2),
      0,
    );
  return candidates.toSorted((a, b) => fit(b.settings) - fit(a.settings))[0].id;
}

/**
 * The fields of a stored view that this page can use.
 * @param {Record<string, any>} view
 * @returns {Partial<View>}
 */
export function usableView(view) {
  /** @param {any} pair */
  const isPair = (pair) => Array.isArray(pair) && pair.length === 2 && pair.every(Number.isFinite);
  /** @param {any} value */
  const isFlag = (value) => typeof value === "boolean";
  /** @type {Record<string, (value: any) => boolean>} */
  const checks = {
    tab: (value) => typeof value === "string",
    notation: (value) => value === "01" || value === "pm",
    convention: (value) => boot.conventions.some(({ id }) => id === value),
    leadingOne: isFlag,
    unit: (value) => Number.isInteger(value) && value >= 0,
    axes: isPair,
    bounds: (value) => isPair(value?.x) && isPair(value?.y),
    snap: isFlag,
    separator: isFlag,
    firing: isFlag,
    theorem: isFlag,
    curve: (value) => value === "mistakes" || value === "updates",
    hard: isFlag,
    firstLines: isFlag,
    tabs: (value) => value?.constructor === Object,
  };
  return Object.fromEntries(Object.entries(checks).flatMap(([k, ok]) => (ok(view[k]) ? [[k, view[k]]] : [])));
}
