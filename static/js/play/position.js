/** Putting a place on the timeline on screen, and keeping a server run for each segment that needs one. */

import { delay } from "../client/api.js";
import { reachedAt } from "./carrying.js";
import { isBrief } from "./frames.js";
import { classChoices, isRegression } from "./points.js";
import { RemoteRun } from "./remote-run.js";
import { complain, emit, on, segment, state, withdraw } from "./state.js";
import { store } from "./store.js";

/** @import {Frame, RunInfo, Segment, Timeline} from "../base/types.js" */

const STILL_SECONDS = 0.7;
// Edits in quick succession share one trip to the server.
export const SETTLE_MS = 120;
// What did not come with the run is costly, so it waits to see whether another edit follows.
const QUIET_MS = 300;

/** @type {Map<Segment, RemoteRun>} */
const runs = new Map();
/** Counts moves, so that the reply to one that has been overtaken is ignored. */
let moves = 0;
/** @type {{index: number, step: number} | null} */
let underWay = null;
let lastChange = Number.NEGATIVE_INFINITY;

/** @param {Segment} part */
export function runOf(part) {
  if (part.data.rows > 0 && !runs.has(part)) runs.set(part, new RemoteRun(part));
  return runs.get(part) ?? null;
}

/** @param {RemoteRun} run For a segment that is about to be on the timeline. */
export function attachRun(run) {
  runs.set(run.segment, run);
}

/** Where the screen is, or is about to be, so that quick presses of Step all count. */
export const heading = () => underWay ?? state.timeline;

export const isMoving = () => underWay !== null;

/**
 * The last step of a segment: its edit, its run's stop, or Infinity while that is not known.
 * @param {number} index
 */
export function lastStep(index) {
  const { segments, ends } = state.timeline;
  const end = runOf(segments[index])?.end;
  return ends[index] ?? (end?.complete ? end.step : Number.POSITIVE_INFINITY);
}

/** The counters along the whole timeline. A frame's own count from the last edit. */
export function totals() {
  const { ends, counts, index, step, reached } = state.timeline;
  const total = { step, epoch: reached?.epoch ?? 0, updates: reached?.updates ?? 0 };
  for (let n = 0; n < index; n++) {
    total.step += ends[n];
    total.epoch += counts[n].epoch;
    total.updates += counts[n].updates;
  }
  return total;
}

/**
 * @param {Frame} frame Of the run on screen.
 * @param {number} seconds
 */
export function show(frame, seconds) {
  const { step } = frame.state;
  const reached = reachedAt(frame.state, /** @type {RunInfo} */ (state.run?.info));
  store.skipping = Math.abs(step - state.timeline.step) > 1;
  store.timeline = { ...state.timeline, step, reached };
  store.frame = frame;
  store.frameSeconds = seconds;
  emit("frame");
}

/**
 * Goes to a step of a segment. Until its frame arrives, the screen stays as it is.
 * @param {number} index
 * @param {number | Promise<number>} target A later move overtakes one that is still being looked for, too.
 * @param {number} [wait] Milliseconds in which a later move may still spare the request.
 */
export async function goTo(index, target, wait = 0) {
  const move = ++moves;
  const run = runOf(state.timeline.segments[index]);
  underWay = { index, step: typeof target === "number" ? target : heading().step };
  try {
    const step = typeof target === "number" ? target : await target;
    if (move === moves) underWay = { index, step };
    if (wait && !run?.info) await delay(wait);
    if (move !== moves) return;
    const frame = run && (run.cachedInFull(step) ?? (await run.frameAt(step)));
    if (move !== moves) return;
    if (index !== state.timeline.index) enter({ ...state.timeline, index, step, reached: null });
    if (!run || !frame) return;
    withdraw("failure");
    show(frame, STILL_SECONDS);
    study(run);
    if (step > 0 || !run.end) lookFurther(run);
  } catch (error) {
    if (move !== moves) return;
    store.playing = false;
    emit("run", "player");
    if (run !== state.run || !run?.refusal) complain(error);
  } finally {
    if (move === moves) underWay = null;
  }
}

/** Calls off a move that is under way. One that brings the first frame of a run must still arrive. */
export function stayPut() {
  if (!state.frame) return;
  moves++;
  underWay = null;
}

/**
 * Replaces the whole timeline, as an edit, an undo or a reload does.
 * @param {Timeline} timeline
 */
export function setTimeline(timeline) {
  enter(timeline);
  for (const [part, run] of runs) {
    if (timeline.segments.includes(part)) continue;
    run.dispose();
    runs.delete(part);
  }
  const isHurried = performance.now() - lastChange < 3 * SETTLE_MS;
  lastChange = performance.now();
  return goTo(timeline.index, timeline.step, isHurried ? SETTLE_MS : 0);
}

/** @param {Timeline} timeline */
function enter(timeline) {
  store.timeline = timeline;
  store.run = runOf(segment());
  store.frame = null;
  if (!state.run) store.playing = false;
  const { data } = segment();
  if (state.chosenClass >= classChoices(data)) store.chosenClass = 0;
  if (isRegression(data) && state.tool === "relabel") store.tool = "add";
  emit("data", "run", "frame", "player", "tool");
}

/**
 * Makes a task that is done once for each run, beside the animation. A failed one is tried at the next call.
 * @param {(run: RemoteRun) => Promise<unknown>} work
 * @returns {(run: RemoteRun) => Promise<void>}
 */
function oncePerRun(work) {
  const done = new WeakSet();
  return async (run) => {
    if (done.has(run)) return;
    done.add(run);
    try {
      await work(run);
      emit("run");
    } catch (error) {
      done.delete(run);
      complain(error);
    }
  };
}

const study = oncePerRun(async (run) => {
  emit("run");
  await delay(QUIET_MS, run.signal);
  await run.fetchFacts();
});

/** A new run comes with only a glance ahead. This is the longer look, for one that the user follows. */
export const lookFurther = oncePerRun((run) => run.lookAhead());

/** Where playing has stopped on a frame without a record, the arithmetic is wanted after all. */
async function completeFrame() {
  const { run, frame } = state;
  if (!run || !frame || !isBrief(frame) || state.playing || isMoving()) return;
  const full = await run.frameAt(frame.state.step);
  if (state.frame === frame && !state.playing) show(full, STILL_SECONDS);
}

on(["player"], () => completeFrame().catch(complain));
