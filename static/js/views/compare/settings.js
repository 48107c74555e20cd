/** The right run's settings: what it takes over from the left run, and what it has of its own. */

import { boot, recipeNamed } from "../../base/boot.js";
import { adapt, unadapted } from "../../play/adapting.js";
import { isNetwork, modelOf } from "../../play/models.js";
import { isRegression } from "../../play/points.js";
import { fitted, isSame, START, shapeOf, without, withTie } from "../../play/settings.js";
import { setTab, state, stretch } from "../../play/state.js";

/**
 * @import {Settings, Stretch} from "../../base/types.js"
 * @typedef {{recipe: string, settings: Settings}} Choice The settings that the right run has of its own.
 */

/** @returns {Choice} The kept one if it suits the data; else one that differs from the left run. */
export function chosen() {
  const { data, settings, recipe } = stretch();
  const kept = state.view.tabs.compare;
  if (boot.recipes.some(({ id, task }) => id === kept?.recipe && task === data.task)) {
    return { recipe: kept.recipe, settings: { ...kept.settings } };
  }
  const model = modelOf(settings, data.task);
  const rate = settings.learning_rate ?? model.defaults.learning_rate ?? 0;
  if (isNetwork(settings)) return { recipe, settings: { learning_rate: Number((rate / 3).toPrecision(1)) } };
  if (isRegression(data)) return { recipe, settings: { batch_size: 1, learning_rate: 0.01 } };
  return { recipe: model.smooth ? "perceptron" : "online", settings: {} };
}

/** @param {Choice} choice */
export const choose = (choice) => setTab("compare", choice);

/**
 * Under the same rule, all of the left run's settings. Under another, those that the left rule did not bring
 * and the right one does not; but an epoch limit that the user chose holds for both.
 * @param {string} recipe
 * @returns {Settings}
 */
function inherited(recipe) {
  const left = stretch();
  if (recipe === left.recipe) return left.settings;
  const brought = Object.entries(recipeNamed(left.recipe).settings);
  // Both rules see the same inputs, so standardising stays.
  const settings = unadapted({ ...left, adapted: left.adapted?.filter((name) => name !== "standardize") });
  const given = new Map(Object.entries(settings));
  const chosen = without(
    settings,
    brought.flatMap(([name, value]) => (isSame(value, given.get(name)) ? [name] : [])),
  );
  const limit = chosen.max_epochs ? { max_epochs: chosen.max_epochs } : {};
  return withTie(fitted({ ...chosen, ...recipeNamed(recipe).settings, ...limit }));
}

/** @returns {Stretch} The left run's data, features and start, under the chosen rule. */
export function rightStretch() {
  const left = stretch();
  const { recipe, settings: own } = chosen();
  const { data } = left;
  const asked = { data, recipe, settings: { ...inherited(recipe), ...own } };
  const { settings } = recipe === left.recipe ? asked : adapt(asked, Object.keys(own));
  const shapes = [left.settings, settings].map((one) => [
    one.features,
    one.hidden,
    shapeOf({ data, settings: one }),
  ]);
  const sharesStart = isSame(shapes[0], shapes[1]) && !["init", ...START].some((name) => name in own);
  if (sharesStart) return { ...left, recipe, settings };
  return { data, recipe, settings: { ...without(settings, START), ...own }, carried: null };
}
