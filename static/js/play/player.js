/** The transport: playing fetched frames on the browser's own clock, and moving by hand. */

import { Pace } from "./pace.js";
import { goTo, heading, isMoving, lastStep, lookFurther, runOf, show, stayPut } from "./position.js";
import { complain, emit, state, withdraw } from "./state.js";
import { store } from "./store.js";

/** @import {RemoteRun} from "./remote-run.js" */

const FRAMES_PER_REQUEST = 100;
const [FRAMES_AHEAD, SECONDS_AHEAD] = [80, 3];
const FIRST_COSTLY_FRAMES = 4;
const REQUEST_MS = 400;

/** Seconds, at the default speed, for which the frame on screen is still to stay. */
let remaining = 0;
let lastTick = 0;
let ticking = false;
let hurrying = false;
let isHeld = false;
let watched = 0;
/** @type {WeakMap<RemoteRun, number>} Frames a request, learnt from how long the last request took. */
const batches = new WeakMap();
/** @type {WeakSet<RemoteRun>} */
const fetching = new WeakSet();

/**
 * A second run that shares the transport, and may go on after the page's run has stopped.
 * @typedef {object} Overtime
 * @property {() => boolean} hasMore It has steps beyond the clock.
 * @property {() => boolean} isAhead The clock is past the end of the page's run.
 * @property {(seconds: number) => void} advance
 * @property {(unit: "step" | "update" | "epoch") => Promise<void>} forward
 * @property {() => void} back
 * @property {(isWanted: () => boolean) => Promise<void>} toEnd
 */

/** @type {Overtime | null} */
let overtime = null;

/** @param {Overtime | null} second */
export function setOvertime(second) {
  overtime = second;
}

export const isAtEnd = () =>
  state.timeline.index === state.timeline.segments.length - 1 &&
  (state.frame?.state.status ?? "running") !== "running";

/** Whether nothing is left to play, in overtime either. */
export const isFinished = () => isAtEnd() && !overtime?.hasMore();

export function play() {
  if (!state.run) return;
  if (isFinished()) goTo(0, 0);
  else if (!(state.frame && state.run.end) && !isMoving()) goTo(state.timeline.index, state.timeline.step);
  withdraw("failure");
  hurrying = false;
  store.playing = true;
  emit("player");
  remaining = 0;
  lastTick = performance.now();
  if (!ticking) requestAnimationFrame(tick);
  ticking = true;
}

export function pause() {
  if (state.playing) stayPut();
  hurrying = false;
  store.playing = false;
  emit("player");
}

/** @param {number} count So many of a run's first steps play slowly, and playing pauses after them. */
export function watchSteps(count) {
  watched = count;
}

/** @param {number} speed A multiple of the default. */
export function setSpeed(speed) {
  store.speed = speed;
  emit("player");
}

/** @param {number} now */
function tick(now) {
  ticking = state.playing && !hurrying;
  if (!ticking) return;
  requestAnimationFrame(tick);
  // After a hidden tab or a wait for the server, playing resumes rather than catches up.
  const elapsed = Math.min(0.1, Math.max(0, now - lastTick) / 1000) * state.speed;
  lastTick = now;
  const { run } = state;
  if (!run?.info || !run.end || !state.frame || isMoving()) return;
  if (isAtEnd()) return isFinished() ? pause() : overtime?.advance(elapsed);
  lookFurther(run);
  const pace = new Pace(run.info, run.end, state.speed, watched);
  remaining = Math.max(remaining, -elapsed) - elapsed;
  while (remaining <= 0 && showNext(run, pace));
  fetchAhead(run, pace);
}

/**
 * While a point is being dragged, playing waits at a marker: the points beyond it are others.
 * @param {boolean} held
 */
export function holdSegment(held) {
  isHeld = held;
  if (held && heading().index !== state.timeline.index) goTo(state.timeline.index, state.timeline.step);
}

/**
 * @param {RemoteRun} run
 * @param {Pace} pace
 * @returns {boolean} Whether there was a frame to show.
 */
