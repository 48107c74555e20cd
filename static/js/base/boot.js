/** What the server wrote into the page. */

/** @import {ConventionEntry, Data, Preset, Recipe} from "./types.js" */

/**
 * @type {{presets: Preset[], recipes: Recipe[], conventions: ConventionEntry[], opening: Data, share?: string,
 *   lesson?: any}}
 */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "{}");

/** The path prefix under which the app is served, without a closing slash. */
export const root = document.documentElement.dataset.root ?? "";

/** @param {string} id */
export const recipeNamed = (id) => boot.recipes.find((recipe) => recipe.id === id) ?? boot.recipes[0];
