/** Pointing at a part of the neuron or of the arithmetic lights up that part on the plane. */

import { byId } from "../base/dom.js";
import { setHighlight, state } from "../play/state.js";

/** @import {Highlight} from "../base/types.js" */

/**
 * The attributes of an element that stands for a part.
 * @param {Highlight | undefined} light
 */
export const lighting = (light) => ({ "data-part": light?.part, "data-index": light?.index });

export function mountPointing() {
  const card = byId("arithmetic-card");
  /** @type {Highlight | null} */
  let own = null;

  /** @param {EventTarget | null} target */
  function pointAt(target) {
    const element = target instanceof Element && card.contains(target) && target.closest("[data-part]");
    const { part, index } = element ? /** @type {HTMLElement} */ (element).dataset : {};
    const light = part ? /** @type {Highlight} */ ({ part, index: index && Number(index) }) : null;
    const isOwn = state.highlight === own;
    if (isOwn ? JSON.stringify(light) === JSON.stringify(own) : !light) return;
    own = light;
    setHighlight(light);
  }

  // On the whole document, since the lines are replaced under the pointer, and a finger never hovers off.
  document.addEventListener("pointerover", ({ target }) => pointAt(target));
  document.addEventListener("focusin", ({ target }) => {
    if (/** @type {Element} */ (target).matches(":focus-visible")) pointAt(target);
  });
  card.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && pointAt(null));
}