function showNext(run, pace) {
  const { index, step, segments } = state.timeline;
  if (step >= lastStep(index)) {
    if (index + 1 === segments.length && !overtime?.hasMore()) pause();
    else if (index + 1 < segments.length && !isHeld) goTo(index + 1, 0);
    return false;
  }
  const frame = run.cached(Math.min(pace.after(step), lastStep(index)));
  if (!frame) return false;
  remaining += pace.seconds(frame);
  show(frame, pace.seconds(frame) / state.speed);
  if (isFinished() || frame.state.step === watched) pause();
  return state.playing;
}

/**
 * @param {RemoteRun} run
 * @param {Pace} pace
 */
function fetchAhead(run, pace) {
  if (fetching.has(run)) return;
  const last = lastStep(state.timeline.index);
  let step = state.timeline.step;
  let seconds = 0;
  for (let ahead = 0; ahead < FRAMES_AHEAD && seconds < SECONDS_AHEAD && step < last; ahead++) {
    const next = Math.min(pace.after(step), last);
    const frame = run.cached(next);
    if (!frame) {
      // Where the stop is too far to see, frames are costly, and a long batch would keep the screen waiting.
      const most = batches.get(run) ?? FIRST_COSTLY_FRAMES;
      const { stride, count } = pace.batchAfter(step, run.end?.complete ? FRAMES_PER_REQUEST : most);
      const asked = performance.now();
      fetching.add(run);
      run
        .fetchFrames(next, stride, count)
        .then((frames) => {
          const affordable = Math.ceil((count * REQUEST_MS) / (performance.now() - asked + 1));
          batches.set(run, Math.min(FRAMES_PER_REQUEST, 4 * most, affordable));
          return frames.length ? undefined : run.frameAt(next);
        })
        .catch((error) => run === state.run && fail(error))
        .finally(() => fetching.delete(run));
      return;
    }
    step = next;
    seconds += pace.seconds(frame) / state.speed;
  }
}

/** @param {unknown} error */
function fail(error) {
  pause();
  complain(error);
}

/**
 * Moves forward within the segment, or across its marker if it stands there.
 * @param {"step" | "update" | "epoch"} unit
 * @param {(step: number, run: RemoteRun) => number | Promise<number>} choose
 */
async function forward(unit, choose) {
  pause();
  if (isAtEnd() && !isMoving() && overtime?.hasMore()) return overtime.forward(unit).catch(complain);
  const { index, step } = heading();
  const { segments } = state.timeline;
  const run = runOf(segments[index]);
  if (step >= lastStep(index) || !run) return index + 1 < segments.length ? goTo(index + 1, 0) : undefined;
  const chosen = choose(step, run);
  /** @param {number} target */
  const within = (target) => Math.min(target, state.timeline.ends[index] ?? target);
  await goTo(index, typeof chosen === "number" ? chosen : chosen.then(within));
}

export const stepForward = () => forward("step", (step) => step + 1);

export const nextUpdate = () =>
  forward("update", async (step, run) => {
    for (let next = step + 1; run.cachedInFull(next)?.state.step === next; next++)
      if (run.cached(next)?.record?.updated || next === run.end?.step) return next;
    return (await run.get("/outlook", { step, until: "update" })).step;
  });

export const nextEpoch = () =>
  forward("epoch", async (step, run) => {
    const length = (await run.open()).shape.epoch_steps;
    return (Math.floor(step / length) + 1) * length;
  });

export async function stepBack() {
  pause();
  if (overtime?.isAhead()) return overtime.back();
  const { index, step } = heading();
  if (step > 0) return goTo(index, step - 1);
  return index > 0 ? goTo(index - 1, lastStep(index - 1)) : Promise.resolve();
}

/** On a long run it shows how far it has come, and Pause stops it there. */
export async function runToEnd() {
  const { segments } = state.timeline;
  const index = segments.length - 1;
  const run = runOf(segments[index]);
  if (!run || hurrying) return;
  hurrying = store.playing = true;
  emit("player");
  const isWanted = () => hurrying && segments === state.timeline.segments;
  try {
    for (let done = false; !done && isWanted(); ) {
      const end = await run.lookAhead();
      if (isWanted()) await goTo(index, end.step);
      done = end.complete;
    }
    if (isWanted()) await overtime?.toEnd(isWanted);
  } catch (error) {
    complain(error);
  }
  if (hurrying) pause();
}
