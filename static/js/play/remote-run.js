/** A draft run on the server, and the frames and facts fetched from it so far. */

import { ApiError, discard, request } from "../client/api.js";
import { isRegression, isSample } from "./points.js";

/** @import {Frame, Outlook, RunInfo, Stretch, Verdict, WeightsReport} from "../base/types.js" */

const MAX_KEPT_NUMBERS = 4_000_000;

export class RemoteRun {
  /** @type {RunInfo | null} */
  info = null;
  /** @type {Outlook | null} The run's stop, or as far towards it as the server has looked. */
  end = null;
  /** @type {Verdict[] | null} One a unit. */
  verdicts = null;
  /** @type {WeightsReport | null} */
  leastSquares = null;
  /** @type {Set<number>} Of the rows held, those that are held out for testing. */
  testRows = new Set();
  /** Why the server refused the run, if it did. */
  refusal = "";

  /** @type {Map<number, Frame>} */
  #frames = new Map();
  /** @type {Promise<RunInfo> | null} */
  #opening = null;
  /** @type {{id: string, delete_key: string} | null} */
  #ownDataset = null;
  #abort = new AbortController();

  /**
   * @param {Stretch} stretch
   * @param {RunInfo} [existing] A run that the server already has for this stretch.
   */
  constructor(stretch, existing) {
    this.stretch = stretch;
    /** The `max_rows` that makes the server speak of the same sample as the page holds. */
    this.maxRows = isSample(stretch.data) ? stretch.data.inputs.length : undefined;
    if (existing) {
      this.info = existing;
      this.#opening = Promise.resolve(existing);
    }
  }

