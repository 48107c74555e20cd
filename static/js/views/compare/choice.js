/** The right run's rule and main settings: what is kept of them, and the form that changes them. */

import { boot, recipeNamed } from "../../base/boot.js";
import { fill, h, setText } from "../../base/dom.js";
import { number, SYMBOLS } from "../../base/format.js";
import { readNumber, writeField } from "../../panels/fields.js";
import { isRegression } from "../../play/points.js";
import { setView, state, stretch } from "../../play/state.js";
import { keptAcrossRecipes, START, without } from "../../play/timeline.js";

/**
 * @import {Settings, Stretch} from "../../base/types.js"
 * @typedef {{recipe: string, settings: Settings}} Choice The settings are laid over the recipe's.
 */

/** @type {Record<string, string>} */
const ORDERS = { cyclic: "fixed", shuffled: "shuffled", random: "random" };
const STARTS = { "": "same", zeros: "zeros", random: "random" };

/** @returns {Choice} The kept one if it suits the data; else a rule that differs from the left one. */
function chosen() {
  const { data, settings } = stretch();
  const kept = state.view.tabs.compare;
  if (boot.recipes.some(({ id, task }) => id === kept?.recipe && task === data.task)) {
    return { recipe: kept.recipe, settings: { ...kept.settings } };
  }
  if (isRegression(data))
    return { recipe: "regression", settings: { batch_size: 1, learning_rate: 0.01, max_epochs: 100 } };
  return {
    recipe: (settings.model ?? "perceptron") === "perceptron" ? "online" : "perceptron",
    settings: {},
  };
}

/** @returns {Stretch} The left run's data, features and start, under the chosen rule. */
export function rightStretch() {
  const left = stretch();
  const { recipe, settings } = chosen();
  const hasOwnStart = ["init", ...START].some((name) => name in settings);
  const shared = without(keptAcrossRecipes(left.settings), hasOwnStart ? START : []);
  return {
    data: left.data,
    recipe,
    settings: { ...shared, ...recipeNamed(recipe).settings, ...settings },
    carried: hasOwnStart || "features" in settings ? null : left.carried,
  };
}

/** @param {Choice} compare */
const keep = (compare) => setView({ tabs: { ...state.view.tabs, compare } });

/** @param {Settings} changes */
const change = (changes) => keep({ ...chosen(), settings: { ...chosen().settings, ...changes } });

/** @param {Record<string, string>} names By value. */
const options = (names) => Object.entries(names).map(([value, name]) => h("option", { value }, name));

const titles = () => [`Rate ${SYMBOLS[state.view.notation].rate}`, "Batch", "Order", "Start"];

/** The left run's settings in words, laid out as the form is. The panel beside the view changes them. */
export function leftSummary() {
  const rule = h("h2", { class: "compare-rule" });
  const cells = titles().map(() => [h("small"), h("span", { class: "compare-value" })]);
  const element = h("div", { class: "compare-choice" }, rule, ...cells.map((cell) => h("p", {}, ...cell)));
  /** @param {Settings} settings */
  function update({ model, learning_rate, batch_size, order, init, initial_weights }) {
    const recipe = recipeNamed(stretch().recipe);
    setText(rule, recipe.settings.model === model ? recipe.name : `A ${model} unit`);
    const start = stretch().carried ? "carried" : initial_weights ? "given" : init;
    const orderName = Array.isArray(order) ? "typed" : ORDERS[order];
    for (const [n, value] of [number(learning_rate), String(batch_size), orderName, start].entries()) {
      setText(cells[n][0], titles()[n]);
      setText(cells[n][1], value);
    }
  }
  return { element, update };
}

export function rightForm() {
  const rule = h("select", { class: "compare-rule", "aria-label": "Rule on the right" });
  const typed = { type: "text", autocomplete: "off" };
  const rate = h("input", {
    ...typed,
    inputmode: "decimal",
    "aria-label": "Rate on the right",
    "data-above": 0,
  });
  const batch = h("input", {
    ...typed,
    "aria-label": "Batch on the right",
    title: "A number of patterns, or all",
    "data-whole": true,
    "data-min": 1,
  });
  const order = h("select", { "aria-label": "Order on the right" }, ...options(ORDERS));
  const start = h("select", { "aria-label": "Start on the right" }, ...options(STARTS));
  const labels = [rate, batch, order, start].map((field) => h("label", {}, h("small"), field));

  rule.addEventListener("change", () =>
    keep({ recipe: rule.value, settings: recipeNamed(rule.value).settings }),
  );
  rate.addEventListener("change", () => {
    const value = readNumber(rate);
    if (!Number.isNaN(value)) change({ learning_rate: value });
  });
  batch.addEventListener("change", () => {
    const value = batch.value.trim().toLowerCase() === "all" ? "all" : readNumber(batch);
    if (!Number.isNaN(value)) change({ batch_size: value });
  });
  order.addEventListener("change", () => change({ order: order.value }));
  start.addEventListener("change", () => {
    const settings = without(chosen().settings, ["init", ...START]);
    keep({ ...chosen(), settings: start.value ? { ...settings, init: start.value } : settings });
  });

  let listed = "";
  /** @param {Settings} settings The run's own, once it has answered. */
  function update(settings) {
    const { task } = stretch().data;
    const recipes = boot.recipes.filter((recipe) => recipe.task === task);
    if (task !== listed) fill(rule, ...recipes.map(({ id, name }) => h("option", { value: id }, name)));
    listed = task;
    writeField(rule, chosen().recipe);
    writeField(rate, settings.learning_rate);
    writeField(batch, settings.batch_size ?? 1);
    writeField(order, settings.order ?? "cyclic");
    writeField(start, chosen().settings.init);
    for (const [n, label] of labels.entries()) setText(label.children[0], titles()[n]);
  }
  return { element: h("div", { class: "compare-choice" }, rule, ...labels), update };
}
