/**
 * Edits of points and settings. Each can be undone.
 *
 * Points carry on from the weights on screen, and so does the rate while a run is under way. The epoch limit
 * changes no step. Every other setting begins again from the starting weights.
 */

import { boot, recipeNamed } from "../base/boot.js";
import { convention } from "./convention.js";
import { loadPreset } from "./loading.js";
import { isNetwork, modelOf } from "./models.js";
import { isAtEnd, pause, play } from "./player.js";
import { blank, labelAt } from "./points.js";
import { attachRun, goTo } from "./position.js";
import {
  carriedTo,
  chosenOf,
  except,
  firstRecipeFor,
  hasStart,
  isSame,
  only,
  revisedAloud,
  without,
  XOR_LAYER,
} from "./settings.js";
import { chooseClass, chooseTool, emit, notify, segment, state } from "./state.js";
import { store } from "./store.js";
import { carryOn, commit, restart, travel } from "./timeline.js";
import { viewOfNew } from "./view.js";

/**
 * @import {Data, SettingChanges, View} from "../base/types.js"
 * @import {Values} from "./declared.js"
 */

/** The page edits networks up to this size. */
export const MAX_LAYERS = 6;
export const MAX_LAYER_UNITS = 8;

/** @param {string} reason */
function refuseEdit(reason) {
  notify(reason);
  // A cell that was typed into goes back to its point's value.
  emit("data");
}

/** @param {Data} data The points on screen, edited. */
export async function editPoints(data) {
  if (state.lock) return refuseEdit(state.lock);
  const before = segment();
  // When a class goes, those after it move up, and the next click must still give the same one.
  const place = data.classes.indexOf(labelAt(before.data, state.chosenClass));
  store.chosenClass = place < 0 ? Math.min(state.chosenClass, data.classes.length) : place;
  if (data.input_names.length !== before.data.input_names.length) {
    const bare = { ...data, test: undefined, coding: undefined };
    return restart(revisedAloud(before, { data: bare }), viewOfNew(data));
  }
  // Training that has begun keeps its settings, and a lesson keeps to the numbers in its text.
  const isUnderWay = data.rows > 0 && Boolean(state.timeline.step > 0 || before.carried || boot.lesson);
  return (isUnderWay ? carryOn : restart)(revisedAloud(before, { data }, { isUnderWay }));
}

/**
 * The changes become the user's own choices. Whether they apply is for the server to judge.
 * @param {SettingChanges & Values} changes Null takes a setting back to its default.
 * @param {Partial<View>} [view] Changes with them.
 */
export async function changeSettings(changes, view) {
  const before = segment();
  /** @type {Values} */
  const present = { ...state.run?.info?.settings, ...before.settings };
  const asked = Object.keys(changes);
  const names = asked.filter((name) => !isSame(changes[name] ?? null, present[name] ?? null));
  // Starting weights are a place to begin from, even if the run on screen began there too.
  const isStart = hasStart(changes);
  if (names.length === 0 && !isStart) return view && commit({ view });
  const isFirstLayer = changes.hidden?.length && !isNetwork(before.settings);
  if (isFirstLayer && !changes.hidden_activation) return addLayers(changes);
  if (names.join() === "max_epochs" && changes.max_epochs && !isStart && !view)
    return setEpochLimit(changes.max_epochs, true);

  // Typed starting weights make the settings that they were typed for the user's own. A rate is typed for
  // the optimiser on screen.
  const isMeant = (/** @type {string} */ name) => isStart || (name === "optimizer" && changes.learning_rate);
  const typedFor = only(before.settings, before.adapted?.filter(isMeant));
  const unset = asked.filter(
    (name) => changes[name] === null && !(name in recipeNamed(before.recipe).settings),
  );
  const chosen = except({ ...typedFor, ...chosenOf(before), ...changes }, unset);
  const data = changes.test_fraction && before.data.test ? { ...before.data, test: undefined } : before.data;
  const book = convention({ ...state.view, ...view });
  const next = revisedAloud(before, { data, chosen, book }, { asked });
  const change = { ...next, settings: { ...next.settings, ...without(changes, []) } };
  const isRunning = (state.timeline.reached?.status ?? "running") === "running";
  return names.join() === "learning_rate" && isRunning && !isStart && !view
    ? carryOn(change)
    : restart(change, view);
}

/**
 * The timeline and the counters stay. A run that stood at the old limit plays on.
 * @param {number} epochs
 * @param {boolean} isChosen Otherwise it holds only for this rule on these data.
 */
async function setEpochLimit(epochs, isChosen) {
  const { run, timeline } = state;
  const segments = timeline.segments.map((part, n) => {
    // Steps that an edit has built on stay within the limit.
    const needed = n < timeline.counts.length ? timeline.counts[n].epoch + 1 : 0;
    const settings = { ...part.settings, max_epochs: Math.max(epochs, needed) };
    const chosen = chosenOf(part);
    if (isChosen || chosen.max_epochs)
      return { ...part, settings, chosen: { ...chosen, max_epochs: epochs } };
    return { ...part, settings, chosen, adapted: [...new Set(part.adapted).add("max_epochs")] };
  });
  const isRaised = run?.info && epochs > run.info.settings.max_epochs;
  const wasHeldBack = isRaised && isAtEnd() && state.frame?.state.status === "epoch_limit";
  if (isRaised) attachRun(run.extended(segments[timeline.index]));
  const arrival = commit({ timeline: { ...timeline, segments } });
  if (wasHeldBack) play();
  await arrival;
}

