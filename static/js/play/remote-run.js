/**
 * A segment's run, and the frames and facts fetched of it so far.
 *
 * Most edits are followed by another, so a run is first only looked at. The server keeps it as a draft once
 * something needs a route of it.
 */

import { ApiError, isNotFound, request, send } from "../client/api.js";
import { openRun } from "./draft.js";
import { briefFrameOf, FrameCache, frameOf, isBrief } from "./frames.js";
import { isNetwork, modelOf } from "./models.js";
import { isRegression, isSample } from "./points.js";
import { inPageLabels } from "./refusals.js";
import { settle } from "./settings.js";

/**
 * @import {Frame, History, Opening, Outlook, RunInfo, Separability, Segment, WeightsReport} from "../base/types.js"
 * @import {Options} from "../client/api.js"
 * @typedef {{start?: number, steps?: number}} Wanted The steps to bring along with the run.
 */

// Enough to draw a network, and half the size of a reply with all digits.
const DRAWN_DIGITS = 6;

let runsMade = 0;

export class RemoteRun {
  /** Differs from that of every other run, and never changes, unlike the server's id. */
  key = ++runsMade;
  /** @type {RunInfo | null} */
  info = null;
  /** @type {Separability | null} A network's depends on the step, so it has none here. */
  separability = null;
  /** @type {WeightsReport | null} */
  leastSquares = null;
  /** @type {History | null} The curves of the whole run, if they came with the page. */
  recordedHistory = null;
  /** @type {Set<number>} Of the rows held, those that are held out for testing. */
  testRows = new Set();
  /** Why the server refused the run, if it did, in the page's own labels. */
  refusal = "";

  #frames;
  /** @type {Promise<string> | null} The server's id for it. */
  #id = null;
  /** @type {Promise<unknown> | null} */
  #look = null;
  #abort = new AbortController();

  /**
   * @param {Segment} segment
   * @param {Opening} [known] What the server has already said of this segment.
   */
  constructor(segment, known) {
    this.segment = segment;
    this.#frames = new FrameCache(segment.data.inputs.length);
    /** The `max_rows` that makes the server speak of the same sample as the page holds. */
    this.maxRows = isSample(segment.data) ? segment.data.inputs.length : undefined;
    if (known) this.#learn(known);
    if (known?.run.id) this.#id = Promise.resolve(known.run.id);
  }

  /** The run's stop, or as far towards it as the server has looked. */
  get end() {
    return this.#frames.end;
  }

  /** One verdict a unit. */
  get verdicts() {
    return this.separability?.units ?? null;
  }

  /** Aborted once the run is no longer needed. */
  get signal() {
    return this.#abort.signal;
  }

