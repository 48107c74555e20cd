/** What the forms on the left share: reading typed numbers, and not overwriting what is being typed. */

import { parseNumber } from "../base/format.js";
import { notify, withdraw } from "../play/state.js";

/**
 * Marks a field as wrong and says why, or clears the mark.
 * @param {HTMLElement} input
 * @param {string} problem
 */
export function flag(input, problem) {
  if (problem) notify(problem, "field");
  else if (input.ariaInvalid) withdraw("field");
  input.ariaInvalid = problem ? "true" : null;
}

/**
 * A field's number, checked against its `data-min`, `data-max`, `data-above`, `data-below` and `data-whole`.
 * @param {HTMLInputElement} input
 * @returns {number} NaN, after telling the user, if it cannot be used.
 */
export function readNumber(input) {
  const value = parseNumber(input.value);
  const { min, max, above, below, whole } = input.dataset;
  const name = (input.ariaLabel ?? input.labels?.[0]?.querySelector("span")?.textContent ?? "This").trim();
  const needs = [
    whole !== undefined && !Number.isInteger(value) && "a whole number",
    Number.isNaN(value) && "a number, such as 0.5, with no thousands separator",
    min !== undefined && value < Number(min) && `at least ${min}`,
    max !== undefined && value > Number(max) && `at most ${max}`,
    above !== undefined && value <= Number(above) && `above ${above}`,
    below !== undefined && value >= Number(below) && `below ${below}`,
  ].find(Boolean);
  flag(input, needs ? `${name} must be ${needs}.` : "");
  return needs ? Number.NaN : value;
}

/** @type {WeakMap<Element, string>} What each field was last given. */
const written = new WeakMap();

/**
 * A field with the cursor in it keeps what is being typed, unless the value behind it has changed.
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {unknown} value
 */
export function writeField(field, value) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") {
    field.checked = Boolean(value);
    return;
  }
  const text = String(value ?? "");
  const isBeingTyped = field instanceof HTMLInputElement && field === document.activeElement;
  if (isBeingTyped && written.get(field) === text) return;
  written.set(field, text);
  if (field.value !== text) field.value = text;
  flag(field, "");
}
