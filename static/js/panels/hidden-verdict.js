/** A network's verdict is about its last hidden layer at one step, so it is asked for as the step changes. */

import { complain, state } from "../play/state.js";

/**
 * @import {Verdict} from "../base/types.js"
 * @import {RemoteRun} from "../play/remote-run.js"
 */

// The next click or step may make the question needless.
const SETTLE_MS = 250;
const PLAYING_MS = 1000;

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
    if (run && frame?.state.hidden && !isCurrent()) {
      const { step } = frame.state;
      const reply = await run.get("/separability", { step }).catch(complain);
      known = { run, step, verdicts: reply?.units ?? null };
    }
    isAsking = false;
    onArrival();
  }

  return () => {
    if (state.frame && !isCurrent() && !isAsking) ask();
    return { verdicts: known?.run === state.run ? known.verdicts : null, isCurrent: isCurrent() };
  };
}
