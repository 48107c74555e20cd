/** Addresses that a teacher types, such as ?preset=xor&recipe=pocket&tab=steps. */

import { boot, recipeNamed } from "../base/boot.js";
import { adapt } from "./adapting.js";
import { convention } from "./convention.js";
import { firstRecipeFor } from "./loading.js";
import { isNetwork } from "./models.js";
import { fitted, withTie } from "./settings.js";
import { showSnapshot } from "./snapshot.js";
import { notify, state, stretch } from "./state.js";
import { ADDRESS_CHOICES, hasTab, isAddressName, NETWORK_TABS, VIEW_CHECKS } from "./view.js";

/**
 * @import {Snapshot} from "./snapshot.js"
 * @import {Settings} from "../base/types.js"
 */

const LISTS = ["features", "hidden", "target_values", "initial_bias", "axes"];
// Those that the page itself reads, and those that mail and social sites add.
const OTHERS = /^(embed|hide|present|utm_.*|.*clid)$/;

/**
 * JSON where it is JSON. A list needs no brackets, and a bare name means true.
 * @param {string} text
 * @returns {any}
 */
function parsed(text, isList = false) {
  if (text === "") return true;
  if (isList && !text.startsWith("[")) return text.split(",").map((item) => parsed(item.trim()));
  try {
    return JSON.parse(text);
  } catch {
    return Number.isFinite(Number(text)) ? Number(text) : text;
  }
}

/**
 * @param {URLSearchParams} query
 * @returns {Snapshot}
 */
function typedSnapshot(query) {
  /** @type {Record<string, any>[]} */
  const [choices, view, typed] = [{}, {}, {}];
  for (const [name, text] of query) {
    if (OTHERS.test(name)) continue;
    if (!isAddressName(name)) throw new Error(`“${name}” is not the name of a setting.`);
    const value = parsed(text, LISTS.includes(name) || (name === "order" && text.includes(",")));
    if (VIEW_CHECKS[name]?.(value) === false) throw new Error(`“${text}” is not a value of ${name}.`);
    (ADDRESS_CHOICES.includes(name) ? choices : VIEW_CHECKS[name] ? view : typed)[name] = value;
  }
  if (choices.recipe && recipeNamed(choices.recipe).id !== choices.recipe)
    throw new Error(`There is no recipe called “${choices.recipe}”.`);

  const { preset = recipeNamed(choices.recipe).preset, rows, noise, sample, step = 0 } = choices;
  const { task = "classification" } = boot.presets.find(({ id }) => id === preset) ?? {};
  const wantsLayers = isNetwork(typed) || (NETWORK_TABS.includes(view.tab) && !typed.model);
  const recipe = choices.recipe ? recipeNamed(choices.recipe) : firstRecipeFor(task, wantsLayers);
  /** @type {Settings} */
  const settings = { ...fitted({ ...recipe.settings, ...typed }), ...typed };
  return {
    data: { origin: JSON.parse(JSON.stringify({ preset, rows, noise, seed: sample })) },
    recipe: recipe.id,
    settings: withTie(settings, convention({ ...state.view, ...view })),
    step,
    view,
  };
}

/** @param {URLSearchParams} query */
export async function showTyped(query) {
  const snapshot = typedSnapshot(query);
  await showSnapshot(snapshot, undefined, (part) => adapt(part, [...query.keys()]));
  const { settings } = stretch();
  if (hasTab(settings, state.view.tab)) return;
  const needed = isNetwork(settings) ? "without" : "with";
  notify(`The view in this address needs a rule ${needed} a hidden layer, so the plane is shown instead.`);
}
