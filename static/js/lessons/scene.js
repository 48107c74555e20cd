/** Setting the playground up for a step, and lending the step the controls that it speaks of. */

import { boot } from "../base/boot.js";
import { byId } from "../base/dom.js";
import { rememberedConvention } from "../exchange/arrival.js";
import { fetchPreset, setUp } from "../play/loading.js";
import { pause, play } from "../play/player.js";
import { goTo } from "../play/position.js";
import { DEFAULT_VIEW, setView, state, stretch } from "../play/state.js";
import { forgetHistory } from "../play/timeline.js";
import { viewOfNew } from "../play/view.js";

/**
 * @import {Data} from "../base/types.js"
 * @import {Scene} from "./types.js"
 */

/** @type {Map<string, Data>} */
const datasets = new Map();
/** Counts scenes, so that a slow one does not replace a later one. */
let scenes = 0;

/** @param {Scene} scene */
async function dataOf({ origin, points }) {
  const key = JSON.stringify(origin ?? points);
  const data = datasets.get(key) ?? (origin ? await fetchPreset(origin) : /** @type {Data} */ (points));
  datasets.set(key, data);
  return data;
}

/**
 * @param {Scene} scene
 * @param {Data} data
 */
function isOnScreen({ recipe, settings }, data) {
  const shown = stretch();
  const isUnedited = state.timeline.stretches.length === 1 && !shown.carried;
  return isUnedited && shown.data === data && shown.recipe === recipe && shown.settings === settings;
}

/** @type {Map<string, Scene["settings"]>} Equal settings as one object, so that a run on screen is kept. */
const knownSettings = new Map();

/** @param {Scene} scene */
export async function showScene(scene) {
  const turn = ++scenes;
  const data = await dataOf(scene);
  if (turn !== scenes) return;
  const key = JSON.stringify(scene.settings);
  const settings = knownSettings.get(key) ?? scene.settings;
  knownSettings.set(key, settings);
  pause();
  const arrival = isOnScreen({ ...scene, settings }, data)
    ? goTo(0, scene.step)
    : setUp(data, scene.recipe, settings, scene.step);
  setView({ ...DEFAULT_VIEW, ...viewOfNew(data), ...structuredClone(scene.view) });
  // Undo would otherwise lead back into another step's data.
  forgetHistory();
  await arrival;
  if (scene.play && turn === scenes) play();
}

/**
 * A lesson's words are in one convention, so its scenes are too. This tells a reader who chose another.
 * @param {Scene} scene
 */
export function bookNote({ view }) {
  const [used, own] = [view.convention, rememberedConvention()].map((id) =>
    boot.conventions.find((book) => book.id === id),
  );
  if (!used || !own || own === boot.conventions[0] || used.activation === own.activation) return "";
  const sign = used.bias_sign === own.bias_sign ? "" : "−";
  return `This step writes ${used.activation}. Your book's ${own.bias_symbol} is ${sign}${used.bias_symbol} here.`;
}

/** @type {[Element, Comment][]} Each control on loan, and the mark of its place in the set-up. */
let borrowed = [];

/**
 * Moves the real controls, so that they need no second copy of their behaviour.
 * @param {string[]} names
 */
export function borrowControls(names) {
  for (const [control, place] of borrowed) place.replaceWith(control);
  borrowed = names.flatMap((name) => {
    const field = byId("setup").querySelector(`#${name}, [name="${name}"][data-setting]`);
    if (!field) return [];
    const control = field.closest(".field, .check") ?? field;
    const place = document.createComment(name);
    control.replaceWith(place);
    byId("lesson-controls").append(control);
    return [/** @type {[Element, Comment]} */ ([control, place])];
  });
}
