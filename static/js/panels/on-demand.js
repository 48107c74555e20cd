/** Parts of the panels that the first screen does not wait for. */

import { fetchModule } from "../base/modules.js";
import { notify, withdraw } from "../play/state.js";

/**
 * @param {string} path Below static/js.
 * @param {string} name For the user, if it fails.
 * @param {(module: any) => void} use Runs once.
 * @returns {() => Promise<void>} Fetches the module, unless it is here or on its way.
 */
export function onDemand(path, name, use) {
  let isAsked = false;
  return async () => {
    if (isAsked) return;
    isAsked = true;
    const module = await fetchModule(path);
    if (module) {
      withdraw(path);
      use(module);
    } else {
      isAsked = false;
      notify(`${name} could not be loaded. Check the connection, and try again.`, path);
    }
  };
}
