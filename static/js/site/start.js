/** What a static site runs before main.js: the engine, its progress bar, and the copy for offline use. */

import { root } from "../base/boot.js";
import { byId } from "../base/dom.js";
import { useTransport } from "../client/api.js";
import { browserEngine } from "../client/engine.js";
import { withRecordings } from "../client/recordings.js";
import { site } from "../client/site-files.js";
import { showFailure } from "./failure.js";

const FIRST_RUN_MS = 2000;

const bar = /** @type {HTMLProgressElement} */ (byId("engine-progress"));
const words = byId("engine-words");

/** Many hosts rule out a service worker, and in a sandboxed frame even the question throws. */
const keepOffline = async () => site.addresses && navigator.serviceWorker.register(`${root}/offline.js`);

const engine = browserEngine({
  progress(share) {
    bar.value = share;
    if (share < 1) return;
    bar.hidden = words.hidden = true;
    byId("engine").hidden = byId("engine-failure").hidden;
    performance.mark("engine ready");
    // By then the engine's files are in the browser's cache, and copying them does not slow the first run.
    setTimeout(() => keepOffline().catch(() => {}), FIRST_RUN_MS);
  },
  failed: showState,
});

/** @param {unknown} failure */
function showState(failure) {
  showFailure(failure, startAgain);
  if (failure) byId("engine").hidden = false;
  bar.hidden = words.hidden = Boolean(failure);
}

function startAgain() {
  showState(null);
  engine.start();
}

addEventListener("online", () => byId("engine-failure").hidden || startAgain());
useTransport(withRecordings(engine.transport));
// The first screen goes first. A tab in the background paints nothing, and need not wait.
document.hidden ? engine.start() : requestAnimationFrame(() => setTimeout(engine.start));
