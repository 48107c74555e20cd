/** Putting a place on the timeline on screen, and keeping a server run for each stretch that needs one. */

import { RemoteRun } from "./remote-run.js";
import { complain, emit, state, stretch } from "./state.js";

/** @import {Frame, RunInfo, Stretch, Timeline} from "../base/types.js" */

const STILL_SECONDS = 0.7;
// Edits in quick succession share one trip to the server.
const SETTLE_MS = 120;

/** @type {Map<Stretch, RemoteRun>} */
const runs = new Map();
/** Counts moves, so that the reply to one that has been overtaken is ignored. */
let moves = 0;
/** @type {{index: number, step: number} | null} */
let underWay = null;
let lastChange = 0;

/** @param {Stretch} part */
export function runOf(part) {
  if (part.data.rows > 0 && !runs.has(part)) runs.set(part, new RemoteRun(part));
  return runs.get(part) ?? null;
}

/**
 * @param {Stretch} part
 * @param {RunInfo} info A run that the server already has for it.
 */
export function attachRun(part, info) {
  runs.set(part, new RemoteRun(part, info));
}

/** @param {Stretch[]} needed */
export function disposeRunsExcept(needed) {
  for (const [part, run] of runs) {
    if (needed.includes(part)) continue;
    run.dispose();
    runs.delete(part);
  }
}

/** Where the screen is, or is about to be, so that quick presses of Step all count. */
export const heading = () => underWay ?? state.timeline;

export const isMoving = () => underWay !== null;

/**
 * The last step of a stretch: its edit, its run's stop, or Infinity while that is not known.
 * @param {number} index
 */
export function lastStep(index) {
  const { stretches, ends } = state.timeline;
  const end = runOf(stretches[index])?.end;
  return ends[index] ?? (end?.complete ? end.step : Number.POSITIVE_INFINITY);
}

/**
 * @param {Frame} frame
 * @param {number} seconds
 */
export function show(frame, seconds) {
  state.skipping = Math.abs(frame.state.step - state.timeline.step) > 1;
  state.timeline = { ...state.timeline, step: frame.state.step };
  state.frame = frame;
  state.frameSeconds = seconds;
  emit("frame");
}

/**
 * Goes to a step of a stretch. Until its frame arrives, the screen stays as it is.
 * @param {number} index
 * @param {number} step
 * @param {number} [wait] Milliseconds in which a later move may still spare the request.
 */
export async function goTo(index, step, wait = 0) {
  const move = ++moves;
  const run = runOf(state.timeline.stretches[index]);
  underWay = { index, step };
  try {
    if (wait) await new Promise((resolve) => setTimeout(resolve, wait));
    if (move !== moves) return;
    if (run) learnAbout(run);
    const frame = run && (run.cached(step) ?? (await run.frameAt(step)));
    if (move !== moves) return;
    if (index !== state.timeline.index) enter({ ...state.timeline, index, step });
    if (frame) show(frame, STILL_SECONDS);
  } catch (error) {
    if (move !== moves) return;
    state.playing = false;
    emit("run", "player");
    if (!run?.refusal) complain(error);
  } finally {
    if (move === moves) underWay = null;
  }
}

/**
 * Replaces the whole timeline, as an edit, an undo or a reload does.
 * @param {Timeline} timeline
 */
export function setTimeline(timeline) {
  enter(timeline);
  disposeRunsExcept(timeline.stretches);
  const isHurried = performance.now() - lastChange < 3 * SETTLE_MS && lastChange > 0;
  lastChange = performance.now();
  return goTo(timeline.index, timeline.step, isHurried ? SETTLE_MS : 0);
}

/** @param {Timeline} timeline */
function enter(timeline) {
  state.timeline = timeline;
  state.run = runOf(stretch());
  state.frame = null;
  if (!state.run) state.playing = false;
  emit("data", "run", "frame", "player");
}

/** @type {WeakSet<RemoteRun>} */
const studied = new WeakSet();

/**
 * Beside the animation, never before it.
 * @param {RemoteRun} run
 */
function learnAbout(run) {
  if (studied.has(run)) return;
  studied.add(run);
  /** @param {unknown} error */
  const fail = (error) => {
    studied.delete(run);
    if (!run.refusal) complain(error);
  };
  for (const work of [run.open(), run.lookAhead(), run.fetchFacts()]) work.then(() => emit("run"), fail);
}
