/** The rule and its settings. Each field's `name` is that of its setting in the API. */

import { recipeNamed } from "../base/boot.js";
import { byId, setText } from "../base/dom.js";
import { SYMBOLS } from "../base/format.js";
import { palette, setTheme } from "../draw/theme.js";
import { changeSettings, chooseRecipe } from "../play/edits.js";
import { complain, on, setView, state, stretch } from "../play/state.js";
import { flag, readNumber, writeField } from "./fields.js";

/**
 * @import {Settings} from "../base/types.js"
 * @typedef {HTMLInputElement | HTMLSelectElement} Field
 */

const DEFAULT_DECAY = { every: 20, factor: 0.8 };

/** The run's own settings have every default filled in; until it answers, the stretch's stand in. */
const shownSettings = () => ({ ...state.run?.info?.settings, ...stretch().settings });

/**
 * Settings that are more than one field's value. `read` gives undefined for what cannot be used.
 * @type {Record<string, {write: (settings: Settings) => unknown, read: (field: any) => Settings | undefined}>}
 */
const COMPOSITE = {
  model: {
    write: ({ model }) => model,
    // Whatever belongs to one model alone would be refused by another.
    read: ({ value }) => ({
      model: value,
      stop: null,
      tie: null,
      pocket: null,
      loss: null,
      tolerance: null,
      bias_update: null,
    }),
  },
  order: {
    write: ({ order }) => (Array.isArray(order) ? "typed" : order),
    read: ({ value }) => ({ order: value === "typed" ? [...Array(stretch().data.rows).keys()] : value }),
  },
  typed_order: {
    write: ({ order }) => (Array.isArray(order) ? order.join(", ") : ""),
    read(field) {
      const { rows } = stretch().data;
      const order = field.value
        .split(/[\s,;]+/)
        .filter(Boolean)
        .map(Number);
      const isValid =
        order.length === rows &&
        new Set(order).size === rows &&
        order.every((/** @type {number} */ n) => Number.isInteger(n) && n >= 0 && n < rows);
      flag(field, isValid ? "" : `List each row number from 0 to ${rows - 1} exactly once.`);
      return isValid ? { order } : undefined;
    },
  },
  batch_size: {
    write: ({ batch_size }) => batch_size,
    read: (field) => (field.value.trim().toLowerCase() === "all" ? { batch_size: "all" } : readPlain(field)),
  },
  decay: {
    write: ({ decay }) => decay,
    read: ({ checked }) => ({ decay: checked ? DEFAULT_DECAY : null }),
  },
  ...Object.fromEntries(
    Object.keys(DEFAULT_DECAY).map((name) => [
      name,
      {
        write: (/** @type {Settings} */ { decay }) => decay?.[name],
        read(/** @type {Field} */ field) {
          const part = readPlain(field);
          return part && { decay: { ...shownSettings().decay, ...part } };
        },
      },
    ]),
  ),
  init: {
    write: ({ init }) => init,
    read: ({ value }) => ({ init: value, initial_weights: null, initial_bias: null }),
  },
};

/** @param {Field} field */
function readPlain(field) {
  if (field instanceof HTMLSelectElement) return { [field.name]: field.value };
  const value = field.type === "checkbox" ? field.checked : readNumber(field);
  return Number.isNaN(value) ? undefined : { [field.name]: value };
}

/**
 * The words in `data-when` that hold for these settings.
 * @param {Settings} settings
 */
function conditions(settings) {
  return [
    settings.model,
    settings.model === "perceptron" ? "" : "smooth",
    settings.decay ? "decay" : "",
    Array.isArray(settings.order) ? "typed" : "",
    stretch().data.task,
    stretch().data.classes.length > 2 ? "several" : "",
  ];
}

export function mountSettings() {
  const panel = byId("rule");
  const recipe = byId("recipe", HTMLSelectElement);
  const fields = /** @type {Field[]} */ ([...panel.querySelectorAll("[data-setting]")]);
  const notations = [...byId("notation").querySelectorAll("input")];
  const dark = byId("dark", HTMLInputElement);
  const firing = byId("firing", HTMLInputElement);

  recipe.addEventListener("change", () => chooseRecipe(recipe.value).catch(complain));
  for (const field of fields) {
    field.addEventListener("change", () => {
      const changes = (COMPOSITE[field.name]?.read ?? readPlain)(field);
      if (changes) changeSettings(changes);
    });
  }
  for (const radio of notations) {
    radio.addEventListener("change", () => setView({ notation: radio.value === "pm" ? "pm" : "01" }));
  }
  dark.addEventListener("change", () => setTheme(dark.checked ? "dark" : "light"));
  firing.addEventListener("change", () => setView({ firing: firing.checked }));

  on(["data", "run", "view"], () => {
    const settings = shownSettings();
    recipe.value = stretch().recipe;
    const { description, settings: own } = recipeNamed(stretch().recipe);
    setText(
      byId("recipe-about"),
      own.model === settings.model ? description : `Changed to a ${settings.model} unit.`,
    );
    for (const field of fields) {
      const value = COMPOSITE[field.name] ? COMPOSITE[field.name].write(settings) : settings[field.name];
      if (value !== undefined || state.run?.info) writeField(field, value);
    }
    const holds = conditions(settings);
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-when]"))) {
      element.hidden = !holds.includes(element.dataset.when);
      if (element instanceof HTMLOptionElement) element.disabled = element.hidden;
    }
    setText(byId("rate-symbol"), SYMBOLS[state.view.notation].rate);
    for (const radio of notations) radio.checked = radio.value === state.view.notation;
    dark.checked = palette().name === "dark";
    firing.checked = state.view.firing;
  });
}
