/** Where the run stands, in a sentence that counts along the whole timeline. */

import { boot } from "../base/boot.js";
import { byId, throttled } from "../base/dom.js";
import { counted, whole } from "../base/format.js";
import { shownSentence } from "../base/names.js";
import { changeSettings, goOn } from "../play/edits.js";
import { isVerdictWithheld } from "../play/mode.js";
import { isNetwork } from "../play/models.js";
import { runToEnd } from "../play/player.js";
import { totals } from "../play/position.js";
import { worded } from "../play/refusals.js";
import { complain, on, segment, state } from "../play/state.js";
import { writeFacts } from "./facts.js";
import { setSentence } from "./glossary.js";

/** @import {RunState} from "../base/types.js" */

const WRITE_MS = 120;

/**
 * The engine counts from the last edit, so the counts of the whole timeline go into its sentence.
 * @param {RunState} shown
 */
function sentence({ status, weights, diagnosis }) {
  const { step, epoch, updates } = totals();
  const learner = isNetwork(segment().settings) || weights.length > 1 ? "network" : "neuron";
  const counts = { step: whole(step), epochs: counted(epoch, "epoch"), updates: counted(updates, "update") };
  const headline = step ? worded(diagnosis.headline, counts) : `Press Play to watch the ${learner} learn.`;
  // The verdict has a line of its own.
  const isDiscreet =
    ["converged", "epoch_limit"].includes(status) &&
    (diagnosis.code === "not_separable" || isVerdictWithheld());
  return isDiscreet ? headline : `${headline} ${worded(diagnosis.template)}`.trim();
}

function statusText() {
  const { frame, run } = state;
  if (!run) return "There is nothing to learn yet. Add points, or pick some data.";
  if (run.refusal) return `This cannot run. ${run.refusal}`;
  if (!frame) return "Getting ready…";
  // By hand has a count of its own.
  const whose = state.view.tab === "hand" ? "This is about the rule’s weights, not yours. " : "";
  return whose + sentence(frame.state);
}

/** The settings that the status proposes for a network. Go on stands for more epochs, and a lesson leads on by itself. */
function advisedChange() {
  const { change, field } = state.frame?.state.diagnosis ?? {};
  const isOffered = field !== "max_epochs" && !boot.guided && !isVerdictWithheld();
  return change && isOffered && isNetwork(segment().settings) ? change : null;
}

async function followAdvice() {
  const change = advisedChange();
  if (!change) return;
  await changeSettings(change);
  await runToEnd();
}

export function mountStatus() {
  const status = byId("status");
  const more = byId("go-on");
  more.addEventListener("click", ({ detail }) => detail < 2 && goOn().catch(complain));
  const follow = byId("follow-advice");
  follow.addEventListener("click", ({ detail }) => detail < 2 && followAdvice().catch(complain));

  const write = throttled(WRITE_MS, () => {
    const { frame, run } = state;
    // A screen reader would otherwise read out every frame.
    status.ariaBusy = String(state.playing);
    status.dataset.status = frame?.state.status ?? (run && !run.refusal ? "running" : "empty");
    status.classList.toggle("with-mistakes", Boolean(frame?.state.misclassified));
    more.hidden = frame?.state.status !== "epoch_limit";
    follow.hidden = !advisedChange();
    more.classList.toggle("primary", Boolean(follow.hidden));
    setSentence(status, shownSentence(statusText()));
    // While a run gets ready the old figures stay, so that the column does not jump.
    if (frame || !run || run.refusal) writeFacts();
  });
  on(["run", "frame", "player", "view"], () => write(!state.playing));
}
