/** One of the two runs on screen: its settings, its plane and its figures. */

import { h, setText } from "../../base/dom.js";
import { counted, number, whole } from "../../base/format.js";
import { isRegression } from "../../play/points.js";
import { state } from "../../play/state.js";
import { OwnPlane } from "../own-plane.js";

/**
 * @import {RemoteRun} from "../../play/remote-run.js"
 * @import {Frame} from "../../base/types.js"
 */

const STATUS = { running: "", converged: "Converged", epoch_limit: "Epoch limit", diverged: "Diverged" };

export class Side {
  #counts = h("span", { class: "muted" });
  #result = h("b");
  #status = h("span", { class: "compare-status" });

  /**
   * @param {"left" | "right"} name
   * @param {HTMLElement} settings
   */
  constructor(name, settings) {
    this.plane = new OwnPlane(`The points and the ${name} run’s boundary`);
    const figures = h("p", { class: "compare-figures" }, this.#result, this.#status, this.#counts);
    const attributes = {
      id: `compare-${name}`,
      class: "compare-side",
      role: "group",
      "aria-label": `The ${name} run`,
    };
    this.element = h("div", attributes, settings, this.plane.frame, figures);
  }

  /**
   * @param {RemoteRun} run
   * @param {Frame | null} frame
   * @param {number} seconds How long it will stay.
   */
  show(run, frame, seconds) {
    const { data } = run.stretch;
    // A slice through a regression on several inputs would show no fit at all.
    this.plane.frame.hidden = isRegression(data) && data.input_names.length > 1;
    const now = frame?.state;
    const isBlank = !frame?.record && now?.hyperplanes.every((hyperplane) => !hyperplane);
    const isSingle = frame?.record?.batch_rows === 1 && now?.status === "running" && seconds > 0.3;
    const marks = {
      wrongRows: isBlank ? [] : frame?.misclassified_rows,
      shownRows: isSingle ? frame.record?.rows : [],
      firing: state.view.firing,
    };
    this.plane.setPoints(run.stretch);
    this.plane.show(now?.discriminants ?? [], marks, seconds);
    Object.assign(this.element.dataset, { step: now?.step ?? "", status: now?.status ?? "" });
    setText(this.#status, now ? STATUS[now.status] : "");
    this.#status.title = now?.reason ?? "";
    if (!now) {
      setText(this.#result, run.refusal ? "Cannot run" : "Starting…");
      return setText(this.#counts, run.refusal);
    }
    const error = `error ${number(now.loss, 3)}`;
    setText(
      this.#result,
      now.misclassified === null ? error : `${counted(now.misclassified, "mistake")}, ${error}`,
    );
    const counts = [`Step ${whole(now.step)}`, counted(now.epoch, "epoch"), counted(now.updates, "update")];
    setText(this.#counts, counts.map((count) => count.replace(" ", "\u00a0")).join(" · "));
  }
}
