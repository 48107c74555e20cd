/** The tab bar. A view is fetched when first shown, and hears of changes only while it is visible. */

import { byId } from "../base/dom.js";
import { complain, on, setView, state } from "../play/state.js";
import { mount as mountPlane } from "./plane/view.js";

/**
 * What `mount(panel)` in views/<id>/view.js returns. `update` gets the topics that changed since it last ran.
 * @typedef {{update: (changed: Set<Topic>) => void}} TabView
 * @import {Topic} from "../play/state.js"
 */

/** @type {Topic[]} */
const TOPICS = ["data", "run", "frame", "view", "tool", "player"];

export function mountTabs() {
  const tabs = [...byId("tabs").querySelectorAll("button")];
  /** @type {Map<string, {view: TabView | null, missed: Set<Topic>}>} */
  const mounted = new Map([["plane", { view: mountPlane(), missed: new Set(TOPICS) }]]);
  /** @param {HTMLElement} tab */
  const idOf = (tab) => tab.dataset.tab ?? "";
  const chosen = () => (tabs.some((tab) => idOf(tab) === state.view.tab) ? state.view.tab : "plane");

  function refresh() {
    const id = chosen();
    if (!mounted.has(id)) load(id).catch(complain);
    const entry = mounted.get(id);
    if (!entry?.view || entry.missed.size === 0) return;
    const changed = entry.missed;
    entry.missed = new Set();
    entry.view.update(changed);
  }

  /** @param {string} id */
  async function load(id) {
    /** @type {{view: TabView | null, missed: Set<Topic>}} */
    const entry = { view: null, missed: new Set(TOPICS) };
    mounted.set(id, entry);
    entry.view = (await import(`./${id}/view.js`)).mount(byId(`panel-${id}`));
    refresh();
  }

  function select() {
    if (document.body.dataset.tab === chosen()) return;
    document.body.dataset.tab = chosen();
    // On a phone the bar scrolls. Unlike scrollIntoView, this leaves the page itself where it is.
    const [bar, { offsetLeft, offsetWidth }] = [byId("tabs"), byId(`tab-${chosen()}`)];
    bar.scrollLeft = offsetLeft - bar.offsetLeft - (bar.clientWidth - offsetWidth) / 2;
    for (const tab of tabs) {
      const isChosen = idOf(tab) === chosen();
      tab.setAttribute("aria-selected", String(isChosen));
      tab.tabIndex = isChosen ? 0 : -1;
      byId(`panel-${idOf(tab)}`).hidden = !isChosen;
    }
  }

  for (const [n, tab] of tabs.entries()) {
    tab.addEventListener("click", () => setView({ tab: idOf(tab) }));
    tab.addEventListener("keydown", (event) => {
      const move = { ArrowLeft: n - 1, ArrowRight: n + 1, Home: 0, End: -1 }[event.key];
      if (move === undefined) return;
      event.preventDefault();
      tabs.at(move % tabs.length)?.focus();
      tabs.at(move % tabs.length)?.click();
    });
  }
  on(TOPICS, (changed) => {
    for (const { missed } of mounted.values()) for (const topic of changed) missed.add(topic);
    if (changed.has("view")) select();
    refresh();
  });
}
