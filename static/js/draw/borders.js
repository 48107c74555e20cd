/** Marching squares: the lines between the regions of a grid. */

/**
 * @param {Float64Array[]} units Their values, row by row. A region is where one is the largest, and a single
 *   unit competes with 0.
 * @param {number} columns
 * @param {number[]} cell Its width and height.
 * @returns {number[][][]} Lines, from the grid's first corner.
 */
export function borders(units, columns, [width, height]) {
  const { length } = units[0];
  const all = units.length > 1 ? units : [new Float64Array(length), units[0]];
  const winners = new Uint16Array(length);
  for (let j = 1; j < all.length; j++) {
    for (let n = 0; n < length; n++) if (all[j][n] > all[winners[n]][n]) winners[n] = j;
  }
  // Edge 2n leads from corner n to the right, and edge 2n + 1 downwards.
  /** @param {number} edge */
  const endsOf = (edge) => [edge >> 1, (edge >> 1) + (edge % 2 ? columns : 1)];
  /** @param {number} edge */
  function crossing(edge) {
    const [from, to] = endsOf(edge);
    const [first, second] = [all[winners[from]], all[winners[to]]];
    const lead = first[from] - second[from];
    const share = lead / (lead + second[to] - first[to]);
    const [x, y] = [from % columns, Math.floor(from / columns)];
    return edge % 2 ? [x * width, (y + share) * height] : [(x + share) * width, y * height];
  }

  /** @type {number[][]} */
  const links = [];
  for (let n = 0; n + columns + 1 < length; n++) {
    const own = winners[n];
    if (own === winners[n + 1] && own === winners[n + columns] && own === winners[n + columns + 1]) continue;
    if ((n + 1) % columns === 0) continue;
    const [a, b, c, d] = [2 * n, 2 * n + 3, 2 * (n + columns), 2 * n + 1].filter((edge) => {
      const [from, to] = endsOf(edge);
      return winners[from] !== winners[to];
    });
    links.push([a, b]);
    // Three crossings mean that three regions meet in the cell.
    if (c !== undefined) links.push([c, d ?? b]);
  }
  return chains(links).map((edges) => edges.map(crossing));
}

/**
 * Long lines are much quicker to paint than their pieces, and can be dashed.
 * @param {number[][]} links Pairs of nodes.
 * @returns {number[][]} Paths that use each link once.
 */
function chains(links) {
  /** @type {Map<number, Set<number>>} */
  const neighbours = new Map();
  for (const [a, b] of links) {
    neighbours.set(a, (neighbours.get(a) ?? new Set()).add(b));
    neighbours.set(b, (neighbours.get(b) ?? new Set()).add(a));
  }
  /** @param {number} start */
  function walk(start) {
    const path = [];
    for (let node = start; neighbours.get(node)?.size; ) {
      const [next] = neighbours.get(node) ?? [];
      neighbours.get(node)?.delete(next);
      neighbours.get(next)?.delete(node);
      path.push(next);
      node = next;
    }
    return path;
  }
  const paths = [];
  for (const [node, left] of neighbours) {
    while (left.size) paths.push([...walk(node).reverse(), node, ...walk(node)]);
  }
  return paths;
}
