/**
 * Edits of points and settings. Each can be undone.
 *
 * Points carry on from the weights on screen, and so does the rate while a run is under way. Every other
 * setting begins again from the starting weights. The epoch limit is no edit.
 */

import { boot, recipeNamed } from "../base/boot.js";
import { adaptAloud, MAX_LAYER_UNITS, unadapted } from "./adapting.js";
import { convention } from "./convention.js";
import { firstRecipeFor, loadPreset } from "./loading.js";
import { isNetwork, takes } from "./models.js";
import { pause, setEpochLimit } from "./player.js";
import { blank } from "./points.js";
import { goTo } from "./position.js";
import {
  fitted,
  isSame,
  keptAcrossRecipes,
  orderFits,
  START,
  startFits,
  without,
  withTie,
} from "./settings.js";
import { chooseClass, chooseTool, emit, notify, state, stretch } from "./state.js";
import { carryOn, commit, restart, travel } from "./timeline.js";
import { viewOfNew } from "./view.js";

/** @import {Data, SettingChanges, SettingName, Settings, Stretch} from "../base/types.js" */

/** The page edits networks up to this size. */
export const MAX_LAYERS = 6;
export { MAX_LAYER_UNITS };

/**
 * Drops what the user typed for another shape of data or of unit, and says so.
 * @param {Settings} settings
 * @param {Data} data
 * @param {boolean} [isStartStale] The starting weights may still fit, but they would mean something else.
 */
function suitedTo(settings, data, isStartStale = false) {
  let kept = settings;
  if (!orderFits(kept, data)) {
    kept = without(kept, ["order"]);
    notify("The number of points changed, so the order that you typed was dropped.");
  }
  if (START.some((name) => kept[name]) && (isStartStale || !startFits({ data, settings: kept }))) {
    kept = without(kept, START);
    notify("Your starting weights no longer fit, so they were dropped. Undo brings them back.");
  }
  return kept;
}

/**
 * @param {Partial<Stretch>} change
 * @param {readonly string[]} [chosen] The settings that the user has just asked for.
 * @returns {Stretch} The stretch on screen with the change, and with the settings that a network then needs.
 */
const adaptedTo = (change, chosen) => adaptAloud({ ...stretch(), ...change }, stretch().settings, chosen);

/** @param {string} reason */
function refuseEdit(reason) {
  notify(reason);
  // A cell that was typed into goes back to its point's value.
  emit("data");
}

/** @param {Data} data The points on screen, edited. */
export async function editPoints(data) {
  if (state.lock) return refuseEdit(state.lock);
  const before = stretch();
  if (data.input_names.length !== before.data.input_names.length) {
    const settings = suitedTo(without(before.settings, ["features"]), data);
    const bare = { ...data, test: undefined, coding: undefined };
    return restart(adaptedTo({ data: bare, settings }), viewOfNew(data));
  }
  const change = { data, settings: suitedTo(before.settings, data) };
  // Training that has begun keeps its settings, and a lesson keeps to the numbers in its text.
  const isSettled = state.timeline.step > 0 || before.carried || boot.lesson;
  if (data.rows > 0 && isSettled) return carryOn(change);
  return restart(adaptedTo(change));
}

/**
 * Settings that the change rules out are dropped; the change itself is for the server to judge.
 * @param {SettingChanges} changes
 */
export async function changeSettings(changes) {
  const before = stretch();
  const present = { ...state.run?.info?.settings, ...before.settings };
  const asked = /** @type {SettingName[]} */ (Object.keys(changes));
  const names = asked.filter((name) => !isSame(changes[name] ?? null, present[name] ?? null));
  if (names.length === 0) return;
  if (names.join() === "max_epochs" && changes.max_epochs) return setEpochLimit(changes.max_epochs);

  const given = without(/** @type {Settings} */ (changes), changes.hidden?.length ? [] : ["hidden"]);
  const replaced = [...asked, ...(names.includes("model") ? ["target_values"] : [])];
  if (changes.hidden?.length && !isNetwork(before.settings)) replaced.push("init");
  let settings = { ...fitted({ ...without(before.settings, replaced), ...given }), ...given };
  if (names.includes("model") || names.includes("multiclass")) settings = withTie(settings);
  if (!START.some((name) => given[name]))
    settings = suitedTo(settings, before.data, names.includes("features") || names.includes("hidden"));
  const data = given.test_fraction && before.data.test ? { ...before.data, test: undefined } : before.data;

  const isUnderWay = (state.timeline.reached?.status ?? "running") === "running";
  // Typed starting weights make the settings that they were typed for the user's own.
  const adapted = START.some((name) => given[name]) ? [] : before.adapted;
  const change = { data, settings, adapted: adapted?.filter((name) => !names.includes(name)) };
  if (names.join() === "learning_rate" && isUnderWay) return carryOn(change);
  const hasOtherNeeds = names.includes("features") || isNetwork(settings) !== isNetwork(before.settings);
  return restart(hasOtherNeeds ? adaptedTo(change, asked) : change);
}

