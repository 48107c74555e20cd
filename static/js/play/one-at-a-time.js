/** Keeps a view that asks the server about every change from queueing requests. */

import { complain } from "./state.js";

/**
 * Calls that come while `work` is under way are served by one more run of it, so it should read the
 * latest state itself.
 * @param {() => Promise<unknown>} work
 * @returns {() => Promise<void>}
 */
export function oneAtATime(work) {
  let isBusy = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    while (isWanted) {
      isWanted = false;
      await work().catch(complain);
    }
    isBusy = false;
  };
}
