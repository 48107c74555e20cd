/**
 * The list of scenes. The lecturer's own stay in the browser. Those of a link last as long as their tab,
 * and leave the lecturer's own alone.
 */

import { keep, recall } from "../base/storage.js";
import { messageOf } from "../client/api.js";
import { fragmentPart } from "../exchange/address.js";
import { unpack } from "../play/fragment.js";
import { notify } from "../play/state.js";
import { OWN_SCENES_KEY } from "./entry.js";
import { MAX_SCENES, scenesFrom, scenesIn, written } from "./scene-format.js";

/** @import {Scene} from "./scene-format.js" */

/** @type {[import("../base/storage.js").Storage, string]} */
let home = ["localStorage", OWN_SCENES_KEY];
/** @type {(() => void)[]} */
const listeners = [];

/** @returns {Scene[]} */
function stored([storage, key] = home) {
  const text = recall(storage, key);
  try {
    return text ? scenesIn(text) : [];
  } catch (error) {
    // They are set aside, so that the next scene does not overwrite them.
    if (keep(storage, `${key}.unread`, text)) keep(storage, key, null);
    notify(`The scenes in this browser cannot be read. ${messageOf(error)}`);
    return [];
  }
}

/** @type {readonly Scene[]} */
export let scenes = stored();
/** False if the browser refused the last change. */
export let isKept = true;

export const isFromLink = () => home[0] === "sessionStorage";

/** @param {() => void} listener */
export const onScenes = (listener) => listeners.push(listener);

/** @param {readonly Scene[]} list */
function adopt(list) {
  scenes = list;
  for (const listener of listeners) listener();
}

/** @param {readonly Scene[]} list */
function textOf(list) {
  if (list.length > MAX_SCENES) throw new Error(`A lecture can have at most ${MAX_SCENES} scenes.`);
  return list.length ? JSON.stringify(written(list)) : null;
}

/** @param {readonly Scene[]} list */
export function setScenes(list) {
  isKept = keep(...home, textOf(list));
  adopt(list);
}

/**
 * A scene stays the same object, so that a lecture keeps its place in it.
 * @param {Scene} scene
 * @param {Partial<Scene>} changes
 */
export function changeScene(scene, changes) {
  Object.assign(scene, changes);
  setScenes(scenes);
}

/**
 * Takes up the scenes in the address, if it holds any.
 * @param {boolean} isFresh Without the changes that were made to them in this tab.
 */
export async function useLinkedScenes(isFresh) {
  const packed = fragmentPart("scenes");
  if (packed === null) return;
  const content = await unpack(packed);
  let linked;
  try {
    linked = scenesFrom(content);
  } catch (error) {
    throw new Error(`This link cannot be opened. ${messageOf(error)}`);
  }
  home = ["sessionStorage", `${OWN_SCENES_KEY}.${packed}`];
  const changed = isFresh ? [] : stored();
  setScenes(changed.length ? changed : linked);
}

/** Puts a link's scenes after the lecturer's own. */
export function addToOwn() {
  const own = stored(["localStorage", OWN_SCENES_KEY]);
  if (!keep("localStorage", OWN_SCENES_KEY, textOf([...own, ...scenes])))
    throw new Error("This browser cannot keep the scenes. Save them as a file.");
}

addEventListener("storage", ({ key }) => key === home[1] && isKept && adopt(stored()));