  /** Creates the run if that has not happened yet. */
  open() {
    this.#opening ??= this.#create().catch((error) => {
      if (error instanceof ApiError)
        this.refusal = [error.field.replaceAll("_", " "), error.message].filter(Boolean).join(": ");
      this.#opening = null;
      throw error;
    });
    return this.#opening;
  }

  /** Not called off midway: a draft whose id never arrived could not be deleted. */
  async #create() {
    const { data, settings, carried } = this.stretch;
    this.#abort.signal.throwIfAborted();
    const start = carried && {
      initial_weights: carried.map((unit) => unit.normal),
      initial_bias: carried.map((unit) => 0 - unit.threshold),
      start_in_data_units: true,
    };
    /** @param {string} id */
    const post = (id) =>
      request("POST", "/runs", { body: { ...settings, ...start, dataset_id: id, draft: true } });
    try {
      /** @type {RunInfo | null} */
      const onStored = data.id ? await post(data.id).catch((error) => this.#unlessResendable(error)) : null;
      this.info = onStored ?? /** @type {RunInfo} */ (await post(await this.#sendPoints()));
    } finally {
      if (this.#abort.signal.aborted) this.#deleteDrafts();
    }
    this.#abort.signal.throwIfAborted();
    this.refusal = "";
    return this.info;
  }

  /** @param {unknown} error */
  #unlessResendable(error) {
    if (!(error instanceof ApiError && error.status === 404)) throw error;
    if (isSample(this.stretch.data))
      throw new ApiError(404, "The server no longer has these data. Open them again.");
    return null;
  }

  async #sendPoints() {
    const { name, task, inputs, targets, classes, input_names, target_name } = this.stretch.data;
    const body = { name, task, inputs, targets, classes, input_names, target_name, draft: true };
    const dataset = await request("POST", "/datasets", { body });
    this.#ownDataset = dataset;
    this.#abort.signal.throwIfAborted();
    return dataset.id;
  }

  /**
   * Calls a route below /runs/{id}. A draft that the server has pruned is made again.
   * @param {string} method
   * @param {string} path
   * @param {import("../client/api.js").Options} [options]
   * @returns {Promise<any>}
   */
  async call(method, path, options) {
    const opening = this.open();
    /** @param {RunInfo} info */
    const ask = ({ id }) => request(method, `/runs/${id}${path}`, { signal: this.#abort.signal, ...options });
    const info = await opening;
    try {
      return await ask(info);
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 404)) throw error;
      if (this.#opening === opening) this.#opening = null;
      return ask(await this.open());
    }
  }

  /**
   * @param {string} path
   * @param {Record<string, unknown>} [query]
   */
  get(path, query) {
    return this.call("GET", path, { query });
  }

  /** @param {number} step */
  cached(step) {
    return this.#frames.get(step);
  }

  /**
   * @param {number} step One past the stop means the stop.
   * @returns {Promise<Frame>}
   */
  async frameAt(step) {
    const known = this.cached(step) ?? (step > 0 ? (await this.fetchFrames(step, 1, 1))[0] : undefined);
    if (known) return known;
    /** @type {Frame} */
    const frame = { ...(await this.get("/frame", { step, max_rows: this.maxRows })), record: null };
    if (frame.state.step > 0) return (await this.fetchFrames(frame.state.step, 1, 1))[0];
    this.#frames.set(0, frame);
    return frame;
  }

  /**
   * @param {number} start
   * @param {number} stride
   * @param {number} count
   * @returns {Promise<Frame[]>} Fewer, or none, where the run stops.
   */
  async fetchFrames(start, stride, count) {
    const { steps } = await this.get("/steps", {
      start,
      stride,
      count,
      detail: true,
      max_rows: this.maxRows,
    });
    /** @type {Frame[]} */
    const frames = steps.map((/** @type {any} */ { state, misclassified_rows, confusion, ...record }) => ({
      state,
      misclassified_rows,
      confusion,
      record,
    }));
    for (const frame of frames) this.#frames.set(frame.state.step, frame);
    const last = frames.at(-1)?.state;
    if (last && (last.status !== "running" || last.step > (this.end?.step ?? Number.POSITIVE_INFINITY))) {
      this.end = { ...last, complete: last.status !== "running" };
    }
    this.#forgetOldFrames();
    return frames;
  }

  #forgetOldFrames() {
    const { units = 1, feature_names = [] } = this.info?.shape ?? {};
    const perFrame = 100 + 5 * units * feature_names.length + this.stretch.data.inputs.length / 4;
    const room = Math.max(200, MAX_KEPT_NUMBERS / perFrame);
    for (const step of this.#frames.keys()) {
      if (this.#frames.size <= room) return;
      this.#frames.delete(step);
    }
  }

  /** Each call looks further, until the stop is known. */
  async lookAhead() {
    if (!this.end?.complete) {
      /** @type {Outlook} */
      const outlook = await this.get("/outlook");
      if (outlook.complete || outlook.step >= (this.end?.step ?? 0)) this.end = outlook;
    }
    return /** @type {Outlook} */ (this.end);
  }

  /** Fetches what holds for the whole run: the verdict or the best fit, and the test rows. */
  async fetchFacts() {
    const { shape } = await this.open();
    if (shape.test_rows && !this.testRows.size) {
      const { row_numbers, test } = await this.get("/patterns", { step: 0, max_rows: this.maxRows });
      this.testRows = new Set(
        row_numbers.filter((/** @type {number} */ _, /** @type {number} */ n) => test[n]),
      );
    }
    if (isRegression(this.stretch.data)) this.leastSquares ??= await this.get("/least-squares");
    else this.verdicts ??= (await this.get("/separability")).units;
  }

  /** @param {number} epochs The new, higher limit. It changes no step, so the stretch stays the same one. */
  async extend(epochs) {
    this.info = await this.call("PATCH", "", { body: { max_epochs: epochs } });
    this.stretch.settings = { ...this.stretch.settings, max_epochs: epochs };
    if (this.end) this.#frames.delete(this.end.step);
    this.end = null;
    await this.lookAhead();
  }

  dispose() {
    this.#abort.abort();
    if (this.info || this.refusal) this.#deleteDrafts();
  }

  #deleteDrafts() {
    if (this.#ownDataset) discard(`/datasets/${this.#ownDataset.id}`, this.#ownDataset.delete_key);
    else if (this.info) discard(`/runs/${this.info.id}`);
    this.#ownDataset = null;
  }
}
