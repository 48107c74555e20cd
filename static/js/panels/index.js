/** Everything around the views. Panels read the state and call play/ to change it. */

import { mountArithmetic } from "./arithmetic.js";
import { mountCurves } from "./curves.js";
import { mountDataChoice } from "./data-choice.js";
import { mountFeatures } from "./features.js";
import { mountNotices } from "./notices.js";
import { mountPointTable } from "./point-table.js";
import { mountSettings } from "./settings.js";
import { mountShortcuts } from "./shortcuts.js";
import { mountStartWeights } from "./start-weights.js";
import { mountStatus } from "./status.js";
import { mountTransport } from "./transport.js";
import { mountVerdict } from "./verdict.js";

export function mountPanels() {
  mountNotices();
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
}
