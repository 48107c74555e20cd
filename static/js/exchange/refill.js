/** Drawing a form again without disturbing the person who is using it. */

import { fill } from "../base/dom.js";

/**
 * Replaces controls, which are known by their ids. The focus stays, and so does a field being typed in.
 * @param {HTMLElement} part
 * @param {(HTMLElement | null | false)[]} children
 */
export function refill(part, children) {
  const fresh = children.filter((child) => child instanceof HTMLElement);
  const focused = part.querySelector("[id]:focus");
  const place = focused ? fresh.findIndex((child) => child.querySelector(`#${focused.id}`)) : -1;
  const typedIn = focused?.matches("input[type=text]") && focused.parentElement;
  if (typedIn && place >= 0) fresh[place] = typedIn;
  fill(part, ...fresh);
  if (focused) document.getElementById(focused.id)?.focus({ preventScroll: true });
}
