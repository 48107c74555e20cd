/** A set of scenes as JSON: the same in a file, in a link and in the browser's storage. */

/**
 * @import {Snapshot} from "../play/snapshot.js"
 *
 * @typedef {object} Scene What is on screen at its start, and what the clicker then does.
 * @property {string} name
 * @property {Snapshot} run
 * @property {number} moves How many presses move the run on.
 * @property {keyof typeof MOVES} move How far each of them does.
 * @property {boolean} play After the moves, a press plays the run.
 * @property {keyof typeof VERDICTS} verdict
 */

const KIND = "perceptron-playground-scenes";
// A released format: a later version must still read what this one wrote.
const VERSION = 1;

export const MAX_SCENES = 100;
export const MAX_NAME = 80;
export const MAX_MOVES = 999;
export const MAX_FILE_BYTES = 20_000_000;

export const MOVES = { step: "steps", ask: "steps, asking first", update: "updates", epoch: "epochs" };
export const VERDICTS = {
  last: "revealed last",
  first: "revealed first",
  shown: "shown at once",
  covered: "kept covered",
};

/** @param {any} value */
const isObject = (value) => value?.constructor === Object;

/** @type {Record<keyof Scene, [(value: any) => boolean, string]>} A check, and what it asks for. */
const FIELDS = {
  name: [
    (name) => typeof name === "string" && name.trim() !== "" && name.length <= MAX_NAME,
    `text of 1 to ${MAX_NAME} characters`,
  ],
  run: [(run) => isObject(run) && isObject(run.data), "a saved run with its data"],
  moves: [(n) => Number.isInteger(n) && n >= 0 && n <= MAX_MOVES, `a whole number from 0 to ${MAX_MOVES}`],
  move: [(move) => Object.keys(MOVES).includes(move), `one of ${Object.keys(MOVES).join(", ")}`],
  play: [(play) => typeof play === "boolean", "true or false"],
  verdict: [(when) => Object.keys(VERDICTS).includes(when), `one of ${Object.keys(VERDICTS).join(", ")}`],
};

/** @type {Omit<Scene, "name" | "run">} */
export const DEFAULTS = { moves: 0, move: "step", play: false, verdict: "last" };

/** @param {readonly Scene[]} scenes */
export const written = (scenes) => ({ format: KIND, version: VERSION, scenes });

/**
 * @param {any} stored
 * @param {number} position
 * @returns {Scene}
 */
function sceneFrom(stored, position) {
  const scene = { ...DEFAULTS, ...(isObject(stored) && stored) };
  const unknown = Object.keys(scene).find((name) => !Object.hasOwn(FIELDS, name));
  if (unknown !== undefined)
    throw new Error(`Scene ${position + 1} has an unknown field, “${unknown.slice(0, MAX_NAME)}”.`);
  for (const [name, [isRight, wanted]] of Object.entries(FIELDS))
    if (!isRight(scene[name])) throw new Error(`In scene ${position + 1}, “${name}” must be ${wanted}.`);
  return scene;
}

/**
 * A scene's run is checked when it is shown, as that of any link is.
 * @param {any} stored From anywhere.
 */
export function scenesFrom(stored) {
  if (stored?.format !== KIND || !Number.isInteger(stored.version)) throw new Error("It holds no scenes.");
  if (stored.version > VERSION)
    throw new Error(
      "A newer version of the playground made these scenes. Open them there, or update this one.",
    );
  /** @type {unknown[]} */
  const scenes = stored.scenes;
  if (!Array.isArray(scenes) || scenes.length === 0) throw new Error("It holds no scenes.");
  if (scenes.length > MAX_SCENES) throw new Error(`It holds more than ${MAX_SCENES} scenes.`);
  return scenes.map(sceneFrom);
}

/** @param {string} text */
export function scenesIn(text) {
  let stored;
  try {
    stored = JSON.parse(text);
  } catch {
    throw new Error("It is cut off, or it is not a file of scenes.");
  }
  return scenesFrom(stored);
}
