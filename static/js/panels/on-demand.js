/** Parts of the panels that the first screen does not wait for. */

import { notify, withdraw } from "../play/state.js";

/**
 * @param {string} path From this folder.
 * @param {string} name For the user, if it fails.
 * @param {(module: any) => void} use Runs once.
 * @returns {() => Promise<void>} Fetches the module, unless it is here or on its way.
 */
export function onDemand(path, name, use) {
  let isAsked = false;
  let failures = 0;
  return async () => {
    if (isAsked) return;
    isAsked = true;
    // A browser remembers an address that failed, so each attempt has its own.
    const module = await import(`${path}${failures ? `?attempt=${failures}` : ""}`).catch(() => null);
    if (module) {
      withdraw(path);
      use(module);
    } else {
      isAsked = false;
      failures++;
      notify(`${name} could not be loaded. Check the connection, and try again.`, path);
    }
  };
}