  /**
   * Asks for the run if nothing is known of it yet.
   * @param {number} [step] One whose frame is wanted in the same reply.
   */
  async open(step = 0) {
    if (!this.info) {
      const wanted = step > 0 ? { start: step, steps: 1 } : {};
      // Data that the server holds are large, and too costly to prepare twice.
      this.#look ??= this.#id || this.segment.data.id ? this.#connect(wanted) : this.#ask(false, wanted);
      await this.#look.finally(() => {
        this.#look = null;
      });
    }
    const info = /** @type {RunInfo} */ (this.info);
    // Only POST /runs/open brings the formulas along.
    info.formulas ??= await this.get("/formulas");
    return info;
  }

  /**
   * @param {boolean} keep
   * @param {Wanted} wanted
   */
  async #ask(keep, wanted) {
    try {
      const opening = await openRun(this.segment, { keep, max_rows: this.maxRows, ...wanted }, this.signal);
      this.#learn(opening);
      return opening.run.id;
    } catch (error) {
      // A server that failed or was busy may well take the same run when it is asked again.
      const isRefused = error instanceof ApiError && error.status < 500 && error.status !== 429;
      if (isRefused && !this.info) this.refusal = inPageLabels(error);
      throw error;
    }
  }

  /** @param {Wanted} [wanted] */
  #connect(wanted = {}) {
    this.#id ??= this.#ask(true, wanted).catch((error) => {
      this.#id = null;
      throw error;
    });
    return this.#id;
  }

  /** @param {Opening} opening */
  #learn({ run, frame, steps = [], outlook, separability, least_squares, test_rows, history }) {
    if (this.segment.adapt) settle(this.segment, run);
    if (run.id || !this.info) this.info = run;
    this.recordedHistory ??= history ?? null;
    this.refusal = "";
    if (outlook) this.#frames.noteEnd(outlook);
    if (frame) this.#frames.keep([{ ...frame, record: null }]);
    this.#frames.keep(steps.map(frameOf));
    this.separability ??= separability ?? null;
    this.leastSquares ??= least_squares ?? null;
    if (test_rows && !this.testRows.size) this.testRows = new Set(test_rows);
  }

  /**
   * Does something with the server's id for the run. A draft that the server has lost is made again.
   * @template Result
   * @param {(id: string) => Promise<Result>} work
   */
  async withId(work) {
    const used = this.#connect();
    const id = await used;
    try {
      return await work(id);
    } catch (error) {
      if (!isNotFound(error)) throw error;
      if (this.#id === used) this.#id = null;
      return work(await this.#connect());
    }
  }

  /**
   * @param {string} method
   * @param {string} path Below /runs/{id}.
   * @param {Options} [options]
   */
  #send(method, path, options) {
    return this.withId((id) => send(method, `/runs/${id}${path}`, { signal: this.signal, ...options }));
  }

  /**
   * @param {string} method
   * @param {string} path Below /runs/{id}.
   * @param {Options} [options]
   * @returns {Promise<any>}
   */
  async call(method, path, options) {
    return (await this.#send(method, path, options)).json();
  }

  /**
   * @param {string} path
   * @param {Record<string, unknown>} [query]
   */
  get(path, query) {
    return this.call("GET", path, { query });
  }

  /**
   * @param {Record<string, unknown>} query Of /export.
   * @param {AbortSignal} [signal]
   */
  fetchFile(query, signal = this.signal) {
    return this.download("GET", "/export", { query, signal });
  }

  /**
   * @param {string} method
   * @param {string} path Below /runs/{id}.
   * @param {Options} options
   */
  async download(method, path, options) {
    const response = await this.#send(method, path, options);
    const header = response.headers.get("Content-Disposition") ?? "";
    const [, name] = /filename\*=UTF-8''(.+)/.exec(header) ?? /filename="(.+)"/.exec(header) ?? [];
    return { name: decodeURIComponent(name), blob: await response.blob() };
  }

  /** @param {number} step One past the stop means the stop. */
  cached(step) {
    return this.#frames.at(step);
  }

  /** @param {number} step As `cached`, but only a frame with its record. */
  cachedInFull(step) {
    const frame = this.cached(step);
    return frame && !isBrief(frame) ? frame : undefined;
  }

  /**
   * @param {number} step One past the stop means the stop.
   * @returns {Promise<Frame>} With its record.
   */
  async frameAt(step) {
    await this.open(step);
    const known = this.cachedInFull(step) ?? (step > 0 ? (await this.fetchFrames(step, 1, 1))[0] : undefined);
    if (known) return known;
    /** @type {Frame} */
    const frame = { ...(await this.get("/frame", { step, max_rows: this.maxRows })), record: null };
    if (frame.state.step > 0) return (await this.fetchFrames(frame.state.step, 1, 1))[0];
    return this.#frames.keep([frame])[0];
  }

  /**
   * @param {number} start
   * @param {number} stride
   * @param {number} count
   * @returns {Promise<Frame[]>} Fewer, or none, where the run stops.
   */
  async fetchFrames(start, stride, count) {
    // A network's records are most of the reply, and nobody reads them as they rush past.
    if (count > 1 && isNetwork(this.segment.settings)) {
      const query = { start, stride, count, max_rows: this.maxRows, digits: DRAWN_DIGITS };
      /** @type {{frames: Omit<Frame, "record">[]}} */
      const { frames } = await this.get("/frames", query);
      return this.#frames.keep(frames.map(briefFrameOf));
    }
    if (!this.#id && (stride === 1 || count === 1)) {
      await this.#connect({ start, steps: count });
      const brought = Array.from({ length: count }, (_, n) => this.cachedInFull(start + n)).filter(
        (frame, n) => frame?.state.step === start + n,
      );
      if (brought[0]?.state.step === start) return /** @type {Frame[]} */ (brought);
    }
    const { steps } = await this.get("/steps", {
      start,
      stride,
      count,
      detail: true,
      max_rows: this.maxRows,
    });
    return this.#frames.keep(steps.map(frameOf));
  }

  /** Each call looks further, until the stop is known. */
  async lookAhead() {
    await this.open();
    if (!this.end?.complete) this.#frames.noteEnd(await this.get("/outlook"));
    return /** @type {Outlook} */ (this.end);
  }

  /** Fetches what holds for the whole run and did not come with it: the verdict or best fit, and the test rows. */
  async fetchFacts() {
    const { settings } = await this.open();
    if (settings.test_fraction && !this.testRows.size) {
      /** @type {{row_numbers: number[], test: boolean[]}} */
      const { row_numbers, test } = await this.get("/patterns", { step: 0, max_rows: this.maxRows });
      this.testRows = new Set(row_numbers.filter((_, n) => test[n]));
    }
    if (isNetwork(settings)) return;
    if (!isRegression(this.segment.data)) this.separability ??= await this.get("/separability");
    else if (!modelOf(settings).range) this.leastSquares ??= await this.get("/least-squares");
  }

  /**
   * The same run under a higher epoch limit. It takes over the server's draft, so nothing is trained twice.
   * @param {Segment} segment
   */
  extended(segment) {
    const next = new RemoteRun(segment);
    next.separability = this.separability;
    next.leastSquares = this.leastSquares;
    next.testRows = this.testRows;
    const options = { body: { max_epochs: segment.settings.max_epochs }, signal: next.signal };
    const create = () => {
      next.#id = null;
      return next.#connect();
    };
    next.#id =
      this.#id
        ?.then(async (id) => {
          const info = await request("PATCH", `/runs/${id}`, options);
          next.#learn({ run: { ...info, formulas: this.info?.formulas } });
          return id;
        })
        .catch(create) ?? null;
    // Whoever needs the id hears of a failure. If the run is dropped first, nobody does.
    next.#id?.catch(() => {});
    return next;
  }

  dispose() {
    this.#abort.abort();
  }
}
