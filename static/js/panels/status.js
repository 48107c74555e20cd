/** Where the run stands, in a sentence that counts along the whole timeline. */

import { byId, throttled } from "../base/dom.js";
import { counted, number, whole } from "../base/format.js";
import { shownSentence } from "../base/names.js";
import { isNetwork, modelOf } from "../play/models.js";
import { goOn } from "../play/player.js";
import { totals } from "../play/position.js";
import { complain, on, state, stretch } from "../play/state.js";
import { writeFacts } from "./facts.js";
import { setSentence } from "./glossary.js";
import { isVerdictWithheld } from "./verdict.js";

/** @import {RunState} from "../base/types.js" */

const WRITE_MS = 120;

/** @param {RunState} shown */
function standing({ misclassified, loss }) {
  if (misclassified === null) return `the error is ${number(loss)}`;
  if (misclassified === 0) return "no point is wrong";
  return `${whole(misclassified)} ${misclassified === 1 ? "point is" : "points are"} wrong`;
}

/**
 * The engine's own sentence counts from the last edit, so it serves only where there has been none.
 * @param {RunState} shown
 */
function sentence(shown) {
  const { step, epoch, updates } = totals();
  // The verdict has a line of its own.
  const isDiscreet =
    ["converged", "epoch_limit"].includes(shown.status) &&
    (shown.diagnosis?.code === "not_separable" || isVerdictWithheld());
  if (shown.status !== "running" && step === shown.step && !isDiscreet) return shown.reason;
  const epochs = counted(epoch, "epoch");
  const effort = modelOf(stretch().settings).smooth ? epochs : `${counted(updates, "update")} in ${epochs}`;
  const learner = isNetwork(stretch().settings) || shown.weights.length > 1 ? "network" : "neuron";
  const heads = {
    running: step ? `Learning: ${standing(shown)}.` : `Press Play to watch the ${learner} learn.`,
    converged: `Converged after ${effort}: ${standing(shown)}.`,
    epoch_limit: `Stopped at the limit: ${standing(shown)}.`,
    diverged: `Diverged at step ${whole(step)}: the numbers overflowed.`,
  };
  if (isDiscreet) return heads[shown.status];
  return `${heads[shown.status]} ${shown.diagnosis?.values.advice ?? ""}`.trim();
}

function statusText() {
  const { frame, run } = state;
  if (!run) return "There is nothing to learn yet. Add points, or pick some data.";
  if (run.refusal) return `This cannot run. ${run.refusal[0].toUpperCase()}${run.refusal.slice(1)}`;
  return frame ? sentence(frame.state) : "Getting ready…";
}

export function mountStatus() {
  const status = byId("status");
  const more = byId("go-on");
  more.addEventListener("click", ({ detail }) => detail < 2 && goOn().catch(complain));

  const write = throttled(WRITE_MS, () => {
    const { frame, run } = state;
    // A screen reader would otherwise read out every frame.
    status.ariaBusy = String(state.playing);
    status.dataset.status = frame?.state.status ?? (run && !run.refusal ? "running" : "empty");
    status.classList.toggle("with-mistakes", Boolean(frame?.state.misclassified));
    more.hidden = frame?.state.status !== "epoch_limit";
    setSentence(status, shownSentence(statusText()));
    // While a run gets ready the old figures stay, so that the column does not jump.
    if (frame || !run || run.refusal) writeFacts();
  });
  on(["run", "frame", "player", "view"], () => write(!state.playing));
}
