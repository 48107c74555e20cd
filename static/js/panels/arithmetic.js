/** This step's arithmetic for the chosen unit, with the real numbers in the formulas. */

import { byId, fill, h, setText, throttled } from "../base/dom.js";
import { whole } from "../base/format.js";
import { mathPieces } from "../base/mathml.js";
import { convention, labelOf } from "../play/convention.js";
import { isNetwork, modelOf } from "../play/models.js";
import { totals } from "../play/position.js";
import { chooseUnit, chosenUnit, on, state, stretch } from "../play/state.js";
import { ruleOf } from "../working/rule.js";
import { workingOf } from "../working/unit.js";
import { onDemand } from "./on-demand.js";
import { lighting } from "./pointing.js";

/**
 * @import {Frame, RunInfo} from "../base/types.js"
 * @import {Line} from "../working/notation.js"
 */

// Nobody reads faster than this, and laying out formulas at every frame would slow the plane.
const WRITE_MS = 160;

/**
 * @param {Line[]} lines
 * @returns {HTMLElement[]} The children of a `dl` of class `working`.
 */
export const workingRows = (lines) =>
  lines.map(({ name, parts, text, kind, part, lights }) =>
    h(
      "div",
      { class: kind, ...lighting(part && { part }) },
      h("dt", {}, name),
      h(
        "dd",
        {},
        ...parts.map((source, n) => h("span", lighting(lights?.[n]), ...mathPieces(source))),
        text && h("span", { class: "words" }, text),
      ),
    ),
  );

/** @type {typeof import("../working/network.js") | null} Fetched when the first network appears. */
let network = null;
const fetchNetwork = onDemand("working/network.js", "The arithmetic of a network", (module) => {
  network = module;
  write();
});

/**
 * @param {Frame} frame
 * @param {RunInfo} info
 * @param {string[]} names Of the classes.
 * @returns {{subject: string, lines: Line[], isOutput: boolean}}
 */
function working(frame, info, names) {
  const { settings, shape } = info;
  // A network that plays by whole epochs comes without the records of its steps.
  if (!frame.record && frame.state.step > 0) {
    const text = "Pause to see a step worked out.";
    return { subject: "", lines: [{ name: "Playing", parts: [], text }], isOutput: false };
  }
  if (isNetwork(settings)) {
    fetchNetwork();
    const { subject = "", lines = [], layer } = network?.networkWorking(frame, info) ?? {};
    return { subject, lines, isOutput: layer === settings.hidden?.length };
  }
  const context = { settings, constant: shape.constant_input, names };
  const unit = chosenUnit();
  const lines = frame.record
    ? workingOf(frame.record, unit, context)
    : ruleOf(context, frame.state.weights[unit], frame.state.bias[unit]);
  return { subject: shape.units > 1 ? `unit of class ${names[unit]}` : "", lines, isOutput: true };
}

/**
 * @param {Frame} frame
 * @param {RunInfo} info
 * @param {string[]} names
 */
function notes({ record }, { settings, shape }, names) {
  const { smooth, targets } = modelOf(settings);
  const [off, on] = (settings.target_values ?? targets).map((target) => String(target).replace("-", "−"));
  const hasOwnTargets =
    smooth && names.length > 0 && (off !== (convention().signed ? "−1" : "0") || on !== "1");
  const moved = names.filter((_, j) => record?.deltas.some((row) => row[j]));
  const isLeftOut =
    !isNetwork(settings) && moved.length > 0 && !record?.deltas.some((row) => row[chosenUnit()]);
  return [
    hasOwnTargets && `This unit trains on the targets ${off} and ${on}, whatever the labels.`,
    shape.mean && "The inputs are standardised here, and the weights act on those.",
    isLeftOut &&
      `This step changed the ${moved.length > 1 ? "units of classes" : "unit of class"} ${new Intl.ListFormat("en-GB").format(moved)}.`,
  ];
}

/** @param {string[]} names Of the classes that have a unit each, if there are several units. */
function listUnits(names) {
  const select = byId("arithmetic-unit", HTMLSelectElement);
  select.hidden = names.length === 0;
  if (select.textContent !== names.join("")) fill(select, ...names.map((name) => h("option", {}, name)));
  select.selectedIndex = chosenUnit();
}

function write() {
  const { frame, run } = state;
  byId("arithmetic-card").hidden = !run || Boolean(run.refusal);
  if (!frame || !run?.info) return;
  const { data } = stretch();
  const { record } = frame;
  const names = data.classes.map((label) => labelOf(data, label));
  const { subject, lines, isOutput } = working(frame, run.info, names);
  fill(byId("arithmetic"), ...workingRows(lines));
  byId("arithmetic").classList.toggle("long", isNetwork(run.info.settings));
  listUnits(isOutput && run.info.shape.units > 1 ? names.map((name) => `unit of class ${name}`) : []);
  const rows =
    record && (record.batch_rows > 1 ? `${whole(record.batch_rows)} rows` : `row ${record.rows[0]}`);
  setText(byId("arithmetic-title"), frame.state.step ? `Step ${whole(totals().step)}` : "The rule");
  setText(byId("arithmetic-subject"), [rows, subject].filter(Boolean).join(" · "));
  setText(byId("arithmetic-note"), notes(frame, run.info, names).filter(Boolean).join(" "));
}

export function mountArithmetic() {
  const select = byId("arithmetic-unit", HTMLSelectElement);
  select.addEventListener("change", () => chooseUnit(select.selectedIndex));
  const update = throttled(WRITE_MS, write);
  on(["run", "frame", "view"], () => update(!state.playing));
}
