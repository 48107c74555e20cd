/**
 * A run's set-up: a recipe, and over it the settings that the user chose. The settings that run follow from
 * those two, the reader's book and what the library adapts. A chosen setting that does not apply just now
 * is remembered, and comes back when it does.
 */

import { boot, recipeNamed } from "../base/boot.js";
import { convention } from "./convention.js";
import { defaultOf, fitted, settingLabel } from "./declared.js";
import { activationsOf, isNetwork, modelOf } from "./models.js";
import { notify } from "./state.js";

/**
 * @import {Data, RunInfo, SettingName, Settings, Segment} from "../base/types.js"
 * @import {Values} from "./declared.js"
 */

/** @type {SettingName[]} The settings that hold typed starting weights. */
export const START = ["initial_weights", "initial_bias", "initial_hidden"];

/**
 * What "Add a hidden layer" gives XOR. Three random units already make its four patterns separable, which leaves
 * nothing to watch, and two learn it from the recipe's seed. The user did not type it, so it goes with the data.
 */
export const XOR_LAYER = [2];

/** What the library adapts depends on these, beside the data and the features. */
const STRUCTURE = ["hidden", "hidden_activation", "model", "optimizer"];

/** @type {(values: Values, isKept: (name: string) => boolean) => Values} */
const filtered = (values, isKept) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => isKept(name)));

/** @type {(values: Values, names?: readonly string[]) => Values} */
export const only = (values, names = []) => filtered(values, (name) => names.includes(name));

/** @type {(values: Values, names: readonly string[]) => Values} */
export const except = (values, names) => filtered(values, (name) => !names.includes(name));

/** @type {(values: Values, names: readonly string[]) => Settings} Nor any that is null. */
export const without = (values, names) => filtered(except(values, names), (name) => values[name] !== null);

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Values} settings */
export const hasStart = (settings) => START.some((name) => settings[name]);

/**
 * The numbers of features and of output units, known without a run.
 * @param {Pick<Segment, "data" | "settings">} part
 */
export function shapeOf({ data: { classes, input_names }, settings }) {
  const isOneEach =
    classes.length > 2 ||
    modelOf(settings).joint ||
    settings.unit_per_class ||
    settings.multiclass === "argmax";
  return {
    features: (settings.features ?? input_names).length,
    units: isOneEach ? Math.max(1, classes.length) : 1,
  };
}

/**
 * Without the typed layers that do not have the shape that the run needs.
 * @param {Values} chosen
 * @param {Pick<Segment, "data" | "settings">} part
 * @returns {Values}
 */
function withStartThatFits(chosen, part) {
  const { hidden, initial_hidden, initial_weights, initial_bias } = part.settings;
  const { features, units } = shapeOf(part);
  const sizes = [features, ...(hidden ?? []), units];
  /** @type {(weights: number[][] | undefined, layer: number) => boolean} */
  const fits = (weights, layer) => weights?.length === sizes[layer + 1] && weights[0].length === sizes[layer];
  const layers = sizes
    .slice(2)
    .map((_, n) => (fits(initial_hidden?.[n]?.weights, n) ? initial_hidden?.[n] : null));
  const outputFits =
    (!initial_weights || fits(initial_weights, layers.length)) &&
    (!initial_bias || initial_bias.length === units);
  const kept = except(chosen, outputFits ? ["initial_hidden"] : START);
  return layers.some(Boolean) ? { ...kept, initial_hidden: layers } : kept;
}

/**
 * Whether a typed order, if any, lists as many rows as the data have.
 * @param {Settings} settings
 * @param {Data} data
 */
const orderFits = ({ order }, { rows }) =>
  !Array.isArray(order) || (Array.isArray(order[0]) ? order[0] : order).length === rows;

/**
 * @param {string} task
 * @param {boolean} [wantsLayers] Prefer a recipe with hidden layers.
 */
export function firstRecipeFor(task, wantsLayers = false) {
  const suited = boot.recipes.filter((recipe) => recipe.task === task);
  return suited.find(({ settings }) => isNetwork(settings) === wantsLayers) ?? suited[0];
}

/**
 * A lesson keeps to the numbers in its text, so there the book changes only the symbols.
 * @param {string} recipe
 * @param {Values[]} sources What goes before the recipe, the strongest first.
 */
