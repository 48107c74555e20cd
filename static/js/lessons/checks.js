/** The three kinds of check: the fields that each shows, and what it makes of an answer. */

import { h } from "../base/dom.js";
import { number } from "../base/format.js";
import { state } from "../play/state.js";
import { parseAnswer } from "./answers.js";

/**
 * @import {Lesson, NumberCheck, Option} from "./types.js"
 * @typedef {{kind: "right" | "wrong" | "unanswered", why?: Node}} Verdict
 * @typedef {{fields: Node[], judge: () => Verdict | Promise<Verdict>}} Check
 */

const TRIES_BEFORE_THE_ANSWER = 3;

/** @param {string | null} html Made by the server from a lesson's Markdown, with nothing in it that can run. */
export function prose(html) {
  const template = h("template");
  template.innerHTML = html ?? "";
  return template.content;
}

/**
 * @param {string} message
 * @returns {Verdict}
 */
const unanswered = (message) => ({ kind: "unanswered", why: h("p", {}, message) });

/**
 * @param {Option[]} options
 * @returns {Check}
 */
function choice(options) {
  const radios = options.map(() => h("input", { type: "radio", name: "lesson-choice" }));
  const labels = options.map(({ text }, n) => h("label", {}, radios[n], h("span", {}, prose(text))));
  return {
    fields: [
      h("div", { class: "options", role: "radiogroup", "aria-labelledby": "lesson-question" }, ...labels),
    ],
    judge() {
      const n = radios.findIndex((radio) => radio.checked);
      if (n < 0) return unanswered("Choose an answer first. A guess is fine.");
      labels[n].className = options[n].right ? "right" : "wrong";
      return options[n].right ? { kind: "right" } : { kind: "wrong", why: prose(options[n].why) };
    },
  };
}

/**
 * @param {NumberCheck} check
 * @returns {Check}
 */
function numeric({ answer, tolerance, hint, slips }) {
  // No decimal keypad: on a phone it has no minus sign.
  const input = h("input", { type: "text", id: "lesson-number", autocomplete: "off" });
  let tries = 0;
  return {
    fields: [h("label", { class: "field" }, h("span", {}, "Your answer"), input)],
    judge() {
      const given = parseAnswer(input.value);
      if (Number.isNaN(given))
        return unanswered("Type one number, such as 3, -0.25 or 3/8, with no thousands separator.");
      /** @param {number} value */
      const matches = (value) => Math.abs(given - value) <= tolerance + 1e-9 * Math.abs(value);
      if (matches(answer)) return { kind: "right" };
      const why = prose(slips.find((slip) => matches(slip.answer))?.why ?? hint);
      if (++tries >= TRIES_BEFORE_THE_ANSWER) {
        why.append(h("p", {}, `It comes to ${number(answer, 6)}. Enter that to see why.`));
      }
      return { kind: "wrong", why };
    },
  };
}

/**
 * The server judges the student's own run, at the step on screen.
 * @param {string} lesson
 * @param {number} position
 * @returns {Check}
 */
function goal(lesson, position) {
  return {
    fields: [],
    async judge() {
      const { run, timeline } = state;
      if (!run || run.refusal) return unanswered("There is no run to check. Press Restore, and try again.");
      const { tab, convention, leadingOne, unit, separator, theorem, firing, tabs } = state.view;
      const body = {
        lesson,
        position,
        step: timeline.step,
        view: { tab, convention, leading_one: leadingOne, unit, separator, theorem, firing },
        hand: tabs.hand && run.info && (await import("../views/hand/weights.js")).keptWeights(run.info.shape),
        compare: tabs.compare && (await import("../views/compare/settings.js")).rightStretch().settings,
      };
      const { met, hint } = await run.call("POST", "/goal", { body });
      return met ? { kind: "right" } : { kind: "wrong", why: prose(hint) };
    },
  };
}

/**
 * @param {Lesson} lesson
 * @param {number} position
 * @returns {Check | null} Null for a step that is only read.
 */
export function checkOf({ slug, steps }, position) {
  const step = steps[position];
  if (step.choice) return choice(step.choice);
  if (step.number) return numeric(step.number);
  return step.goal ? goal(slug, position) : null;
}
