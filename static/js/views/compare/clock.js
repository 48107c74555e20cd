/**
 * The place on the timeline of both runs, in patterns seen.
 *
 * The page's transport moves it as far as the left run goes. Beyond that it plays on by itself, so that a
 * longer right run reaches its stop too.
 */

import { oneAtATime } from "../../play/one-at-a-time.js";
import { Pace } from "../../play/pace.js";
import { isAtEnd, pause } from "../../play/player.js";
import { goTo, lastStep } from "../../play/position.js";
import { state } from "../../play/state.js";
import { patternsSeen, stepAfter } from "./alignment.js";

/**
 * @import {RemoteRun} from "../../play/remote-run.js"
 * @import {Follower} from "./follower.js"
 */

const FRAMES_AHEAD = 80;
const SEEK_SECONDS = 0.7;

/** @param {RemoteRun} run The patterns that it sees, as far as that is known. */
export const lengthOf = ({ info, end }) => (info && end ? patternsSeen(info, end.step) : 0);

export class Clock {
  position = 0;
  /** How long the right run's frame will stay. */
  seconds = 0;
  /** Whether the right run is going on alone. */
  isPlayingOn = false;
  /** @type {Follower | null} */
  #right = null;
  #wasPlaying = false;
  #isSeeking = false;
  #remaining = 0;
  #animation = 0;
  #isVisible;
  #onMove;

  /**
   * @param {() => boolean} isVisible
   * @param {() => void} onMove
   */
  constructor(isVisible, onMove) {
    this.#isVisible = isVisible;
    this.#onMove = onMove;
  }

  get length() {
    return Math.max(...[state.run, this.#right?.run].map((run) => (run ? lengthOf(run) : 0)));
  }

  /** Whether the left run has stopped and the right one has more to show. */
  get canPlayOn() {
    const right = this.#right;
    return Boolean(isAtEnd() && right?.run.end && right.stepAt(this.position) < right.lastStep);
  }

  /**
   * Call it when the page's transport has done something.
   * @param {Follower} right
   * @param {boolean} hasMoved
   */
  followLeft(right, hasMoved) {
    const info = state.run?.info;
    const hasArrived = hasMoved && this.#wasPlaying && !this.#isSeeking;
    const isOther = right !== this.#right;
    this.#right = right;
    this.#wasPlaying = state.playing;
    if (!info || this.#isSeeking || !(hasMoved || isOther)) return;
    this.position = patternsSeen(info, state.timeline.step);
    this.seconds = state.frameSeconds;
    this.isPlayingOn = false;
    if (hasArrived && this.canPlayOn) this.playOn();
  }

  /** @param {number} position */
  seek(position) {
    pause();
    this.isPlayingOn = false;
    this.position = position;
    this.seconds = SEEK_SECONDS;
    this.#onMove();
    return this.#moveLeft();
  }

  #moveLeft = oneAtATime(async () => {
    const { run, timeline } = state;
    if (!run?.info) return;
    this.#isSeeking = true;
    await goTo(timeline.index, Math.min(lastStep(timeline.index), stepAfter(run.info, this.position)));
    this.#isSeeking = false;
  });

  /** To the right run's stop. Where that is far off it shows how far it has come, and can be paused. */
  async hurry() {
    const right = this.#right;
    if (!right || !this.canPlayOn) return;
    cancelAnimationFrame(this.#animation);
    this.isPlayingOn = true;
    while (this.isPlayingOn && this.#isVisible()) {
      const { complete } = await right.run.lookAhead();
      if (!this.isPlayingOn || right !== this.#right) return;
      this.position = this.length;
      if (complete) break;
      this.#onMove();
    }
    this.stop();
  }

  playOn() {
    this.isPlayingOn = true;
    this.#remaining = 0;
    cancelAnimationFrame(this.#animation);
    let last = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      if (!this.isPlayingOn) return;
      if (!this.#isVisible() || !this.canPlayOn) return this.stop();
      this.#advance(Math.min(0.1, Math.max(0, now - last) / 1000) * state.speed);
      last = now;
      this.#animation = requestAnimationFrame(tick);
    };
    this.#animation = requestAnimationFrame(tick);
    this.#onMove();
  }

  stop() {
    this.isPlayingOn = false;
    this.#onMove();
  }

  /** @param {number} elapsed Seconds at the default speed. */
  #advance(elapsed) {
    const right = this.#right;
    if (!right?.run.info || !right.run.end) return;
    const pace = new Pace(right.run.info, right.run.end);
    const before = this.position;
    this.#remaining = Math.max(this.#remaining, -elapsed) - elapsed;
    while (this.#remaining <= 0 && this.canPlayOn) {
      const frame = right.run.cached(Math.min(pace.after(right.stepAt(this.position)), right.lastStep));
      if (!frame) break;
      this.position = patternsSeen(right.run.info, frame.state.step);
      this.#remaining += pace.seconds(frame);
      this.seconds = pace.seconds(frame) / state.speed;
    }
    if (this.position !== before) this.#onMove();
  }

  /** @returns {number[]} The places that playing would show next. */
  coming() {
    const run = isAtEnd() ? this.#right?.run : state.run;
    if (!run?.info || !run.end) return [];
    const { info, end } = run;
    const pace = new Pace(info, end);
    const last = end.complete ? end.step : Number.POSITIVE_INFINITY;
    // Where a stop is too far to see, frames are costly.
    const count = end.complete && this.#right?.run.end?.complete ? FRAMES_AHEAD : 4;
    let step = stepAfter(info, this.position);
    return Array.from({ length: count }, () => {
      step = Math.min(last, pace.after(step));
      return Math.max(this.position, patternsSeen(info, step));
    });
  }
}
