/** What the dialogs share: the frame, labelled fields, and a line for what went well or wrong. */

import { h, setText } from "../base/dom.js";
import { loadStyles } from "../base/styles.js";
import { isCalledOff, messageOf } from "../client/api.js";
import { pause } from "../play/player.js";

/** @import {Child} from "../base/dom.js" */

await loadStyles("dialogs");

export class Dialog {
  body = h("div", { class: "dialog-body" });
  message = h("p", { class: "message", role: "status" });
  #abort = new AbortController();

  /**
   * @param {string} id
   * @param {string} title
   * @param {...Child} actions For the foot, which stays in view while the body scrolls.
   */
  constructor(id, title, ...actions) {
    const close = { type: "button", class: "quiet square", "aria-label": "Close" };
    this.element = h(
      "dialog",
      { id, class: "exchange", "aria-labelledby": `${id}-title`, onclose: () => this.#callOff() },
      h(
        "div",
        { class: "dialog-head" },
        h("h2", { id: `${id}-title` }, title),
        h("button", { ...close, onclick: () => this.element.close() }, "×"),
      ),
      this.body,
      h("div", { class: "dialog-foot" }, this.message, ...actions),
    );
    document.body.append(this.element);
  }

  /** Aborted when the dialog closes. */
  get signal() {
    return this.#abort.signal;
  }

  #callOff() {
    this.#abort.abort();
    this.#abort = new AbortController();
  }

  /** Pauses, so that the step a dialog speaks of stays the one on screen. */
  open() {
    pause();
    if (this.element.open) return;
    for (const other of document.querySelectorAll("dialog")) other.close();
    this.element.showModal();
  }

  /**
   * @param {string} text
   * @param {"plain" | "good" | "wrong"} [tone]
   */
  say(text, tone = "plain") {
    setText(this.message, text);
    this.message.dataset.tone = tone;
  }

  /**
   * Does a button's work, once at a time, and shows its failure. Disabling the button would lose the focus.
   * @param {HTMLElement} button
   * @param {() => Promise<unknown>} work
   */
  async attempt(button, work) {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    try {
      await work();
    } catch (error) {
      if (!isCalledOff(error)) this.say(messageOf(error), "wrong");
    } finally {
      button.ariaBusy = null;
    }
  }
}

/**
 * @param {string} name
 * @param {HTMLElement} control
 */
export const labelled = (name, control) => h("label", { class: "stacked" }, h("span", {}, name), control);

/** @param {string[][]} pairs Each a value and its text. */
export const optionsOf = (pairs) => pairs.map(([value, text]) => h("option", { value }, text));

/**
 * @param {string} text
 * @param {(button: HTMLButtonElement) => unknown} action
 * @param {Record<string, unknown>} [attributes]
 */
export function button(text, action, attributes) {
  const element = h("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", () => action(element));
  return element;
}

/**
 * Selects a field's text and copies it. navigator.clipboard does not exist on a server without HTTPS.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {boolean} Whether the text is on the clipboard.
 */
export function copyFrom(field) {
  field.focus();
  field.select();
  // The command reports success even when nothing is selected, as in a field that is not on screen.
  return document.activeElement === field && document.execCommand("copy");
}
