/** Numbers that move smoothly to each new value. */

import { prefersStillness } from "../../base/dom.js";
import { mix } from "./shapes.js";

const LONGEST_MS = 450;

export class Glide {
  /** @type {number[]} */
  goal = [];
  /** @type {number[]} */
  #from = [];
  #began = 0;
  #ms = 0;

  /**
   * @param {number[]} goal
   * @param {number} seconds How long it will stay. With 0 it jumps.
   * @param {number[]} [from] Where to set out, if not from where it is.
   */
  to(goal, seconds, from = this.now) {
    if (goal.length === this.goal.length && goal.every((value, k) => value === this.goal[k])) return;
    const jumps = seconds < 0.04 || from.length !== goal.length || prefersStillness();
    this.#ms = jumps ? 0 : Math.min(LONGEST_MS, 1000 * seconds);
    this.#began = performance.now();
    this.#from = from;
    this.goal = goal;
  }

  get isMoving() {
    return performance.now() - this.#began < this.#ms;
  }

  get now() {
    const share = (performance.now() - this.#began) / this.#ms;
    return share < 1 ? mix(this.#from, this.goal, share * share * (3 - 2 * share)) : this.goal;
  }
}
