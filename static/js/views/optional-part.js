/** Parts of a view that it can be drawn without. One that fails to load is tried again by itself. */

import { fetchModule } from "../base/modules.js";
import { notify, withdraw } from "../play/state.js";

const RETRY_MS = 3000;

/**
 * @param {string} path Below views/.
 * @param {() => void} onArrival
 * @returns {() => any} The module, or null while it is on its way. The first call asks for it.
 */
export function optionalPart(path, onArrival) {
  /** @type {unknown} */
  let module = null;
  let isAsked = false;
  async function ask(failures = 0) {
    isAsked = true;
    module = await fetchModule(`views/${path}`);
    if (module) {
      withdraw(path);
      return onArrival();
    }
    if (!failures) notify("A part of the page could not be loaded. If it stays away, reload the page.", path);
    setTimeout(ask, RETRY_MS, failures + 1);
  }
  return () => {
    if (!isAsked) ask();
    return module;
  };
}
