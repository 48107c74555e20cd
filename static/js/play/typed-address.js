/** Addresses that a teacher types, such as ?preset=xor&recipe=pocket&tab=steps. */

import { boot, recipeNamed } from "../base/boot.js";
import { convention } from "./convention.js";
import { isNetwork } from "./models.js";
import { firstRecipeFor, isSame, setupOf, without } from "./settings.js";
import { fromSnapshot } from "./snapshot.js";
import { DEFAULT_VIEW, state } from "./state.js";
import { ADDRESS_CHOICES, isAddressName, NETWORK_TABS, VIEW_CHECKS } from "./view.js";

const LISTS = ["features", "hidden", "target_values", "initial_bias", "axes", "tried"];
// Those that the page itself reads, and those that Canvas, Moodle, mail and social sites add.
const OTHERS = /^(embed|hide|present|(force)?download|inline|(sf_)?verifier|utm_.*|.*clid)$/;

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

/** @param {string} text A book's name, or such as "rate:α,activation:net". */
const typedLetters = (text) =>
  boot.notation.books[text.toLowerCase()] ??
  Object.fromEntries(text.split(",").map((pair) => pair.split(":").map((word) => word.trim())));

/**
 * @param {URLSearchParams} query
 * @returns {import("./scenario.js").Scenario}
 */
export function fromTypedAddress(query) {
  /** @type {Record<string, any>[]} */
  const [choices, view, typed] = [{}, {}, {}];
  for (const [name, text] of query) {
    if (OTHERS.test(name)) continue;
    if (!isAddressName(name)) throw new Error(`“${name}” is not the name of a setting.`);
    const isList = LISTS.includes(name) || (name === "order" && text.includes(","));
    const value = name === "letters" ? typedLetters(text) : parsed(text, isList);
    if (VIEW_CHECKS[name]?.(value) === false) throw new Error(`“${text}” is not a value of ${name}.`);
    (ADDRESS_CHOICES.includes(name) ? choices : VIEW_CHECKS[name] ? view : typed)[name] = value;
  }
  if (choices.recipe && recipeNamed(choices.recipe).id !== choices.recipe)
    throw new Error(`There is no recipe called “${choices.recipe}”.`);

  const { preset = recipeNamed(choices.recipe).preset, rows, noise, sample, step = 0 } = choices;
  const { task = "classification" } = boot.presets.find(({ id }) => id === preset) ?? {};
  const wantsLayers = isNetwork(typed) || (NETWORK_TABS.includes(view.tab) && !typed.model);
  const recipe = choices.recipe ? recipeNamed(choices.recipe) : firstRecipeFor(task, wantsLayers);
  const setup = setupOf(recipe.id, typed, convention({ ...state.view, ...view }));
  const origin = JSON.parse(JSON.stringify({ preset, rows, noise, seed: sample }));
  return {
    ...fromSnapshot({ data: { origin }, ...setup, step, view }),
    adapt: setup.adapt && choices.adapt !== false,
  };
}

/** @type {(name: string, value: any) => string} */
function written(name, value) {
  const isList =
    LISTS.includes(name) && value?.length && value.every((/** @type {any} */ item) => !item?.map);
  const text = isList ? value.join() : typeof value === "string" ? value : JSON.stringify(value ?? null);
  return value === true ? name : `${name}=${encodeURIComponent(text).replaceAll("%2C", ",")}`;
}

/**
 * The reverse, for data that are a preset. It names only what differs from the recipe.
 * @param {import("./snapshot.js").Snapshot} shown
 * @returns {string | null} A query. Null unless reading it gives the very same settings.
 */
export function toTypedAddress({ data, test, recipe, settings = {}, step, view = {} }) {
  if (test || !("origin" in data)) return null;
  const { preset, rows, noise, seed: sample } = data.origin;
  /** @type {Record<string, any>[]} */
  const [wanted, defaults] = [without(settings, []), DEFAULT_VIEW];
  const ownView = Object.entries(view).filter(([name, value]) => !isSame(value, defaults[name]));
  /** @type {Record<string, any>} */
  const { letters, ...parts } = without({ ...Object.fromEntries(ownView) }, []);
  /** @type {Record<string, any>} */
  const typed = without({ preset, rows, noise, sample, recipe, step: step || null, ...parts }, []);
  typed.convention = view.convention;
  if (letters)
    typed.letters = Object.entries(letters)
      .map((pair) => pair.join(":"))
      .join();
  if (isNetwork(settings)) typed.adapt = false;
  // Naming one setting can change the default of another.
  for (let round = 0; round < 4; round++) {
    const named = Object.entries(typed).filter(([, value]) => value !== undefined);
    const query = named.map(([name, value]) => written(name, value)).join("&");
    /** @type {Record<string, any>} */
    const read = without({ ...fromTypedAddress(new URLSearchParams(query)).settings }, []);
    const differing = Object.keys({ ...read, ...wanted }).filter((name) => !isSame(read[name], wanted[name]));
    if (differing.length === 0) return query;
    for (const name of differing) typed[name] = wanted[name] ?? null;
  }
  return null;
}
