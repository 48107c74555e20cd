/**
 * The settings that a network needs on its data, beyond those of its recipe.
 *
 * The recipes suit a few inputs of about the plane's size. A stretch lists the settings that were adapted, so
 * that they go back when other data or another rule arrive. A single unit is never adapted: its numbers are
 * those that a student gets by hand.
 */

import { recipeNamed } from "../base/boot.js";
import { isNetwork } from "./models.js";
import { isSame, START, without } from "./settings.js";
import { notify } from "./state.js";
import { termAt, termsOf } from "./terms.js";

/** @import {SettingName, Settings, Stretch} from "../base/types.js" */

/** @typedef {Pick<Stretch, "data" | "recipe" | "settings" | "adapted">} SetUp */

// A feature that lies further from 0, or is wider, saturates the hidden units. A narrower one hardly moves them.
const LARGEST_MEAN = 1.25;
const [NARROWEST, WIDEST] = [0.4, 3];
// A step moves an activation in proportion to the number of features.
const MANY_FEATURES = 16;
const RATE_FOR_MANY = 0.05;
/** The most that the page edits. */
export const MAX_LAYER_UNITS = 8;

/** @param {number[]} values Of one feature. */
function isOutOfScale(values) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  const varies = values.some((value) => value !== values[0]);
  return Math.abs(mean) > LARGEST_MEAN || deviation > WIDEST || (varies && deviation < NARROWEST);
}

/**
 * @param {SetUp} setUp
 * @returns {Settings}
 */
function needsOf({ data, settings }) {
  const { hidden = [], learning_rate = 0 } = settings;
  const terms = termsOf(settings.features, data.input_names.length);
  const width = Math.min(MAX_LAYER_UNITS, data.classes.length);
  return {
    ...(terms.some((term) => isOutOfScale(data.inputs.map((row) => termAt(term, row)))) && {
      standardize: true,
    }),
    hidden: hidden.map((size) => Math.max(size, width)),
    ...(terms.length > MANY_FEATURES && learning_rate > RATE_FOR_MANY && { learning_rate: RATE_FOR_MANY }),
  };
}

/**
 * @param {SetUp} setUp
 * @returns {Settings} With the recipe's own values in place of the adapted ones.
 */
export function unadapted({ recipe, settings, adapted = [] }) {
  if (adapted.length === 0) return settings;
  const own = Object.entries(recipeNamed(recipe).settings);
  const restored = own.filter(([name]) => adapted.some((one) => one === name));
  return { ...without(settings, adapted), ...Object.fromEntries(restored) };
}

/**
 * Only a setting that still has its recipe's value is adapted.
 * @template {SetUp} Part
 * @param {Part} part
 * @param {readonly string[]} [chosen] Settings that stay even so, since the user has just asked for them.
 * @returns {Part}
 */
export function adapt(part, chosen = []) {
  // Typed starting weights were meant for the settings on screen.
  if (START.some((name) => part.settings[name])) return { ...part, adapted: undefined };
  const settings = unadapted(part);
  const { targets } = part.data;
  const hasTask = targets.some((target) => target !== targets[0]);
  const own = recipeNamed(part.recipe).settings;
  const needs = isNetwork(settings) && hasTask ? needsOf({ ...part, settings }) : {};
  const names = /** @type {SettingName[]} */ (Object.keys(needs)).filter(
    (name) => !chosen.includes(name) && isSame(settings[name], own[name]) && !isSame(needs[name], own[name]),
  );
  const changes = Object.fromEntries(names.map((name) => [name, needs[name]]));
  return { ...part, settings: { ...settings, ...changes }, adapted: names.length ? names : undefined };
}

/**
 * As `adapt`, and tells the user what has changed on screen.
 * @template {SetUp} Part
 * @param {Part} part
 * @param {Settings} before
 * @param {readonly string[]} [chosen]
 */
export function adaptAloud(part, before, chosen) {
  const result = adapt(part, chosen);
  const { settings, adapted = [] } = result;
  /** @type {{[Name in SettingName]?: string}} */
  const words = {
    standardize: "Standardise is now on",
    hidden: `the hidden layer has ${settings.hidden?.[0]} units`,
    learning_rate: `the learning rate is ${settings.learning_rate}`,
  };
  const news = adapted
    .filter((name) => !isSame(settings[name], before[name]))
    .map((name) => words[name] ?? "");
  if (news.length)
    notify(`To help the network learn these data, ${new Intl.ListFormat("en-GB").format(news)}.`);
  return result;
}
