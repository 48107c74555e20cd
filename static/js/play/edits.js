/** Edits of points and settings. Each starts a new run, and each can be undone. */

import { recipeNamed } from "../base/boot.js";
import { convention } from "./convention.js";
import { loadPreset, viewAfresh } from "./loading.js";
import { pause } from "./player.js";
import { blank } from "./points.js";
import { goTo, setTimeline } from "./position.js";
import { emit, notify, setTab, setView, state, stretch } from "./state.js";
import {
  keptAcrossRecipes,
  momentLike,
  record,
  remember,
  restart,
  START,
  timelineOf,
  without,
} from "./timeline.js";

/** @import {Data, Settings} from "../base/types.js" */

// An error this many times that at the start.
const BLOWN_UP = 1000;
// Weights learned under one value of these mean nothing under another.
const RESTARTING = ["model", "features", "init", "initial_weights", "initial_bias", "seed", "bias_update"];

/** Weights that have run away are no place to go on from, least of all at the lower rate that we advise. */
function hasBlownUp() {
  const { status, loss = null } = state.frame?.state ?? {};
  return status === "diverged" || loss === null || loss > BLOWN_UP * (1 + (state.run?.info?.state.loss ?? 0));
}

/**
 * Goes on from the boundary on screen.
 * @param {{data?: Data, settings?: Settings}} change
 */
function carryOn(change) {
  const { stretches, ends, index, step } = state.timeline;
  // Edits with no step between them share a marker.
  const kept = step === 0 ? index : index + 1;
  const carried = step === 0 ? stretch().carried : (state.frame?.state.discriminants ?? null);
  if (!carried || (step > 0 && hasBlownUp())) return restart(change);
  return record({
    stretches: [...stretches.slice(0, kept), { ...stretch(), ...change, carried }],
    ends: [...ends.slice(0, index), step].slice(0, kept),
    index: kept,
    step: 0,
  });
}

/** @param {Data} data The points on screen, edited. */
export function editPoints(data) {
  const before = stretch();
  let { settings } = before;
  if (Array.isArray(settings.order) && data.rows !== before.data.rows) {
    settings = without(settings, ["order"]);
    notify("The number of points changed, so the order that you typed was dropped.");
  }
  const sameInputs = data.input_names.length === before.data.input_names.length;
  if (sameInputs && data.classes.length === before.data.classes.length && data.rows > 0) {
    return carryOn({ data, settings });
  }
  const stale = sameInputs ? [] : ["features"];
  const sameUnits = sameInputs && data.classes.length === before.data.classes.length;
  return restart({ data, settings: sameUnits ? settings : without(settings, [...stale, ...START]) });
}

/** @param {Settings} changes A null value asks for the default. */
export function changeSettings(changes) {
  const merged = { ...stretch().settings, ...changes };
  if ("features" in changes && merged.initial_weights)
    notify("Other features need other starting weights, so yours were dropped.");
  const unset = Object.keys(merged).filter((name) => merged[name] === null);
  const settings = without(merged, "features" in changes ? [...unset, ...START] : unset);
  return RESTARTING.some((name) => name in changes) ? restart({ settings }) : carryOn({ settings });
}

/** @param {string} id */
export function chooseRecipe(id) {
  const recipe = recipeNamed(id);
  const { data, settings } = stretch();
  // A rule that cannot use these data brings its own. Points that the user placed are never swapped for show.
  const wantsClasses = id === "classes" && data.classes.length < 3;
  if (recipe.task !== data.task || (wantsClasses && data.origin)) {
    if (data.rows && !data.origin) notify(`${recipe.name} needs other data. Undo brings your points back.`);
    return loadPreset({ preset: recipe.preset }, id);
  }
  if (wantsClasses)
    notify("Choose the next class above the plane and add its points: each class gets a unit.");
  return restart({ recipe: id, settings: { ...keptAcrossRecipes(settings), ...recipe.settings } });
}

/**
 * Follows another book, whose tie rule the run takes on. `setView` changes the symbols alone.
 * @param {string} id
 */
export function chooseConvention(id) {
  const view = { convention: id };
  const { tie } = convention({ ...state.view, ...view });
  const { settings } = stretch();
  if (settings.model === "perceptron" && (settings.tie ?? "half") !== tie)
    return record(timelineOf({ ...stretch(), settings: { ...settings, tie }, carried: null }), view);
  remember({ view });
  setView(view);
  emit("player");
}

/**
 * As `setTab`, for a change that Undo should take back. For a drag, call it once and then `setTab`.
 * @param {string} id
 * @param {unknown} kept
 */
export function editTab(id, kept) {
  remember({ tabs: { [id]: kept } });
  setTab(id, kept);
  emit("player");
}

/** Back to the first starting weights, on the present data. */
export function reset() {
  pause();
  return state.timeline.stretches.length === 1 && !stretch().carried ? goTo(0, 0) : restart({});
}

export function clear() {
  const { data, settings } = stretch();
  const empty = blank(data.task);
  const fits = data.input_names.length === empty.input_names.length;
  const stale = [
    ...START,
    ...(fits ? [] : ["features"]),
    ...(Array.isArray(settings.order) ? ["order"] : []),
  ];
  viewAfresh(empty);
  return restart({ data: empty, settings: without(settings, stale) });
}

/**
 * @param {"undo" | "redo"} from
 * @param {"undo" | "redo"} to
 */
function travel(from, to) {
  const moment = state[from].pop();
  if (!moment) return;
  const { timeline, view, tabs } = moment;
  pause();
  state[to].push(momentLike(moment));
  setView({ ...view, tabs: { ...state.view.tabs, ...tabs } });
  if (timeline.stretches === state.timeline.stretches) return emit("player");
  const { data } = timeline.stretches[timeline.index];
  // Edited copies share their names, so other names mean other data, which the present view may not fit.
  if (data.input_names !== stretch().data.input_names) viewAfresh(data);
  setTimeline(timeline);
}

export const undo = () => travel("undo", "redo");
export const redo = () => travel("redo", "undo");
