/** Keeping settings consistent with each other and with the data, so that no edit leads to a refusal. */

import { boot, recipeNamed } from "../base/boot.js";
import { convention } from "./convention.js";
import { isNetwork, modelOf, takes } from "./models.js";

/** @import {Data, SettingName, Settings, Stretch} from "../base/types.js" */

/** @type {SettingName[]} The settings that hold typed starting weights. */
export const START = ["initial_weights", "initial_bias", "initial_hidden"];

/**
 * @param {Settings} settings
 * @param {(name: SettingName) => boolean} isKept
 * @returns {Settings}
 */
const filtered = (settings, isKept) =>
  Object.fromEntries(
    Object.entries(settings).filter(([name, value]) => value !== null && isKept(/** @type {any} */ (name))),
  );

/**
 * @param {Settings} settings
 * @param {readonly string[]} names
 */
export const without = (settings, names) => filtered(settings, (name) => !names.includes(name));

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * The numbers of features and of output units, known without a run.
 * @param {Pick<Stretch, "data" | "settings">} part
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
 * Without what the model, or another setting, rules out.
 * @param {Settings} settings
 */
export function fitted(settings) {
  const model = modelOf(settings);
  const hasLayers = isNetwork(settings) && takes(settings, "hidden");
  const isArgmax = settings.multiclass === "argmax" && takes(settings, "multiclass");
  const hasLoss = model.losses.includes(settings.loss ?? "");
  /** @type {{[Name in SettingName]?: boolean}} */
  const applies = {
    stop: model.stops.includes(settings.stop ?? ""),
    loss: hasLoss,
    bias_update: !model.smooth || settings.bias_update !== "radius",
    hidden: hasLayers,
    hidden_activation: hasLayers,
    initial_hidden: hasLayers,
    target_values: !hasLoss || settings.loss === "squared",
    tie: settings.tie === "mistake" || isArgmax === (settings.tie === "first"),
    batch_size: !isArgmax,
  };
  return filtered(settings, (name) => takes(settings, name) && applies[name] !== false);
}

/**
 * With the book's tie rule, where the model has ties and the settings name no rule. A lesson keeps to the
 * numbers in its text, so there the book changes only the symbols.
 * @param {Settings} settings
 * @returns {Settings}
 */
export function withTie(settings, { tie } = convention()) {
  if (boot.lesson || settings.tie || !takes(settings, "tie")) return settings;
  return { ...settings, tie: settings.multiclass === "argmax" && tie !== "mistake" ? "first" : tie };
}

/**
 * Whether the typed starting weights, if any, have the shape that the run needs.
 * @param {Pick<Stretch, "data" | "settings">} part
 */
export function startFits(part) {
  const { hidden, initial_hidden, initial_weights, initial_bias } = part.settings;
  const { features, units } = shapeOf(part);
  const sizes = [features, ...(hidden ?? []), units];
  /** @type {(weights: number[][], layer: number) => boolean} */
  const fits = (weights, layer) => weights.length === sizes[layer + 1] && weights[0].length === sizes[layer];
  return (
    (!initial_weights || fits(initial_weights, sizes.length - 2)) &&
    (!initial_bias || initial_bias.length === units) &&
    (!initial_hidden ||
      (initial_hidden.length === hidden?.length &&
        initial_hidden.every(({ weights }, n) => fits(weights, n))))
  );
}

/**
 * Whether a typed order, if any, lists as many rows as the data have.
 * @param {Settings} settings
 * @param {Data} data
 */
export const orderFits = ({ order }, { rows }) =>
  !Array.isArray(order) || (Array.isArray(order[0]) ? order[0] : order).length === rows;

/**
 * What the user chose about the data, the start and ties, rather than about the rule.
 * @param {Settings} settings
 * @param {string} [recipe] Whose own settings were not the user's choice.
 */
export function keptAcrossRecipes(settings, recipe) {
  const kept = ["features", "standardize", "test_fraction", "seed", "init", "tie", ...START];
  const own = recipe ? recipeNamed(recipe).settings : {};
  // A switch that is off is no choice about the next rule.
  const isChosen = (/** @type {SettingName} */ name) =>
    settings[name] !== false && !isSame(settings[name], own[name]);
  return filtered(settings, (name) => kept.includes(name) && isChosen(name));
}
