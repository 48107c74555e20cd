/**
 * A picture being drawn, and a brush that makes it look like the digits.
 *
 * Those were scanned at four times the resolution, scaled to fill the frame's height and centred; a pixel
 * counts the inked dots of its 4 × 4 block. Strokes are therefore kept as lines, and counted the same way.
 */

const DOTS = 4;
/** As shares of the frame's side. */
const BRUSH_RADIUS = 0.1;
const WIDEST = 0.48;
const LEAST_HEIGHT_TO_FIT = 0.3;
const SHORTEST_MOVE = 0.02;

/**
 * @param {number[]} point
 * @param {number[]} from
 * @param {number[]} to
 */
function distanceToSegment([x, y], [x0, y0], [x1, y1]) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const share = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0));
  return Math.hypot(x - x0 - share * dx, y - y0 - share * dy);
}

export class Drawing {
  /** @type {number[][][]} Each a list of points, from (0, 0) at the top left to (1, 1). */
  #strokes = [];
  /** @type {Set<number>} */
  #inked = new Set();
  #under;

  /**
   * @param {number[]} pixels What lies under the strokes, row by row.
   * @param {number[]} levels The values of paper and of full ink.
   */
  constructor(pixels, levels) {
    this.side = Math.sqrt(pixels.length);
    this.levels = levels;
    this.#under = pixels;
  }

  get pixels() {
    const [paper, ink] = this.levels;
    const width = DOTS * this.side;
    const counts = this.#under.map(() => 0);
    for (const dot of this.#inked)
      counts[Math.floor(dot / width / DOTS) * this.side + Math.floor((dot % width) / DOTS)]++;
    return counts.map((count, n) => Math.max(this.#under[n], paper + ((ink - paper) * count) / DOTS ** 2));
  }

  /** Enough to make this drawing again, if it is nothing but strokes. */
  get strokes() {
    return this.#under.every((value) => value === this.levels[0]) ? this.#strokes : [];
  }

  /** @param {number[][][]} strokes */
  trace(strokes) {
    for (const [first, ...rest] of strokes) {
      this.begin(first);
      for (const point of rest) this.extend(point);
    }
    return this;
  }

  /** @param {number[]} point */
  begin(point) {
    this.#strokes.push([point]);
    this.#ink(point, point);
  }

  /** @param {number[]} point */
  extend(point) {
    const stroke = this.#strokes.at(-1);
    if (!stroke) return this.begin(point);
    const last = stroke[stroke.length - 1];
    if (Math.hypot(point[0] - last[0], point[1] - last[1]) < SHORTEST_MOVE) return;
    this.#ink(last, point);
    stroke.push(point);
  }

  /**
   * @param {number} position
   * @param {number} value
   */
  setPixel(position, value) {
    this.#under = this.pixels.with(position, value);
    this.#strokes = [];
    this.#inked.clear();
  }

  /** @returns {Drawing} A scaled and centred copy; or itself, if it adds to another picture or is only a dash. */
  fitted() {
    const points = this.strokes.flat();
    const [[left, right], [top, bottom]] = [0, 1].map((k) => [
      points.reduce((least, point) => Math.min(least, point[k]), 1),
      points.reduce((most, point) => Math.max(most, point[k]), 0),
    ]);
    if (bottom - top < LEAST_HEIGHT_TO_FIT) return this;
    const up = (1 - 1.6 * BRUSH_RADIUS) / (bottom - top);
    const across = Math.min(up, WIDEST / (right - left));
    const moved = this.strokes.map((stroke) =>
      stroke.map(([x, y]) => [0.5 + across * (x - (left + right) / 2), 0.5 + up * (y - (top + bottom) / 2)]),
    );
    return new Drawing(this.#under, this.levels).trace(moved);
  }

  /**
   * @param {number[]} from
   * @param {number[]} to
   */
  #ink(from, to) {
    const width = DOTS * this.side;
    const [columns, rows] = [0, 1].map((k) => [
      Math.max(0, Math.floor(width * (Math.min(from[k], to[k]) - BRUSH_RADIUS))),
      Math.min(width, Math.ceil(width * (Math.max(from[k], to[k]) + BRUSH_RADIUS))),
    ]);
    for (let row = rows[0]; row < rows[1]; row++) {
      for (let column = columns[0]; column < columns[1]; column++) {
        const centre = [(column + 0.5) / width, (row + 0.5) / width];
        if (distanceToSegment(centre, from, to) <= BRUSH_RADIUS) this.#inked.add(row * width + column);
      }
    }
  }
}

/**
 * @param {any} kept From the view's state, so perhaps from a link, which may hold anything.
 * @param {number} size
 * @param {number[]} levels
 */
export function restored(kept, size, levels) {
  /** @type {(list: any, test: (item: any) => boolean) => boolean} */
  const isListOf = (list, test) => Array.isArray(list) && list.length > 0 && list.every(test);
  const isPoint = (/** @type {any} */ point) => isListOf(point, Number.isFinite) && point.length === 2;
  const blank = new Drawing(Array(size).fill(levels[0]), levels);
  if (!isListOf(kept?.pixels, Number.isFinite) || kept.pixels.length !== size) return blank;
  const hasStrokes = isListOf(kept.strokes, (stroke) => isListOf(stroke, isPoint));
  return hasStrokes ? blank.trace(kept.strokes) : new Drawing(kept.pixels, levels);
}
