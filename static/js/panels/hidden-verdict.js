/** A network's verdict is about its last hidden layer at one step, so it is asked for as the step changes. */

import { isNetwork } from "../play/models.js";
import { isRegression } from "../play/points.js";
import { complain, state, stretch } from "../play/state.js";

/**
 * @import {Verdict} from "../base/types.js"
 * @import {RemoteRun} from "../play/remote-run.js"
 */

// The next click or step may make the question needless.
const SETTLE_MS = 250;
const PLAYING_MS = 1500;

/** Before the first step it is asked only if wanted, or every click on the plane would cost the server. */
export function isHiddenVerdictDue() {
  const { data, settings, carried } = stretch();
  const isWanted = state.timeline.step > 0 || state.view.theorem || (settings.initial_hidden && !carried);
  return Boolean(isWanted) && isNetwork(settings) && !isRegression(data);
}

/**
 * @param {() => void} onArrival
 * @returns {() => {verdicts: Verdict[] | null, isCurrent: boolean}} The latest for the run on screen.
 */
export function followHiddenVerdict(onArrival) {
  /** @type {{run: RemoteRun, step: number, verdicts: Verdict[] | null} | null} */
  let known = null;
  let isAsking = false;
  const isCurrent = () => known?.run === state.run && known.step === state.timeline.step;

  async function ask() {
    isAsking = true;
    await new Promise((resolve) => setTimeout(resolve, state.playing ? PLAYING_MS : SETTLE_MS));
    const { run, frame } = state;
    if (run && frame && isHiddenVerdictDue() && !isCurrent()) {
      const { step } = frame.state;
      const reply = await run.get("/separability", { step }).catch(complain);
      known = { run, step, verdicts: reply?.units ?? null };
    }
    isAsking = false;
    onArrival();
  }

  return () => {
    if (!isHiddenVerdictDue()) return { verdicts: null, isCurrent: true };
    if (state.frame && !isCurrent() && !isAsking) ask();
    return { verdicts: known?.run === state.run ? known.verdicts : null, isCurrent: isCurrent() };
  };
}
