/** Keeps the timeline and the view in the browser, so that a reload loses nothing. */

import { boot } from "../base/boot.js";
import { usableView } from "./loading.js";
import { setTimeline } from "./position.js";
import { notify, on, setView, state, stretch } from "./state.js";
import { timelineOf } from "./timeline.js";

/** @import {Timeline} from "../base/types.js" */

// A released format: a later version must still read what this one wrote.
const FORMAT = 1;
const SAVE_MS = 500;

// Work on a shared link lasts as long as its tab, and leaves the visitor's own playground alone.
const storage = () => (boot.share ? sessionStorage : localStorage);
const KEY = `playground.copy${boot.share ? `.${boot.share}` : ""}`;

/** @param {Timeline} timeline */
function write(timeline) {
  const datas = [...new Set(timeline.stretches.map((part) => part.data))];
  const stretches = timeline.stretches.map((part) => ({ ...part, data: datas.indexOf(part.data) }));
  const copy = { format: FORMAT, datas, timeline: { ...timeline, stretches }, view: state.view };
  try {
    storage().setItem(KEY, JSON.stringify(copy));
    return true;
  } catch {
    return false;
  }
}

let warned = false;

function save() {
  if (!stretch() || write(state.timeline) || write(timelineOf(stretch(), state.timeline.step)) || warned)
    return;
  warned = true;
  if (window === window.top)
    notify("This browser cannot keep your work across a reload. Export it to keep it.");
}

/** @returns {boolean} Whether there was a copy to restore. */
export function restoreWorkingCopy() {
  try {
    const { format, datas, timeline, view } = JSON.parse(storage().getItem(KEY) ?? "{}");
    if (format !== FORMAT) return false;
    const stretches = timeline.stretches.map((/** @type {any} */ part) => ({
      ...part,
      data: datas[part.data],
    }));
    setTimeline({ ...timeline, stretches });
    setView(usableView(view));
    return true;
  } catch {
    return false;
  }
}

export function keepWorkingCopy() {
  let timer = 0;
  const saveNow = () => {
    clearTimeout(timer);
    if (timer) save();
    timer = 0;
  };
  on(["data", "frame", "view"], (changed) => {
    // While it plays, only an edit is worth the write; the step is saved on pausing or leaving.
    const wait = state.playing && !changed.has("data") ? 60_000 : SAVE_MS;
    if (wait === SAVE_MS) clearTimeout(timer);
    if (wait === SAVE_MS || !timer) timer = setTimeout(saveNow, wait);
  });
  addEventListener("pagehide", saveNow);
  document.addEventListener("visibilitychange", saveNow);
}
