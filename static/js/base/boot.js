/** What the server wrote into the page. */

/** @import {ConventionEntry, Data, Model, Opening, Preset, Recipe} from "./types.js" */

/**
 * @typedef {object} Boot
 * @property {Preset[]} presets
 * @property {Recipe[]} recipes
 * @property {Model[]} models
 * @property {ConventionEntry[]} conventions
 * @property {Record<string, {name: string, text: string, lesson: string, slug: string}>} glossary
 * @property {Data} opening
 * @property {Opening[]} opening_runs Runs on those data with all their steps, one for each tie rule.
 * @property {boolean} [serverless] The page is a static site, so it can store no link.
 * @property {string} [share]
 * @property {any} [lesson]
 */

/** @type {Boot} */
export const boot = JSON.parse(globalThis.document?.getElementById("boot")?.textContent ?? "{}");

/** The path prefix under which the app is served, without a closing slash. */
export const root = globalThis.document?.documentElement.dataset.root ?? "";

/** @param {string} id */
export const recipeNamed = (id) => boot.recipes.find((recipe) => recipe.id === id) ?? boot.recipes[0];
