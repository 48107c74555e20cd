/** The headings of the two runs: the left run's main settings in words, and a form for the right run's. */

import { boot, recipeNamed } from "../../base/boot.js";
import { fill, h, setText } from "../../base/dom.js";
import { number } from "../../base/format.js";
import { readNumber, writeField } from "../../panels/fields.js";
import { convention } from "../../play/convention.js";
import { modelOf } from "../../play/models.js";
import { START, without } from "../../play/settings.js";
import { stretch } from "../../play/state.js";
import { choose, chosen } from "./settings.js";

/** @import {RunSettings, Settings} from "../../base/types.js" */

/** @type {Record<string, string>} */
const ORDERS = { cyclic: "cyclic", shuffled: "shuffled", random: "random" };
const STARTS = { "": "same", zeros: "zeros", random: "random" };

/** @param {Settings} changes */
const change = (changes) => choose({ ...chosen(), settings: { ...chosen().settings, ...changes } });

/** @param {Record<string, string>} names By value. */
const options = (names) => Object.entries(names).map(([value, name]) => h("option", { value }, name));

const titles = () => [`Rate ${convention().symbols.rate}`, "Batch", "Order", "Start"];

/** The left run's settings in words, laid out as the form is. The panel beside the view changes them. */
export function leftSummary() {
  const rule = h("h2", { class: "compare-rule" });
  const cells = titles().map(() => [h("small"), h("span", { class: "compare-value" })]);
  const element = h("div", { class: "compare-choice" }, rule, ...cells.map((cell) => h("p", {}, ...cell)));
  /** @param {RunSettings} settings */
  function update(settings) {
    const { model, learning_rate, batch_size, order, init, initial_weights } = settings;
    const recipe = recipeNamed(stretch().recipe);
    setText(
      rule,
      recipe.settings.model === model ? recipe.name : `A ${modelOf(settings, stretch().data.task).name} unit`,
    );
    const start = stretch().carried
      ? "carried"
      : initial_weights
        ? "given"
        : init.replace("glorot", "Glorot");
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
  const order = h(
    "select",
    { "aria-label": "Order on the right" },
    ...options({ ...ORDERS, typed: "typed" }),
  );
  const typedOrder = order.options[order.length - 1];
  typedOrder.disabled = true;
  const start = h("select", { "aria-label": "Start on the right" }, ...options(STARTS));
  const labels = [rate, batch, order, start].map((field) => h("label", {}, h("small"), field));

  rule.addEventListener("change", () => choose({ recipe: rule.value, settings: {} }));
  rate.addEventListener("change", () => {
    const value = readNumber(rate);
    if (!Number.isNaN(value)) change({ learning_rate: value });
  });
  batch.addEventListener("change", () => {
    const value = batch.value.trim().toLowerCase() === "all" ? "all" : readNumber(batch);
    if (!Number.isNaN(value)) change({ batch_size: value });
  });
  order.addEventListener("change", () => change({ order: /** @type {Settings["order"]} */ (order.value) }));
  start.addEventListener("change", () => {
    const settings = without(chosen().settings, ["init", ...START]);
    const init = /** @type {Settings["init"] | ""} */ (start.value);
    choose({ ...chosen(), settings: init ? { ...settings, init } : settings });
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
    typedOrder.hidden = !Array.isArray(settings.order);
    writeField(order, typedOrder.hidden ? (settings.order ?? "cyclic") : "typed");
    writeField(start, chosen().settings.init);
    for (const [n, label] of labels.entries()) setText(label.children[0], titles()[n]);
  }
  return { element: h("div", { class: "compare-choice" }, rule, ...labels), update };
}
