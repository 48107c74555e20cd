/** Modules that the first screen does not wait for. */

import { notify, withdraw } from "../play/state.js";

const RETRY_MS = 3000;

/**
 * @param {string} path Below views/.
 * @param {number} failures A browser remembers an address that failed, so each attempt has its own.
 * @returns {Promise<any>} Null if it failed.
 */
export const importPart = (path, failures) =>
  import(`./${path}${failures ? `?attempt=${failures}` : ""}`).catch(() => null);

/**
 * @param {string} path Below views/.
 * @param {() => void} onArrival
 * @returns {() => any} The module, or null while it is on its way. The first call asks for it.
 */
export function onDemand(path, onArrival) {
  /** @type {unknown} */
  let module = null;
  let isAsked = false;
  async function ask(failures = 0) {
    isAsked = true;
    module = await importPart(path, failures);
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
