/** A student's answer as a number, and how near it comes. */

import { parseNumber } from "../base/format.js";

const FRACTION = /^([-+−]?)(?:(\d+) +(?=\d+ *[/⁄]))?([^/⁄]+)[/⁄]([^/⁄]+)$/;

/**
 * Also reads 3/8, 1 1/2, ½, 37.5% and "w = 0.3".
 * @param {string} text
 * @returns {number} NaN if it is no number.
 */
export function parseAnswer(text) {
  const plain = text
    .replace(/^[^=≈]*[=≈]/, "")
    .replace(/(\d)?([¼-¾⅐-⅞])/, (_, whole, part) => `${whole ? `${whole} ` : ""}${part.normalize("NFKC")}`)
    .replace(/^\s*[-−–]\s*/, "-")
    .trim();
  if (plain.endsWith("%")) return parseNumber(plain.slice(0, -1)) / 100;
  const [, sign, whole = "0", above, below] = FRACTION.exec(plain) ?? [];
  if (!above) return parseNumber(plain);
  const value = (sign === "-" ? -1 : 1) * (Number(whole) + parseNumber(above) / parseNumber(below));
  return Number.isFinite(value) ? value : Number.NaN;
}

/**
 * @param {number} given
 * @param {number} value
 * @param {number} tolerance
 */
export const isWithin = (given, value, tolerance) =>
  Math.abs(given - value) <= tolerance + 1e-9 * Math.abs(value);

/**
 * Whether a wrong answer may come from rounding too early: it is within 2% of the value, or is the value
 * cut or rounded to fewer decimals and within 10%. A count is never rounded.
 * @param {number} given
 * @param {number} value
 */
export function isNearMiss(given, value) {
  if (Number.isInteger(value) && Number.isInteger(given)) return false;
  const lastPlace = 10 ** -(String(given).split(".")[1]?.length ?? 0);
  const isShortened = Math.abs(given - value) < 0.999 * lastPlace;
  return isWithin(given, value, (isShortened ? 0.1 : 0.02) * Math.abs(value));
}
