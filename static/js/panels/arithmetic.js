/** This step's arithmetic, with the real numbers in the formulas. */

import { byId, fill, h, setText, throttled } from "../base/dom.js";
import { className, whole } from "../base/format.js";
import { math } from "../base/mathml.js";
import { on, state, stretch } from "../play/state.js";
import { busiestUnit, ruleOf, workingOf } from "./working.js";

/** @import {Line} from "./working.js" */

// Nobody reads faster than this, and laying out formulas at every frame would slow the plane.
const WRITE_MS = 160;

/**
 * @param {Line[]} lines
 * @returns {HTMLElement[]} The children of a `dl` of class `working`.
 */
export const workingRows = (lines) =>
  lines.map(({ name, parts, kind }) =>
    h("div", { class: kind }, h("dt", {}, name), h("dd", {}, ...parts.map(math))),
  );

function write() {
  const { frame, run, view } = state;
  byId("arithmetic-card").hidden = !run || Boolean(run.refusal);
  if (!frame || !run?.info) return;
  const { settings, shape } = run.info;
  const { data } = stretch();
  const { record } = frame;
  const context = { settings, notation: view.notation, constant: shape.constant_input };
  const unit = record ? busiestUnit(record) : 0;
  const lines = record
    ? workingOf(record, unit, context)
    : ruleOf(context, frame.state.weights[0], frame.state.bias[0]);
  fill(byId("arithmetic"), ...workingRows(lines));
  const shown =
    record && (record.batch_rows > 1 ? `${whole(record.batch_rows)} rows` : `row ${record.rows[0]}`);
  const whose = shape.units > 1 && `unit of ${className(data, data.classes[unit], view.notation)}`;
  setText(byId("arithmetic-title"), record ? `Step ${whole(record.step)}` : "The rule");
  setText(byId("arithmetic-subject"), [shown, whose].filter(Boolean).join(" · "));
  const notes = [
    view.notation === "pm" &&
      settings.model === "sigmoid" &&
      "The sigmoid cannot reach −1, so its targets stay 0 and 1.",
    shape.mean && "x and w are in standardised units here.",
  ];
  setText(byId("arithmetic-note"), notes.filter(Boolean).join(" "));
}

export function mountArithmetic() {
  const update = throttled(WRITE_MS, write);
  on(["run", "frame", "view"], () => update(!state.playing));
}
