/** What the page knows, and who wants to hear when it changes. No DOM in here. */

/**
 * @import {Frame, Highlight, Moment, Timeline, View} from "../base/types.js"
 * @import {Connection} from "../client/api.js"
 * @import {RemoteRun} from "./remote-run.js"
 */

/**
 * data: another stretch is on screen, so points or settings may differ. run: more is known about its run.
 * frame: another step is on screen. player: playing, or the speed. view: `state.view`, or the theme.
 * tool: what a click does. notice: a message, or the connection. highlight: what is pointed at.
 * @typedef {"data" | "run" | "frame" | "player" | "view" | "tool" | "notice" | "highlight"} Topic
 */

/** @type {Readonly<View>} */
export const DEFAULT_VIEW = {
  tab: "plane",
  convention: "threshold",
  leadingOne: false,
  notation: "01",
  unit: 0,
  axes: [0, 1],
  bounds: null,
  snap: false,
  separator: false,
  firing: false,
  theorem: false,
  curve: "mistakes",
  hard: false,
  firstLines: true,
  tabs: {},
};

export const state = {
  /** @type {Timeline} */
  timeline: { stretches: [], ends: [], index: 0, step: 0 },
  /** @type {Moment[]} */
  undo: [],
  /** @type {Moment[]} */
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
  /** @type {Highlight | null} */
  highlight: null,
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
  const view = { ...state.view, ...changes };
  const isSigned = ["minus_b", "plus_b_signed"].includes(view.convention);
  if (changes.notation && isSigned !== (changes.notation === "pm"))
    view.convention = isSigned ? "threshold" : "minus_b";
  else view.notation = isSigned ? "pm" : "01";
  state.view = view;
  emit("view");
}

/**
 * Keeps what a view wants kept, across reloads and in links.
 * @param {string} id
 * @param {unknown} kept
 */
export const setTab = (id, kept) => setView({ tabs: { ...state.view.tabs, [id]: kept } });

/**
 * Notes the bounds that the plane has just drawn. Nobody is told, since nothing on screen changes.
 * @param {View["bounds"]} bounds
 */
export function holdBounds(bounds) {
  state.view = { ...state.view, bounds };
}

/** The output unit that every view and the arithmetic speak of. */
export function chosenUnit() {
  const units = state.run?.info?.shape.units ?? stretch().data.classes.length;
  return state.view.unit < units ? state.view.unit : 0;
}

/** @param {number} unit */
export const chooseUnit = (unit) => setView({ unit });

/** @param {typeof state.tool} tool */
export function chooseTool(tool) {
  state.tool = tool;
  emit("tool");
}

/** @param {number} position Of the class that a click gives to a point. */
export function chooseClass(position) {
  state.chosenClass = position;
  chooseTool(state.tool === "relabel" ? "relabel" : "add");
}

/** @param {Highlight | null} highlight */
export function setHighlight(highlight) {
  state.highlight = highlight;
  emit("highlight");
}

/** @param {Connection} connection */
export function setConnection(connection) {
  if (connection === state.connection) return;
  state.connection = connection;
  emit("notice");
}

let noticeCause = "";

/**
 * @param {string} message An empty one clears the notice.
 * @param {string} [cause] A name by which `withdraw` can take it back.
 */
export function notify(message, cause = "") {
  state.notice = message;
  noticeCause = cause;
  emit("notice");
}

/** @param {string} cause That has passed. A notice about something else stays. */
export function withdraw(cause) {
  if (cause === noticeCause) notify("");
}

/**
 * For a promise's `catch`: tells the user, unless the work was only called off.
 * @param {unknown} error
 */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  notify(error instanceof Error ? error.message : String(error));
}
