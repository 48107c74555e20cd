/** Column numbers as people write them: 1, 3-785. */

/**
 * @param {number[]} numbers
 * @returns {string[]} Such as ["1", "3-785"], in the order given.
 */
export function rangesOf(numbers) {
  /** @type {number[][]} */
  const spans = [];
  for (const number of numbers) {
    const last = spans.at(-1);
    if (last?.[1] === number - 1) last[1] = number;
    else spans.push([number, number]);
  }
  return spans.map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
}

/**
 * @param {string} text
 * @param {number} count How many columns there are.
 * @returns {number[] | null} Null if a part is not a column's number or a range of them.
 */
export function numbersIn(text, count) {
  const numbers = new Set();
  for (const part of text.replace(/\s*[-–]\s*/g, "-").match(/[^,;\s]+/g) ?? []) {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    if (!(1 <= Number(first) && Number(first) <= Number(last) && Number(last) <= count)) return null;
    for (let number = Number(first); number <= Number(last); number++) numbers.add(number);
  }
  return [...numbers];
}
