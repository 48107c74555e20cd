/** The one history: every change of the timeline passes through here, so that Undo can take it back. */

import { setTimeline } from "./position.js";
import { notify, setView, state, stretch } from "./state.js";

/** @import {Moment, Settings, Stretch, Timeline, View} from "../base/types.js" */

const MAX_UNDO = 200;

/** The settings that hold typed starting weights. */
export const START = ["initial_weights", "initial_bias"];

/**
 * The present timeline, with the present values of the same parts of the view as in `like`.
 * @param {Partial<Moment>} like
 * @returns {Moment}
 */
export function momentLike({ view = {}, tabs = {} }) {
  /** @type {(from: Record<string, any>, names: object) => any} */
  const pick = (from, names) => Object.fromEntries(Object.keys(names).map((name) => [name, from[name]]));
  return { timeline: state.timeline, view: pick(state.view, view), tabs: pick(state.view.tabs, tabs) };
}

/** @param {Partial<Moment>} change The parts of the view that are about to change with the edit. */
export function remember(change) {
  if (stretch()) state.undo = [...state.undo.slice(1 - MAX_UNDO), momentLike(change)];
  state.redo = [];
}

export function forgetHistory() {
  state.undo = [];
  state.redo = [];
}

/**
 * @param {Timeline} timeline
 * @param {Partial<View>} [view] Changes with the timeline, and is undone with it.
 */
export function record(timeline, view) {
  remember({ view });
  if (view) setView(view);
  if (state.timeline.index < state.timeline.ends.length)
    notify("The edits after this place are gone. Undo brings them back.");
  return setTimeline(timeline);
}

/** @param {Stretch} only */
export const timelineOf = (only, step = 0) => ({ stretches: [only], ends: [], index: 0, step });

/**
 * A new timeline, from the starting weights.
 * @param {Partial<Stretch>} change
 */
export const restart = (change) => record(timelineOf({ ...stretch(), ...change, carried: null }));

/**
 * @param {Settings} settings
 * @param {string[]} names
 * @returns {Settings}
 */
export const without = (settings, names) =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => !names.includes(name)));

/**
 * What the user chose about the data and the start, rather than about the rule.
 * @param {Settings} settings
 * @returns {Settings}
 */
export function keptAcrossRecipes(settings) {
  const kept = ["features", "standardize", "test_fraction", "seed", "init", ...START];
  return Object.fromEntries(Object.entries(settings).filter(([name]) => kept.includes(name)));
}