export function resolved(recipe, sources, { tie } = convention()) {
  const { task, settings } = recipeNamed(recipe);
  // Under argmax, most books' tie rules do not apply.
  const ties = [{ tie }, { tie: boot.settings.tie.default_if?.[1] }];
  return fitted(task, ...sources, settings, ...(boot.lesson ? [] : ties));
}

/**
 * A chosen value that does not apply stays among the settings, for the server to refuse.
 * @param {string} recipe
 * @param {Values} [chosen]
 * @returns {Pick<Segment, "recipe" | "chosen" | "settings" | "adapt">}
 */
export function setupOf(recipe, chosen = {}, book = convention()) {
  const settings = { ...resolved(recipe, [chosen], book), ...without(chosen, []) };
  return { recipe, chosen, settings, adapt: isNetwork(settings) && !hasStart(settings) };
}

/**
 * Where that was not recorded, it is whatever differs from the recipe and the defaults.
 * @param {Segment} part
 * @returns {Values}
 */
export function chosenOf({ data, recipe, chosen, settings, adapted = [] }) {
  if (chosen) return chosen;
  const features = data.input_names.map((_, k) => `x${k + 1}`);
  const own = recipeNamed(recipe).settings;
  const { tie } = resolved(recipe, [only(settings, ["model", "multiclass"])]);
  /** @type {Values} */
  const usual = { features, tie, ...own };
  /** @type {Values} */
  const values = {
    ...Object.fromEntries(Object.keys(own).map((name) => [name, null])),
    ...without(settings, []),
  };
  /** @param {string} name */
  const isUsual = (name) => isSame(values[name], usual[name] ?? defaultOf(name, settings, data.task));
  return filtered(except(values, adapted), (name) => !isUsual(name));
}

/**
 * The chosen settings that go along to another rule, as each one's declaration says.
 * @param {Segment} part
 * @param {string} recipe
 * @param {boolean} [isComparison] Two runs that are compared differ in no more than their rules do.
 */
export const carriedTo = (part, recipe, isComparison = false) =>
  filtered(chosenOf(part), (name) => {
    const { carry } = boot.settings[name] ?? {};
    if (carry === "shared" || carry === "kept") return true;
    return (carry === "yields" || isComparison) && !(name in recipeNamed(recipe).settings);
  });

/**
 * The set-up after a change, without what the user typed for another shape of data or of unit.
 * @param {Segment} before
 * @param {{data?: Data, recipe?: string, chosen?: Values, book?: ReturnType<typeof convention>}} change
 * @param {boolean} [isUnderWay] Training goes on from where it is, so nothing is adapted anew.
 * @returns {Segment}
 */
export function revised(before, change, isUnderWay = false) {
  const { data = before.data, recipe = before.recipe, book } = change;
  let { chosen = chosenOf(before) } = change;
  if (!isSame(data.input_names, before.data.input_names)) chosen = except(chosen, ["features", ...START]);
  if (data !== before.data && !isUnderWay && chosen.hidden === XOR_LAYER) chosen = except(chosen, ["hidden"]);
  if (data.test) chosen = except(chosen, ["test_fraction"]);
  if (!orderFits(chosen, data)) chosen = except(chosen, ["order"]);
  const { hidden } = resolved(recipe, [chosen], book);
  if (hidden?.length && Array.isArray(chosen.hidden_activation)) {
    const names = activationsOf({ hidden, hidden_activation: chosen.hidden_activation });
    chosen = { ...chosen, hidden_activation: new Set(names).size > 1 ? names : names[0] };
  }
  const asked = resolved(recipe, [chosen], book);
  if (!targetsFit(asked)) chosen = except(chosen, ["target_values"]);

  const hasOtherFeatures = !isSame(asked.features, before.settings.features);
  if (START.every((name) => chosen[name] === chosenOf(before)[name])) {
    // A single unit's weights are no weights for a network's output, whatever their shape.
    const isSameKind = isNetwork(asked) === isNetwork(before.settings);
    chosen = isSameKind ? withStartThatFits(chosen, { data, settings: asked }) : except(chosen, START);
  }

  // A lesson keeps to the numbers in its text.
  const isRebuilt = !boot.lesson && STRUCTURE.some((name) => !isSame(chosen[name], chosenOf(before)[name]));
  const hasOtherNeeds =
    !isUnderWay &&
    (data !== before.data ||
      recipe !== before.recipe ||
      hasOtherFeatures ||
      isRebuilt ||
      isNetwork(asked) !== isNetwork(before.settings));
  const adapt = Boolean(before.adapt || hasOtherNeeds) && isNetwork(asked) && !hasStart(chosen);
  // Until the library has answered, what it last adapted stands in, so that the controls do not flicker.
  const isStale = hasOtherNeeds && !(adapt && recipe === before.recipe);
  const adapted = isStale ? [] : (before.adapted ?? []).filter((name) => !(name in chosen));
  const settings = resolved(recipe, [chosen, only(before.settings, adapted)], book);
  return { data, recipe, chosen, settings, adapted, adapt, carried: null };
}

