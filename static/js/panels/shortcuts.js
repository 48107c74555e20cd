/** Keyboard shortcuts. They stay out of the way of fields, dialogs and whatever has its own use for a key. */

import { redo, reset, undo } from "../play/edits.js";
import * as player from "../play/player.js";
import { state, stretch } from "../play/state.js";
import { chooseClass, classChoices } from "../views/plane/toolbar.js";
import { togglePlay } from "./transport.js";

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  " ": togglePlay,
  p: togglePlay,
  arrowright: player.stepForward,
  arrowleft: player.stepBack,
  u: player.nextUpdate,
  e: player.nextEpoch,
  end: player.runToEnd,
  home: reset,
  r: reset,
  "+": () => player.setSpeed(Math.min(16, state.speed * 2)),
  "-": () => player.setSpeed(Math.max(0.25, state.speed / 2)),
};

const TYPING = "dialog, textarea, select, input:not([type=radio], [type=checkbox], [type=range])";

/**
 * @param {KeyboardEvent} event
 * @param {Element} target
 */
function commandFor(event, target) {
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    return key === "y" || (key === "z" && event.shiftKey) ? redo : key === "z" ? undo : undefined;
  }
  if (key === " " ? target.closest("button, summary, a, input") : key.length > 1 && target.closest("input"))
    return;
  const position = "123456".indexOf(key);
  return position >= 0 && position < classChoices(stretch().data)
    ? () => chooseClass(position)
    : COMMANDS[key];
}

export function mountShortcuts() {
  // A radio button that was clicked would keep Space and the arrows for itself.
  document.addEventListener("click", ({ target, detail }) => {
    if (
      detail > 0 &&
      target instanceof HTMLInputElement &&
      target.matches(":is(#thumbnails, #classes, #tools) input")
    )
      target.blur();
  });
  document.addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.defaultPrevented || event.altKey || target.closest(TYPING) || !stretch()) return;
    const command = commandFor(event, target);
    if (!command) return;
    event.preventDefault();
    command();
  });
}
