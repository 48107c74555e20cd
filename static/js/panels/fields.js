/** What the forms on the left share: reading typed numbers, and not overwriting what is being typed. */

import { parseNumber } from "../base/format.js";
import { notify } from "../play/state.js";

/**
 * Marks a field as wrong and says why, or clears the mark.
 * @param {HTMLInputElement} input
 * @param {string} problem
 */
export function flag(input, problem) {
  if (problem || input.ariaInvalid) notify(problem);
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
    Number.isNaN(value) && "a number, such as 0.5 or -2, with no thousands separator",
    min !== undefined && value < Number(min) && `at least ${min}`,
    max !== undefined && value > Number(max) && `at most ${max}`,
    above !== undefined && value <= Number(above) && `above ${above}`,
    below !== undefined && value >= Number(below) && `below ${below}`,
  ].find(Boolean);
  flag(input, needs ? `${name} must be ${needs}.` : "");
  return needs ? Number.NaN : value;
}

/**
 * @param {HTMLInputElement | HTMLSelectElement} field
 * @param {unknown} value
 */
export function writeField(field, value) {
  if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(value);
  else if (field !== document.activeElement || field instanceof HTMLSelectElement) {
    field.value = String(value ?? "");
    field.ariaInvalid = null;
  }
}