/** @param {Settings} settings Whether the output reaches the midpoint of the typed targets, if any. */
function targetsFit(settings) {
  const [targets, { range }] = [settings.target_values, modelOf(settings)];
  const midpoint = targets && (targets[0] + targets[1]) / 2;
  return midpoint === undefined || !range || (range[0] < midpoint && midpoint < range[1]);
}

/**
 * As `revised`, and names the user's choices that no longer hold.
 * @param {Segment} before
 * @param {Parameters<typeof revised>[1]} change
 * @param {{asked?: readonly string[], isUnderWay?: boolean}} [options] `asked`: what the user has just set.
 */
export function revisedAloud(before, change, { asked = [], isUnderWay = false } = {}) {
  const next = revised(before, change, isUnderWay);
  /** @type {Values[]} */
  const [chosen, was, is] = [except(chosenOf(before), asked), before.settings, next.settings];
  const lost = Object.keys(chosen).filter(
    (name) =>
      chosen[name] !== XOR_LAYER &&
      isSame(chosen[name], was[name]) &&
      !isSame(was[name], is[name] ?? defaultOf(name, is, next.data.task)) &&
      !(name === "hidden_activation" && isSame(next.chosen?.[name], is[name])) &&
      !(name === "initial_hidden" && isSame(was[name]?.filter(Boolean), is[name]?.filter(Boolean))),
  );
  const labels = [...new Set(lost.map((name) => `“${settingLabel(name)}”`))];
  if (lost.length) notify(`This change replaces what you chose for ${inWords(labels)}. Undo brings it back.`);
  return next;
}

/** @param {string[]} items */
const inWords = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * The set-up on other data. It keeps the rule if that suits them.
 * @param {Segment} before
 * @param {Data} data
 * @param {string} [recipe] Takes the place of the rule.
 */
export function withData(before, data, recipe) {
  if (!recipe && before.data.task === data.task) return revisedAloud(before, { data });
  const id = recipe ?? firstRecipeFor(data.task).id;
  return revisedAloud(before, { data, recipe: id, chosen: carriedTo(before, id) });
}

/**
 * What a request says of the set-up. The library adapts only settings that it was not given.
 * @param {Segment} part
 */
export function requestedOf(part) {
  const { recipe, settings, adapt } = part;
  if (!adapt) return { settings };
  const unset = Object.keys(recipeNamed(recipe).settings).filter((name) => chosenOf(part)[name] === null);
  const given = {
    ...Object.fromEntries(unset.map((name) => [name, boot.settings[name].default ?? null])),
    ...filtered(settings, (name) => isSame(chosenOf(part)[name], /** @type {Values} */ (settings)[name])),
  };
  return { recipe, adapt, settings: given };
}

/**
 * Writes what the library adapted into a segment that asked for it. From then on its settings are complete,
 * so it gives the same run wherever it is opened.
 * @param {Segment} part
 * @param {RunInfo} info
 */
export function settle(part, { settings, adapted = [] }) {
  const whole = resolved(part.recipe, [chosenOf(part), only(settings, adapted)]);
  Object.assign(part, { settings: whole, adapted, adapt: false });
}

/**
 * @param {Segment} part
 * @param {Values} shown The settings that were on screen until the library answered.
 * @returns {string} Empty if nothing that was adapted has changed.
 */
export function adaptationNews({ settings, adapted = [] }, shown) {
  /** @type {(name: string, value: any) => string} */
  const worded = (name, value) =>
    name === "hidden"
      ? `the network now has ${value.join(" + ")} hidden units`
      : `${settingLabel(name)} is now ${value === true ? "on" : (settingLabel(name, value) ?? value)}`;
  const news = Object.entries(only(settings, adapted))
    .filter(([name, value]) => !isSame(value, shown[name]))
    .map(([name, value]) => worded(name, value));
  return news.length ? `To suit these data, ${inWords(news)}.` : "";
}
