/** Mounts the panels, then puts the first data on screen. */

import { boot, recipeNamed } from "./base/boot.js";
import { request } from "./client/api.js";
import { mountExchange } from "./exchange/listeners.js";
import { mountArithmetic } from "./panels/arithmetic.js";
import { mountCurves } from "./panels/curves.js";
import { mountDataChoice } from "./panels/data-choice.js";
import { mountFeatures } from "./panels/features.js";
import { mountNotices } from "./panels/notices.js";
import { mountPointTable } from "./panels/point-table.js";
import { mountSettings } from "./panels/settings.js";
import { mountShortcuts } from "./panels/shortcuts.js";
import { mountStartWeights } from "./panels/start-weights.js";
import { mountStatus } from "./panels/status.js";
import { mountTransport } from "./panels/transport.js";
import { mountVerdict } from "./panels/verdict.js";
import { adoptRun, setUp } from "./play/loading.js";
import { disposeRunsExcept } from "./play/position.js";
import { complain } from "./play/state.js";
import { keepWorkingCopy, restoreWorkingCopy } from "./play/working-copy.js";
import { mountTabs } from "./views/tabs.js";

mountNotices();
mountTabs();
mountTransport();
mountShortcuts();
mountStatus();
mountVerdict();
mountArithmetic();
mountCurves();
mountDataChoice();
mountPointTable();
mountSettings();
mountFeatures();
mountStartWeights();
mountExchange();

function showOpeningData() {
  const recipe = recipeNamed("perceptron");
  return setUp({ ...boot.opening, origin: { preset: "blobs" } }, recipe.id, recipe.settings);
}

/** @param {string} id */
async function showShare(id) {
  try {
    const run = await request("POST", `/shares/${encodeURIComponent(id)}/runs`);
    await adoptRun(run, run.view);
  } catch (error) {
    showOpeningData();
    complain(error);
  }
}

if (boot.lesson) {
  // A lesson sets the playground up itself, and leaves the student's own working copy alone.
  showOpeningData();
} else {
  keepWorkingCopy();
  if (!restoreWorkingCopy()) boot.share ? showShare(boot.share) : showOpeningData();
}

addEventListener("pagehide", (event) => {
  if (!event.persisted) disposeRunsExcept([]);
});
