/** An axis: the range that it can show, and its round values. */

/**
 * The nearest of 1, 2 or 5 times a power of ten.
 * @param {number} size
 */
export function roundStep(size) {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * (size < 1.9 * power ? 1 : size < 3.5 * power ? 2 : size < 7.5 * power ? 5 : 10);
}

/**
 * @param {number[]} range
 * @param {number} spacing Roughly how far apart they should be.
 */
export function ticks([low, high], spacing) {
  const step = roundStep(spacing);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  return Array.from({ length: count < 200 ? count : 0 }, (_, n) => (first + n) * step);
}

// Beyond these, the arithmetic of an axis underflows, overflows or runs out of digits.
const NARROWEST = 1e-150;
const FARTHEST = 1e300;
const FINEST_SHARE = 1e-12;

/** @param {number[]} range */
export const isTooNarrow = ([low, high]) => !(high - low > Math.max(NARROWEST, FINEST_SHARE * Math.abs(low)));

/**
 * @param {number[]} range
 * @returns {number[]} That range, or the nearest that an axis can show.
 */
export function drawable(range) {
  const [low, high] = range.map((end) => Math.max(-FARTHEST, Math.min(FARTHEST, end)));
  if (!isTooNarrow([low, high])) return [low, high];
  const half = Math.abs(low) > NARROWEST ? Math.abs(low) / 10 : 1;
  return [low - half, low + half];
}