/**
 * @param {string} id
 * @param {Settings} [overrides]
 */
function switchRule(id, overrides = {}) {
  const { data, recipe, settings: before } = stretch();
  const own = { ...recipeNamed(id).settings, ...overrides };
  const isReshaped = !isSame(own.hidden, before.hidden);
  const kept = without(keptAcrossRecipes(unadapted(stretch()), recipe), isReshaped ? ["init"] : []);
  const settings = suitedTo(withTie(fitted({ ...kept, ...own })), data, isReshaped);
  return restart(adaptedTo({ recipe: id, settings, adapted: undefined }, Object.keys(overrides)));
}

/** @param {string} id */
export async function chooseRecipe(id) {
  const recipe = recipeNamed(id);
  const { data } = stretch();
  // A rule that cannot use these data brings its own. Points that the user placed are never swapped for show.
  const wantsClasses = id === "classes" && data.classes.length < 3;
  if (recipe.task !== data.task || (wantsClasses && data.origin)) {
    await loadPreset({ preset: recipe.preset }, id);
    if (data.rows && !data.origin && stretch().recipe === id)
      notify(`${recipe.name} needs other data. Undo brings your points back.`);
    return;
  }
  if (wantsClasses)
    notify("Choose the next class above the plane and add its points: each class gets a unit.");
  await switchRule(id);
}

const networkRecipe = () => firstRecipeFor(stretch().data.task, true);

/**
 * A single unit takes on the settings of the network recipe, under which a network learns well.
 * @param {number[]} sizes Of the hidden layers, first layer first. None leaves the output layer alone.
 */
export function setHidden(sizes) {
  if (sizes.length && !isNetwork(stretch().settings))
    return switchRule(networkRecipe().id, { hidden: sizes });
  return changeSettings({ hidden: sizes.length ? sizes : null });
}

export async function addHiddenLayer() {
  const sizes = stretch().settings.hidden ?? [];
  if (sizes.length >= MAX_LAYERS)
    return notify(`The page edits networks of up to ${MAX_LAYERS} hidden layers.`);
  if (sizes.length === 0) return switchRule(networkRecipe().id);
  await setHidden([...sizes, Math.min(MAX_LAYER_UNITS, sizes[sizes.length - 1])]);
}

/** @param {Data | null} test Takes the place of a test fraction. */
export function setTestData(test) {
  const { data, settings } = stretch();
  return restart({
    data: { ...data, test: test ?? undefined },
    settings: without(settings, ["test_fraction"]),
  });
}

/**
 * Follows another book, whose tie rule the run takes on. `setView` changes the symbols alone.
 * @param {string} id
 */
export function chooseConvention(id) {
  const view = { convention: id };
  const before = stretch().settings;
  const settings = withTie(without(before, ["tie"]), convention({ ...state.view, ...view }));
  const isSameRun =
    boot.lesson || !takes(before, "tie") || settings.tie === (before.tie ?? state.run?.info?.settings.tie);
  return isSameRun ? commit({ view }) : restart({ settings }, view);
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
  return state.timeline.stretches.length === 1 && !stretch().carried ? goTo(0, 0) : restart({});
}

/** An empty plane, ready for two classes. The rule stays, and so do starting weights that fit. */
export async function clear() {
  if (state.lock) return refuseEdit(state.lock);
  const before = stretch();
  const data = blank(before.data.task);
  const isSameInputs = before.data.input_names.length === data.input_names.length;
  const settings = without(before.settings, isSameInputs ? [] : ["features"]);
  chooseTool("add");
  chooseClass(0);
  return restart(adaptedTo({ data, settings: suitedTo(settings, data) }), viewOfNew(data));
}

/** @param {"undo" | "redo"} way */
function go(way) {
  if (state[way].length) pause();
  return travel(way);
}

export const undo = () => go("undo");
export const redo = () => go("redo");
