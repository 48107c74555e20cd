/** The rule and its settings. Which of them apply comes from the table of models. */

import { recipeNamed } from "../base/boot.js";
import { byId, setText } from "../base/dom.js";
import { counted } from "../base/format.js";
import { shownName } from "../base/names.js";
import { changeSettings, chooseRecipe, setHidden, setTestData } from "../play/edits.js";
import { isNetwork, modelOf, modelsFor } from "../play/models.js";
import { fitted } from "../play/settings.js";
import { complain, on, state, stretch } from "../play/state.js";
import { writeField } from "./fields.js";
import { readSetting, settingShown, shownSettings } from "./setting-fields.js";

/**
 * @import {Settings} from "../base/types.js"
 * @import {Field} from "./setting-fields.js"
 */

/**
 * What the words in a `data-when` stand for.
 * @param {Settings} settings
 * @returns {Record<string, unknown>}
 */
const conditions = (settings) => ({
  decay: settings.decay,
  typed: Array.isArray(settings.order),
  classes: stretch().data.classes.length > 0,
  two: stretch().data.classes.length === 2,
  several: stretch().data.classes.length > 2,
});

/**
 * Whether a setting could take a value beside the other settings.
 * @param {Settings} settings
 * @param {string} name
 * @param {unknown} value
 */
function allows(settings, name, value) {
  if (name === "model") return modelsFor(stretch().data.task).some(({ id }) => id === value);
  if (name === "loss" && stretch().data.task === "regression") return value === modelOf(settings).losses[0];
  return name in fitted({ ...settings, [name]: value });
}

/**
 * @param {Field} field Its `data-setting` names the setting that it depends on, if any.
 * @param {Settings} settings
 * @returns {boolean} Whether there is anything to choose.
 */
function offer(field, settings) {
  const name = field.dataset.setting;
  if (!name) return true;
  if (field instanceof HTMLInputElement) return allows(settings, name, true);
  for (const option of field.options) {
    // An option that only reports a state is shown while it is the value.
    option.hidden = "reports" in option.dataset || !allows(settings, name, option.value);
    option.disabled = option.hidden;
  }
  return [...field.options].filter(({ hidden }) => !hidden).length > 1;
}

/** @param {Settings} settings */
function aboutRule(settings) {
  const { description, settings: own } = recipeNamed(stretch().recipe);
  const model = modelOf(settings, stretch().data.task);
  /** @param {Settings} given */
  const hiddenPart = ({ hidden, hidden_activation: activation = "tanh" }) =>
    hidden?.length ? `${counted(hidden.length, "layer")} of ${activation} units under ` : "";
  if (model === modelOf(own) && hiddenPart(own) === hiddenPart(settings)) return description;
  return `Changed to ${hiddenPart(settings)}a ${model.name} ${isNetwork(settings) ? "output" : "unit"}.`;
}

export function mountSettings() {
  const recipe = byId("recipe", HTMLSelectElement);
  const fields = /** @type {Field[]} */ ([...byId("rule").querySelectorAll("[data-setting]")]);
  const conditional = /** @type {HTMLElement[]} */ ([...byId("rule").querySelectorAll("[data-when]")]);

  function write() {
    const settings = { ...modelOf(shownSettings()).defaults, ...shownSettings() };
    const holds = conditions(settings);
    for (const element of conditional) element.hidden = !holds[element.dataset.when ?? ""];
    recipe.value = stretch().recipe;
    setText(byId("recipe-about"), aboutRule(settings));
    for (const field of fields) {
      const label = /** @type {HTMLElement} */ (field.parentElement);
      const { when } = label.dataset;
      label.hidden = !offer(field, settings) || Boolean(when && !holds[when]);
      const value = settingShown(field, settings);
      if (value !== undefined || state.run?.info) writeField(field, value);
    }
    const { test } = stretch().data;
    byId("test-set").hidden = !test;
    if (test)
      setText(byId("test-set-name"), `Test set: ${shownName(test.name)} (${counted(test.rows, "row")})`);
  }

  recipe.addEventListener("change", () => chooseRecipe(recipe.value).catch(complain).finally(write));
  byId("remove-test-set").addEventListener("click", () => setTestData(null));
  for (const field of fields) {
    field.addEventListener("change", () => {
      const changes = readSetting(field);
      if (changes) (changes.hidden ? setHidden(changes.hidden) : changeSettings(changes)).catch(complain);
    });
  }
  on(["data", "run"], write);
}
