/**
 * Which steps are shown at the default speed, and for how long.
 *
 * A run begins one step at a time. If it is long, it goes on in strides of whole epochs that double
 * every so many frames, so that the opening data reach any rule's stop in 10 to 20 seconds. A network's
 * regions are worth watching as they bend, so it keeps to an epoch a frame for much longer.
 * Where the stop is out of sight, the strides end their doubling at a fixed amount of training a second.
 */

import { isNetwork, modelOf } from "./models.js";

/** @import {Frame, Outlook, RunInfo} from "../base/types.js" */

const FRAMES_PER_STRIDE = 32;
const NETWORK_FRAMES_PER_STRIDE = 600;
const FAST_PART_SECONDS = 8;
const SLOW_GRADIENT_STEPS = 4;
const WATCHED_SECONDS = 1.5;
const FRAMES_PER_SECOND = 60;
const BATCH_SECONDS = 2;
// In multiplications: about a tenth of a processor, and the cost of a unit, a weight's update and a layer.
const WORK_PER_SECOND = 3e8;
const [UNIT_WORK, UPDATE_WORK, LAYER_WORK] = [32, 10, 500];

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {number} value The greatest power of 2 within it, or 1. */
const doublings = (value) => 2 ** Math.max(0, Math.floor(Math.log2(value)));

/** @param {RunInfo["shape"]} shape */
function stepWork({ feature_names, hidden, units, training_rows, epoch_steps }) {
  const inputs = [feature_names.length, ...hidden];
  const sizes = [...hidden, units];
  const weights = sizes.reduce((sum, size, n) => sum + size * inputs[n], 0);
  const pattern = sizes.reduce((sum, size) => sum + UNIT_WORK * size, weights);
  const layers = hidden.length ? LAYER_WORK * sizes.length : 0;
  return (pattern * training_rows) / epoch_steps + UPDATE_WORK * weights + layers;
}

export class Pace {
  /**
   * @param {RunInfo} info
   * @param {Outlook} end
   * @param {number} [speed] Strides widen with it, so that no frame is fetched that the screen has no time for.
   * @param {number} [watched] So many of the first steps are each shown for long enough to be read.
   */
  constructor({ settings, shape }, end, speed = 1, watched = 0) {
    this.watched = watched;
    this.speed = speed;
    this.isDiscrete = !modelOf(settings).smooth;
    const isLayered = isNetwork(settings);
    this.framesPerStride = isLayered ? NETWORK_FRAMES_PER_STRIDE : FRAMES_PER_STRIDE;
    const unit =
      shape.epoch_steps <= (isLayered ? 2048 : 128) ? shape.epoch_steps : Math.ceil(shape.epoch_steps / 16);
    const stepsPerSecond = WORK_PER_SECOND / stepWork(shape);
    this.unit = Math.min(unit, Math.ceil(stepsPerSecond));
    const updates = Math.max(1, end.updates);
    const isShort = this.isDiscrete && end.complete && end.step <= 600 && updates <= 40;
    const opening = this.isDiscrete
      ? clamp(Math.ceil((10 * end.step) / updates), 12, 120)
      : isLayered
        ? 0
        : 20;
    this.singleSteps = Math.max(watched, isShort ? end.step : opening);
    this.updateSeconds = isShort ? clamp(9 / updates, 0.35, 1.4) : this.isDiscrete ? 0.5 : 0.9;
    this.quietSeconds = isShort ? clamp(6 / Math.max(1, end.step - updates), 1 / 60, 0.15) : 0.06;
    const fastFrames = this.framesPerStride * Math.log2(1 + end.step / (this.unit * this.framesPerStride));
    const [shortest, unknown] = isLayered ? [1 / 60, 1 / 60] : [1 / 30, 0.1];
    this.fastSeconds = end.complete ? clamp(FAST_PART_SECONDS / fastFrames, shortest, 0.3) : unknown;
    this.skip = doublings((1.99 * speed) / (FRAMES_PER_SECOND * this.fastSeconds));
    const affordable = (stepsPerSecond * this.fastSeconds) / (speed * this.unit);
    this.widest = end.complete ? Number.POSITIVE_INFINITY : doublings(affordable);
  }

  /** @param {number} step */
  stride(step) {
    if (step < this.singleSteps) return 1;
    const growth = doublings(1 + step / (this.unit * this.framesPerStride));
    return this.unit * this.skip * Math.min(growth, this.widest);
  }

  /** @param {number} step The one shown after it. */
  after(step) {
    const stride = this.stride(step);
    return (Math.floor(step / stride) + 1) * stride;
  }

  /**
   * The frames after a step that one request can fetch: evenly spaced, and none that is shown much later.
   * A class presses Play together, and so its work is spread over the time that it watches.
   * @param {number} step
   * @param {number} most
   */
  batchAfter(step, most) {
    const start = this.after(step);
    const stride = this.after(start) - start;
    const seconds = start > this.singleSteps ? this.skip * this.fastSeconds : this.quietSeconds;
    const limit = Math.min(most, Math.max(FRAMES_PER_STRIDE, (BATCH_SECONDS * this.speed) / seconds));
    let count = 1;
    while (count < limit && this.after(start + (count - 1) * stride) === start + count * stride) count++;
    return { start, stride, count };
  }

  /** @param {Frame} frame */
  seconds({ state, record }) {
    if (state.step > this.singleSteps) return this.skip * this.fastSeconds;
    if (this.watched && state.step <= this.watched) return WATCHED_SECONDS;
    const followed = this.isDiscrete ? record?.updated : state.step <= SLOW_GRADIENT_STEPS;
    return state.step > 0 && followed ? this.updateSeconds : this.quietSeconds;
  }
}
