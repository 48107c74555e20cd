/** The class of a row in the point table: a list that also takes a label as it is typed in a book. */

import { fill, h } from "../base/dom.js";
import { isNumbered, labelOf } from "../play/convention.js";
import { labelAt, MAX_CLICKED_CLASSES } from "../play/points.js";
import { stretch } from "../play/state.js";
import { flag } from "./fields.js";

/** @import {Data} from "../base/types.js" */

// After such a pause, a key begins another label.
const TYPING_MS = 1000;

/** @param {Data} data The classes there are, and a new one while there is room. */
function namesOf(data) {
  const count = data.classes.length + Number(data.classes.length < MAX_CLICKED_CLASSES);
  return Array.from({ length: count }, (_, n) => labelOf(data, labelAt(data, n)));
}

/** @param {string} label So that "-1" finds "−1", and "1" finds "+1". */
const asTyped = (label) =>
  label
    .replace(/\p{Bidi_Control}/gu, "")
    .replace("−", "-")
    .replace(/^\+/, "")
    .toLowerCase();

/**
 * @param {Data} data
 * @param {string} text
 * @returns {number} The class's position, or -1.
 */
function classTyped(data, text) {
  const typed = asTyped(text);
  if (isNumbered(data) && ["0", "-", "-1"].includes(typed)) return 0;
  if (isNumbered(data) && typed === "") return 1;
  const names = namesOf(data).map(asTyped);
  return names.includes(typed) ? names.indexOf(typed) : names.findIndex((name) => name.startsWith(typed));
}

export function classCell() {
  let typed = "";
  let lastKey = 0;
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const { key, timeStamp } = event;
    if (key.length > 1 || key === " " || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { data } = stretch();
    typed = timeStamp - lastKey < TYPING_MS ? typed + key : key;
    lastKey = timeStamp;
    const position = classTyped(data, typed);
    flag(select, position < 0 ? `There is no class “${typed}”. Type ${namesOf(data).join(" or ")}.` : "");
    if (position < 0) typed = "";
    else if (position !== select.selectedIndex) {
      select.selectedIndex = position;
      select.dispatchEvent(new Event("change", { bubbles: true }));
    }
  }
  const select = h("select", { onkeydown, onblur: () => (typed = "") });
  return select;
}

/**
 * @param {HTMLSelectElement} select
 * @param {Data} data
 */
export function listClasses(select, data) {
  const names = namesOf(data).map((name, n) => (n < data.classes.length ? name : `${name} (new)`));
  if (names.join("\n") === [...select.options].map(({ textContent }) => textContent).join("\n")) return;
  const chosen = Math.min(Math.max(0, select.selectedIndex), names.length - 1);
  fill(select, ...names.map((name, n) => h("option", { value: n, selected: n === chosen }, name)));
}
