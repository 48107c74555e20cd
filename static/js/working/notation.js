/** What every line of the arithmetic needs: the book's symbols, and numbers written for a formula. */

import { lowered, number } from "../base/format.js";
import { convention, inBookOrder, shownBias } from "../play/convention.js";
import { isNetwork, modelOf } from "../play/models.js";

/**
 * @import {Highlight, Settings} from "../base/types.js"
 * @import {Convention} from "../play/convention.js"
 *
 * @typedef {object} Line
 * @property {string} name
 * @property {string[]} parts For `math`. A line may break between them.
 * @property {string} [text] Plain words after the formula.
 * @property {"result" | "brief"} [kind]
 * @property {Highlight["part"]} [part] What lights up on the plane while the line is pointed at.
 * @property {(Highlight | undefined)[]} [lights] The same for single parts.
 *
 * @typedef {object} Context
 * @property {Settings} settings With every default filled in.
 * @property {number} constant The constant input.
 * @property {Convention} [book] The page's own if left out.
 * @property {string[]} [names] Of the classes.
 */

/** Longer vectors end in dots. */
export const LISTED = 3;

/**
 * How many numbers of a vector are written out. Dots never stand for just one.
 * @param {number} length
 */
export const listedOf = (length, room = LISTED) => (length > room + 1 ? room : length);

/** @param {string} letter Such as x or h⁽¹⁾. Only the letter itself is bold. */
export const asVector = (letter) => letter.replace(/^./, "*$&*");

/**
 * after − before, without the rounding noise of the subtraction.
 * @param {number} after
 * @param {number} before
 */
export const change = (after, before) =>
  Math.abs(after - before) < 1e-13 * Math.abs(before) ? 0 : after - before;

export class Notation {
  /**
   * @param {Context} context
   * @param {string} [input] The letter of the unit's inputs, perhaps with their layer: x, h or h⁽¹⁾.
   */
  constructor({ settings, constant, book = convention(), names = [] }, input = "x") {
    this.settings = settings;
    this.constant = constant;
    this.book = book;
    this.names = names;
    this.symbols = book.symbols;
    this.input = input;
    this.x = asVector(input);
    this.model = modelOf(settings);
    this.isArgmax = settings.multiclass === "argmax";
    /** A step unit with labels ±1, whose update is ηyx. */
    this.isSigned = !this.model.smooth && book.signed && !this.isArgmax;
    this.hasSlope = this.model.has_slope && settings.loss === "squared";
    /** w₀ can stand inside the vector only while it learns as the other weights do. */
    this.isMerged = book.leadingOne && settings.bias_update === "learned" && !settings.l1 && !settings.l2;
    this.digits = isNetwork(settings) ? 4 : this.model.smooth ? 3 : 6;
    /** What stands before the update of the book's bias. */
    this.biasSign = book.bias_sign < 0 ? "−" : "";
  }

  /** @param {number} index The name of one input, where the first is 1. */
  inputAt = (index) => this.input.replace(/^./, `$&${lowered(index)}`);

  /** @param {number} value */
  plain = (value) => number(value, this.digits);

  /** @param {number} value */
  factor = (value) => (value < 0 ? `(${this.plain(value)})` : this.plain(value));

  /** @param {number} value A target or an output. */
  label = (value) => (this.isSigned ? 2 * value - 1 : value);

  /** @param {number[]} values */
  vector(values, digits = this.digits) {
    const room = listedOf(values.length, LISTED + Number(this.isMerged));
    const listed = values.slice(0, room).map((value) => number(value, digits));
    return `(${[...listed, ...(values.length > room ? ["…"] : [])].join(", ")})`;
  }

  /**
   * The book's vector w or x.
   * @param {number[]} values
   * @param {number} first The bias, or the input of 1.
   */
  whole = (values, first) => (this.isMerged ? inBookOrder(values, first, this.book) : values);

  /** @param {number[]} features A pattern's, with more digits than a result so that typed numbers stay whole. */
  inputs = (features) => this.vector(this.whole(features, 1), Math.max(4, this.digits));

  /** @param {number} bias As the API has it. */
  bias = (bias) => shownBias(bias, this.book);

  get activation() {
    return `a = *w*·${this.x}${this.isMerged ? "" : ` ${this.book.sign} ${this.symbols.bias}`}`;
  }

  get output() {
    const { smooth, has_slope, formula } = this.model;
    if (smooth) return has_slope ? `ŷ = ${this.symbols.smooth}(a) = ${formula}` : `ŷ = ${formula}`;
    if (this.isSigned) return "ŷ = sign(a)";
    return this.settings.tie === "half" ? "ŷ = ½[1 + sgn(a)]" : "ŷ = step(a)";
  }

  /** What δ stands for. */
  get signal() {
    const { target, smooth } = this.symbols;
    if (this.settings.loss === "hinge") return `δ = ${target} if ${target} a ≤ 1, else 0`;
    if (this.hasSlope) return `δ = (${target} − ŷ)${smooth}′(a)`;
    return this.isSigned ? "δ = ½(y − ŷ)" : `δ = ${target} − ŷ`;
  }

  /**
   * @param {string} name
   * @param {number[]} weights
   * @param {number} bias
   * @returns {Line}
   */
  weightsLine(name, weights, bias) {
    const digits = Math.max(4, this.digits);
    const w = `*w* = ${this.vector(this.whole(weights, bias), digits)}`;
    const parts = this.isMerged
      ? [w]
      : [`${w},`, `${this.symbols.bias} = ${number(this.bias(bias), digits)}`];
    return { name, parts, kind: "result", part: "boundary", lights: [{ part: "weights" }, { part: "bias" }] };
  }
}
