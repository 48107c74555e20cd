/** A labelled menu in a view's toolbar. */

import { fill, h } from "../base/dom.js";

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
