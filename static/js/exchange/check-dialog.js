/** The dialog in which a student pastes the weights that their own program printed. */

import { fill, h, setText } from "../base/dom.js";
import { className, number, parseNumber, whole } from "../base/format.js";
import { goTo, lastStep } from "../play/position.js";
import { state, stretch } from "../play/state.js";
import { checkResult } from "./check-result.js";
import { button, Dialog, isCalledOff, labelled, optionsOf } from "./dialog.js";
import { CARRIED, inPageWords } from "./wording.js";

/** @import {RunInfo} from "../base/types.js" */

/** @type {unknown} The run that the result on show is about. */
let checked = null;
let stepOfDifference = 0;

const go = button("", () => {
  dialog.element.close();
  goTo(state.timeline.index, stepOfDifference);
});
const submit = button("Check", () => dialog.attempt(submit, check), { class: "primary" });
const dialog = new Dialog("check-dialog", "Check my code", go, submit);

/** @param {Record<string, string>} texts By value. */
const menu = (texts) => h("select", {}, ...optionsOf(Object.entries(texts)));

const caution = h("p", { class: "caution" });
const about = h("p", { class: "note" });
const text = h("textarea", {
  rows: 8,
  autofocus: true,
  spellcheck: "false",
  wrap: "off",
  placeholder: "w = [0.  0. ] b = -0.1\nw = [0.1 0.1] b = 0.0",
});
const layout = menu({ bias_last: "bias last", bias_first: "bias first", threshold_last: "threshold last" });
const after = menu({ update: "each update", step: "each step", epoch: "each epoch" });
const first = menu({ false: "trained weights", true: "starting weights" });
const unit = menu({});
const unitField = labelled("Unit of class", unit);
const tolerance = h("input", { type: "text", inputmode: "decimal", placeholder: "the digits pasted" });
const result = h("div", { id: "check-result", tabindex: -1 });

const question = h(
  "div",
  { oninput: clearResult },
  about,
  labelled("What your program printed, in Python, NumPy or MATLAB", text),
  h(
    "div",
    { class: "fields" },
    labelled("Layout", layout),
    labelled("Printed after", after),
    labelled("First entry", first),
    labelled("Tolerance", tolerance),
    unitField,
  ),
);
fill(dialog.body, caution, h("div", { class: "check-columns" }, question, result));

// A file dropped here is a program's output, not new data.
dialog.element.addEventListener("drop", async (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  text.value = await file.text();
  clearResult();
});

/** Counts changes of the question, so that the answer to an earlier one is not shown. */
let changes = 0;

function clearResult() {
  changes++;
  fill(
    result,
    h(
      "p",
      { class: "note" },
      "We find the first entry that differs from this run, show our arithmetic for that step, and replay the usual slips to name the cause.",
    ),
  );
  delete result.dataset.cause;
  go.hidden = true;
  dialog.say("");
}

async function check() {
  const { run } = state;
  if (!run) return;
  const allowed = tolerance.value.trim() ? parseNumber(tolerance.value) : null;
  if (!text.value.trim()) throw new Error("Paste the weights that your program printed.");
  if (allowed !== null && !(allowed >= 0))
    throw new Error("The tolerance must be a number of at least 0, such as 0.001. Or leave it empty.");
  const body = {
    text: text.value,
    layout: layout.value,
    after: after.value,
    includes_start: first.value === "true",
    unit: Number(unit.value),
    tolerance: allowed,
  };
  clearResult();
  dialog.say("Checking…");
  const asked = changes;
  /** @type {import("./check-result.js").Check} */
  const answer = await run.call("POST", "/check", { body, signal: dialog.signal }).catch((error) => {
    throw isCalledOff(error) ? error : new Error(inPageWords(error.message));
  });
  if (asked !== changes) return;
  fill(result, ...checkResult(answer, /** @type {RunInfo} */ (run.info), body));
  result.dataset.cause = answer.cause ?? "none";
  result.focus();
  stepOfDifference = answer.step ?? 0;
  const isBeyond = stepOfDifference > lastStep(state.timeline.index);
  go.hidden = answer.step === null || isBeyond;
  setText(go, `Go to step ${whole(stepOfDifference)}`);
  const beyond = isBeyond ? ` Step ${whole(stepOfDifference)} lies past the end of this run’s timeline.` : "";
  dialog.say(`Entries read: ${whole(answer.entries)}.${beyond}`);
}

/** @param {RunInfo} info What the student's program must do for the two to be comparable. */
function describe({ settings, shape }) {
  const isZero = settings.init === "zeros" && !settings.initial_weights && !settings.initial_bias;
  const facts = [
    `${settings.model} unit`,
    `rate ${number(settings.learning_rate)}`,
    `${Array.isArray(settings.order) ? "typed" : settings.order} order`,
    isZero ? "starting from zeros" : "starting from the weights at step 0",
    shape.mean && "standardised inputs",
    shape.test_rows && "test rows held out",
  ];
  return `Run your program on the same data as “${stretch().data.name}”: ${facts.filter(Boolean).join(", ")}.`;
}

export async function show() {
  const { run, view } = state;
  const { data, carried } = stretch();
  const info = await run?.open().catch(() => null);
  submit.disabled = !info;
  setText(
    caution,
    info ? (carried ? CARRIED : "") : run?.refusal || "Add some points first, or open your data.",
  );
  setText(about, info ? describe(info) : "");
  if (run !== checked || !run) {
    const units = info && info.shape.units > 1 ? data.classes : [];
    fill(unit, ...optionsOf(units.map((label, k) => [String(k), className(data, label, view.notation)])));
    unitField.hidden = units.length === 0;
    clearResult();
  }
  checked = run;
  dialog.open();
}
