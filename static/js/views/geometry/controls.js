/** The controls and the caption that the geometric views have in common. */

import { fill, h, setText } from "../../base/dom.js";
import { className } from "../../base/format.js";
import { loadStyles } from "../../base/styles.js";
import { setView, state } from "../../play/state.js";

await loadStyles("views/geometry");

/** @import {Sight} from "./sight.js" */

/**
 * What a view keeps across reloads and in links. A link may hold anything, so check each value read.
 * @param {string} id
 */
export const choicesOf = (id) => ({
  /** @returns {Record<string, any>} */
  read: () => ({ ...state.view.tabs[id] }),
  /** @param {Record<string, unknown>} changes */
  write: (changes) => setView({ tabs: { ...state.view.tabs, [id]: { ...state.view.tabs[id], ...changes } } }),
});

/**
 * @param {string} label
 * @param {(position: number) => void} choose
 */
export function menu(label, choose, sign = label) {
  const select = h("select", { "aria-label": label, onchange: () => choose(select.selectedIndex) });
  const element = h("label", { class: "menu" }, h("span", { "aria-hidden": "true" }, sign), select);
  let listed = "";
  /**
   * @param {string[]} names With fewer than two, the menu is hidden.
   * @param {number} chosen
   */
  function show(names, chosen) {
    if (JSON.stringify(names) !== listed) {
      fill(select, ...names.map((name) => h("option", {}, name)));
      element.hidden = names.length < 2;
      listed = JSON.stringify(names);
    }
    if (select.selectedIndex !== chosen) select.selectedIndex = chosen;
  }
  element.hidden = true;
  return { element, show };
}

/**
 * @param {Sight} sight
 * @returns {string[]} The class of each unit, if there are several.
 */
export function unitNames({ run, info }) {
  const { data } = run.stretch;
  return info.shape.units > 1 ? data.classes.map((label) => className(data, label, state.view.notation)) : [];
}

/** A sentence, and a key whose entries are a swatch's classes and its meaning. */
export function caption() {
  const text = h("p");
  const key = h("ul", { class: "key" });
  let listed = "";
  /**
   * @param {(string | false)[]} sentences
   * @param {(string[] | false)[]} [entries]
   */
  function show(sentences, entries = []) {
    setText(text, sentences.filter(Boolean).join(" "));
    if (String(entries) === listed) return;
    listed = String(entries);
    fill(key, ...entries.map((e) => e && h("li", {}, h("span", { class: `swatch ${e[0]}` }), e[1])));
  }
  const element = h("div", { class: "caption steady" }, text);
  // It keeps the most room that it has needed at this width, or the picture above would jump in play.
  let width = 0;
  new ResizeObserver(([{ contentRect }]) => {
    const room = contentRect.width === width ? `${contentRect.height}px` : "";
    width = contentRect.width;
    requestAnimationFrame(() => element.style.setProperty("min-height", room));
  }).observe(element);
  return { element, key, show };
}
