/** What the plane shows of some data: which inputs, where each point lies, and the bounds that fit them. */

import { isClickable, isRegression } from "../play/points.js";
import { heldValues, sliceOf, termsOf } from "./slice.js";

/** @import {Bounds, Data, Discriminant, Settings} from "../base/types.js" */

const HOME = 5;

export class Scene {
  /**
   * @param {Data} data
   * @param {Settings} settings
   * @param {number[]} axes The inputs wanted across and up.
   */
  constructor(data, settings, axes) {
    const inputs = data.input_names.length;
    const isValid = inputs > 2 && axes[0] !== axes[1] && axes.every((k) => k in data.input_names);
    this.data = data;
    this.model = settings.model ?? (isRegression(data) ? "linear" : "perceptron");
    this.axes = isValid ? axes : [0, 1];
    this.terms = termsOf(settings.features, inputs);
    this.held = heldValues(data);
    /** With one input, a regression has its targets up the plane, and classes lie along the axis. */
    this.isCurve = isRegression(data) && inputs === 1;
    const [across, up] = this.axes;
    this.points = data.inputs.map((row, n) => [
      row[across],
      this.isCurve ? Number(data.targets[n]) : (row[up] ?? 0),
    ]);
    this.titles = [data.input_names[across], this.isCurve ? data.target_name : (data.input_names[up] ?? "")];
  }

  /** @param {Discriminant} discriminant */
  slice(discriminant) {
    return sliceOf(discriminant, this.terms, this.axes, this.held);
  }

  /** Whether the units see just the two inputs on screen, in that order. */
  get isFeatureSpace() {
    const isAxis = (/** @type {number} */ k) => this.terms[k].columns.join() === String(this.axes[k]);
    return (
      this.terms.length === this.data.input_names.length &&
      this.terms.length <= 2 &&
      this.terms.every((term, k) => !term.sine && isAxis(k))
    );
  }

  /** @returns {Bounds} */
  fit() {
    const [x, y] = [0, 1].map((k) => {
      const values = this.points.map((point) => point[k]);
      return [Math.min(...values), Math.max(...values)];
    });
    const reach = Math.max(...[...x, ...y].map(Math.abs));
    const [wide, tall] = [x[1] - x[0], y[1] - y[0]];
    const isCentred = x[0] < 0 && reach > 2 && reach < HOME;
    if (
      this.points.length === 0 ||
      (isClickable(this.data) && (isCentred || wide + tall === 0) && reach < HOME)
    ) {
      return { x: [-HOME, HOME], y: [-HOME, HOME], square: true };
    }
    const isAlike = wide < 4 * tall && tall < 4 * wide;
    const square = isAlike || tall === 0 || wide === 0;
    // The origin belongs in the picture unless it would push the points into a corner.
    const showsOrigin = square && isClickable(this.data) && reach < 3 * Math.max(wide, tall);
    const padding = this.points.length <= 8 ? 0.4 : 0.08;
    /** @param {number[]} range */
    const padded = (range) => {
      const [low, high] = showsOrigin ? [Math.min(0, range[0]), Math.max(0, range[1])] : range;
      const room = padding * (high - low || Math.max(wide, tall) || reach || 1);
      return [low - room, high + room];
    };
    return { x: padded(x), y: padded(y), square };
  }
}
