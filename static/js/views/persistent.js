/** A view's requests to the server: one at a time, and made again after a fault of the server's. */

import { ApiError } from "../client/api.js";
import { oneAtATime } from "../play/one-at-a-time.js";
import { notify, withdraw } from "../play/state.js";

const LONGEST_WAIT_MS = 16_000;
const CAUSE = "view";

/**
 * @param {() => Promise<unknown>} work As for `oneAtATime`.
 * @param {() => void} [retry] Called a while after a fault, in place of the work.
 * @returns {() => Promise<void>}
 */
export function persistent(work, retry) {
  let wait = 0;
  let timer = 0;
  const attempt = oneAtATime(async () => {
    clearTimeout(timer);
    try {
      await work();
      if (wait) withdraw(CAUSE);
      wait = 0;
    } catch (error) {
      if (!(error instanceof ApiError && error.status >= 500)) throw error;
      notify(`This view could not be updated. ${error.message} Trying again…`, CAUSE);
      wait = Math.min(LONGEST_WAIT_MS, 2 * wait || 1000);
      timer = setTimeout(retry ?? attempt, wait);
    }
  });
  return attempt;
}
