/** A run's features, read from their names. */

/**
 * A feature: the product of some inputs, in which a power repeats its input, or a wave of one.
 * @typedef {{wave: ((x: number) => number) | null, columns: number[]}} Term
 */

/**
 * @param {string[] | undefined} features As in a run's settings.
 * @param {number} inputs
 * @returns {Term[]}
 */
export function termsOf(features, inputs) {
  if (!features) return Array.from({ length: inputs }, (_, k) => ({ wave: null, columns: [k] }));
  return features.map((text) => {
    const factors = [...text.replaceAll(" ", "").matchAll(/x(\d+)(?:\^(\d))?/g)];
    return {
      wave: text.includes("sin") ? Math.sin : text.includes("cos") ? Math.cos : null,
      columns: factors.flatMap(([, input, power = "1"]) => Array(Number(power)).fill(Number(input) - 1)),
    };
  });
}

/**
 * @param {Term} term
 * @param {number[]} row A pattern's inputs.
 */
export function termAt({ wave, columns }, row) {
  const product = columns.reduce((value, k) => value * row[k], 1);
  return wave ? wave(product) : product;
}
