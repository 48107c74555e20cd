/** What a view shows in place of itself when it does not apply to the data. */

import { fill, h } from "../base/dom.js";
import { loadStyles } from "../base/styles.js";
import { loadPreset } from "../play/loading.js";
import { complain } from "../play/state.js";

await loadStyles("views/common");

/** @typedef {{why: string, preset?: string, offer?: string}} Excuse `offer` labels a button that loads `preset`. */

/**
 * Call it once the panel holds the view's own elements.
 * @param {HTMLElement} panel
 * @returns {(excuse: Excuse | null) => boolean} Shows an excuse, or with null the view. True if the view is shown.
 */
export function excuses(panel) {
  const own = h("div", { class: "view" }, ...panel.children);
  const box = h("div", { class: "not-applicable", hidden: true });
  panel.append(own, box);
  let shown = "";
  return (excuse) => {
    own.hidden = excuse !== null;
    box.hidden = excuse === null;
    if (excuse && excuse.why !== shown) {
      const { why, preset, offer } = excuse;
      const load = () => loadPreset({ preset: preset ?? "" }).catch(complain);
      fill(box, h("p", {}, why), preset && h("button", { type: "button", onclick: load }, offer));
      shown = why;
    }
    return excuse === null;
  };
}