/** At the epoch limit: doubles it, and plays on. Anywhere else it does nothing. */
export async function goOn() {
  const limit = state.frame?.state.status === "epoch_limit" && state.run?.info?.settings.max_epochs;
  const most = Number(boot.settings.max_epochs.bounds?.max);
  if (limit && limit < most) await setEpochLimit(Math.min(most, 2 * limit), false);
}

/** @param {string} id */
export async function chooseRecipe(id) {
  const recipe = recipeNamed(id);
  const { data } = segment();
  // A rule that cannot use these data brings its own. Points that the user placed are never swapped for show.
  const wantsClasses = id === "classes" && data.classes.length < 3;
  if (recipe.task !== data.task || (wantsClasses && data.origin)) {
    await loadPreset({ preset: recipe.preset }, id);
    if (data.rows && !data.origin && segment().recipe === id)
      notify(`${recipe.name} needs other data. Undo brings your points back.`);
    return;
  }
  if (wantsClasses)
    notify("Choose the next class above the plane and add its points: each class gets a unit.");
  await restart(revisedAloud(segment(), { recipe: id, chosen: carriedTo(segment(), id) }));
}

/**
 * A single unit becomes a network's output. What the user has not chosen comes from the network's recipe.
 * @param {Values} changes
 */
function addLayers(changes) {
  const before = segment();
  const { id, settings: own } = firstRecipeFor(before.data.task, true);
  const { smooth } = modelOf(before.settings, before.data.task);
  const chosen = except(without(chosenOf(before), []), smooth ? [] : ["model"]);
  // The output that the user picked from the list of rules stays, and so does the loss that typed targets need.
  const isOtherOutput = smooth && before.settings.model !== own.model;
  const output = {
    ...(isOtherOutput && only(before.settings, ["model", "loss", "l2", "learning_rate"])),
    ...(before.settings.target_values && { loss: "squared" }),
  };
  const change = { recipe: id, chosen: { ...output, ...chosen, ...changes } };
  return restart(revisedAloud(before, change, { asked: Object.keys(changes) }));
}

/** @param {number[]} sizes Of the hidden layers, first layer first. None leaves the output layer alone. */
export const setHidden = (sizes) => changeSettings({ hidden: sizes.length ? sizes : null });

export async function addHiddenLayer() {
  const sizes = segment().settings.hidden ?? [];
  if (sizes.length >= MAX_LAYERS)
    return notify(`The page edits networks of up to ${MAX_LAYERS} hidden layers.`);
  const { features, seed } = chosenOf(segment());
  const isPlainXor = segment().data.origin?.preset === "xor" && !features && seed === undefined;
  if (sizes.length === 0) return addLayers(isPlainXor ? { hidden: XOR_LAYER } : {});
  await setHidden([...sizes, Math.min(MAX_LAYER_UNITS, sizes[sizes.length - 1])]);
}

/** @param {Data | null} test Takes the place of a test fraction. */
export function setTestData(test) {
  const data = { ...segment().data, test: test ?? undefined };
  return restart(revisedAloud(segment(), { data }, { asked: ["test_fraction"], isUnderWay: true }));
}

/**
 * Follows another book, whose tie rule the run takes on unless the user or the rule has chosen one.
 * `setView` changes the symbols alone.
 * @param {string} id
 */
export function chooseConvention(id) {
  const [before, view] = [segment(), { convention: id }];
  const next = revisedAloud(before, { book: convention({ ...state.view, ...view }) });
  const tie = before.settings.tie ?? state.run?.info?.settings.tie;
  if (!boot.lesson && next.settings.tie !== tie) return restart(next, view);
  // What was chosen cannot be told from the settings once the book is another.
  Object.assign(before, { chosen: next.chosen });
  return commit({ view });
}

/**
 * As `setTab`, for a change that Undo should take back. For a drag, call it once and then `setTab`.
 * @param {string} id
 * @param {unknown} kept
 */
export function editTab(id, kept) {
  commit({ tabs: { [id]: kept } });
}

/** Back to the first starting weights, on the present data. */
export function reset() {
  pause();
  return state.timeline.segments.length === 1 && !segment().carried ? goTo(0, 0) : restart({});
}

/** An empty plane, ready for two classes. The rule stays, and so do starting weights that fit. */
export async function clear() {
  if (state.lock) return refuseEdit(state.lock);
  const before = segment();
  const data = blank(before.data.task);
  chooseTool("add");
  chooseClass(0);
  return restart(revisedAloud(before, { data }), viewOfNew(data));
}

/** @param {"undo" | "redo"} way */
function go(way) {
  if (state[way].length) pause();
  return travel(way);
}

export const undo = () => go("undo");
export const redo = () => go("redo");
