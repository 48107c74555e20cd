/** The timeline and the view as text that a browser can keep. */

import { attachRecorded } from "./loading.js";
import { runOf, setTimeline } from "./position.js";
import { complain, emit, setView, state, stretch } from "./state.js";
import { store } from "./store.js";
import { timelineOf } from "./timeline.js";
import { usableView } from "./view.js";

/** @import {Stretch, Timeline} from "../base/types.js" */

// A released format: a later version must still read what this one wrote.
const FORMAT = 1;

/** @param {boolean} [isBrief] Leaves out all but the stretch on screen, for a storage with little room. */
export function workingCopy(isBrief = false) {
  const timeline = isBrief ? timelineOf(stretch(), state.timeline.step) : state.timeline;
  const datas = [...new Set(timeline.stretches.map((part) => part.data))];
  const stretches = timeline.stretches.map((part) => ({ ...part, data: datas.indexOf(part.data) }));
  return JSON.stringify({ format: FORMAT, datas, timeline: { ...timeline, stretches }, view: state.view });
}

/**
 * @param {string | null} text
 * @returns {{timeline: Timeline, view: ReturnType<typeof usableView>, isCounted: boolean} | null} Null for what
 *   is no working copy.
 */
export function readCopy(text) {
  try {
    const { format, datas, timeline, view } = JSON.parse(text ?? "");
    /** @type {Stretch[]} */
    const stretches = timeline.stretches.map((/** @type {any} */ part) => ({
      ...part,
      data: datas[part.data],
    }));
    if (format !== FORMAT || !stretches[timeline.index].data.inputs) return null;
    const counts = timeline.ends.map(() => ({ epoch: 0, updates: 0 }));
    const isCounted = "counts" in timeline || counts.length === 0;
    return { timeline: { counts, reached: null, ...timeline, stretches }, view: usableView(view), isCounted };
  } catch {
    return null;
  }
}

/** Release 1.0 did not note the epochs and updates before each edit. */
async function recount() {
  const { stretches, ends } = state.timeline;
  const frames = await Promise.all(ends.map((end, n) => runOf(stretches[n])?.frameAt(end)));
  if (stretches !== state.timeline.stretches) return;
  const counts = frames.map((frame) => ({
    epoch: frame?.state.epoch ?? 0,
    updates: frame?.state.updates ?? 0,
  }));
  store.timeline = { ...state.timeline, counts };
  emit("frame");
}

/** @param {NonNullable<ReturnType<typeof readCopy>>} copy */
export async function restoreCopy({ timeline, view, isCounted }) {
  setView(view);
  attachRecorded(timeline.stretches[0]);
  await Promise.all([setTimeline(timeline), isCounted || recount().catch(complain)]);
}
