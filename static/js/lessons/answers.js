/** A student's answer as a number. */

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
