/** What the page knows, and who wants to hear when it changes. No DOM in here. */

/**
 * @import {Frame, Timeline, View} from "../base/types.js"
 * @import {Connection} from "../client/api.js"
 * @import {RemoteRun} from "./remote-run.js"
 */

/**
 * data: another stretch is on screen, so points or settings may differ. run: more is known about its run.
 * frame: another step is on screen. player: playing, or the speed. view: `state.view`, or the theme.
 * tool: what a click does. notice: a message, or the connection.
 * @typedef {"data" | "run" | "frame" | "player" | "view" | "tool" | "notice"} Topic
 */

/** @type {Readonly<View>} */
export const DEFAULT_VIEW = {
  tab: "plane",
  notation: "01",
  axes: [0, 1],
  bounds: null,
  snap: false,
  separator: false,
  firing: false,
  tabs: {},
};

export const state = {
  /** @type {Timeline} */
  timeline: { stretches: [], ends: [], index: 0, step: 0 },
  /** @type {Timeline[]} */
  undo: [],
  /** @type {Timeline[]} */
  redo: [],
  /** @type {RemoteRun | null} The run of the stretch on screen; null without points. */
  run: null,
  /** @type {Frame | null} Null until the run has answered. Once it is set, so is `run.info`. */
  frame: null,
  /** How long the frame will stay, which is how long a movement may take. */
  frameSeconds: 0,
  /** Whether steps were passed over on the way to this frame. */
  skipping: false,
  playing: false,
  speed: 1,
  /** @type {View} */
  view: DEFAULT_VIEW,
  /** @type {"add" | "relabel" | "erase" | "pan"} */
  tool: "add",
  chosenClass: 0,
  notice: "",
  /** @type {Connection} */
  connection: "ok",
};

export const stretch = () => state.timeline.stretches[state.timeline.index];

/** @type {{topics: Topic[], listener: (changed: Set<Topic>) => void}[]} */
const listeners = [];
/** @type {Set<Topic>} */
let pending = new Set();

/**
 * Listeners run once, after the present task's changes are all made.
 * @param {...Topic} topics
 */
export function emit(...topics) {
  if (pending.size === 0) queueMicrotask(flush);
  for (const topic of topics) pending.add(topic);
}

function flush() {
  const changed = pending;
  pending = new Set();
  if (!stretch()) return;
  for (const { topics, listener } of listeners) {
    if (topics.some((topic) => changed.has(topic))) listener(changed);
  }
}

/**
 * @param {Topic[]} topics
 * @param {(changed: Set<Topic>) => void} listener
 */
export function on(topics, listener) {
  listeners.push({ topics, listener });
}

/** @param {Partial<View>} changes */
export function setView(changes) {
  state.view = { ...state.view, ...changes };
  emit("view");
}

/** @param {string} message An empty one clears the notice. */
export function notify(message) {
  state.notice = message;
  emit("notice");
}

/**
 * For a promise's `catch`: tells the user, unless the work was only called off.
 * @param {unknown} error
 */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  notify(error instanceof Error ? error.message : String(error));
}
