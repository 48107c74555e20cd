/** Everything around the views. Panels read the state and call play/ to change it. */

import { mountAppearance } from "./appearance.js";
import { mountArithmetic } from "./arithmetic.js";
import { mountCurves } from "./curves.js";
import { mountDataChoice } from "./data-choice.js";
import { mountFeatures } from "./features.js";
import { mountGlossary } from "./glossary.js";
import { mountGoal } from "./goal.js";
import { mountNeuron } from "./neuron.js";
import { mountNotices } from "./notices.js";
import { mountPointTable } from "./point-table.js";
import { mountPointing } from "./pointing.js";
import { mountSettings } from "./settings.js";
import { mountShortcuts } from "./shortcuts.js";
import { mountStartWeights } from "./start-weights.js";
import { mountStatus } from "./status.js";
import { mountSuggestion } from "./suggestion.js";
import { mountTransport } from "./transport.js";
import { mountVerdict } from "./verdict.js";

export function mountPanels() {
  mountNotices();
  mountTransport();
  mountShortcuts();
  mountGlossary();
  mountGoal();
  mountStatus();
  mountSuggestion();
  mountVerdict();
  mountNeuron();
  mountArithmetic();
  mountPointing();
  mountCurves();
  mountDataChoice();
  mountPointTable();
  mountSettings();
  mountAppearance();
  mountFeatures();
  mountStartWeights();
}
