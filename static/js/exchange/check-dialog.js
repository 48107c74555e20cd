/** The dialog in which a student pastes the weights that their own program printed. */

import { byId, fill, h, setText } from "../base/dom.js";
import { counted, whole } from "../base/format.js";
import { shownName } from "../base/names.js";
import { ApiError, request } from "../client/api.js";
import { tableOf } from "../play/draft.js";
import { showScenario } from "../play/scenario.js";
import { segment, state } from "../play/state.js";
import { checkResult } from "./check-result.js";
import { button, Dialog, labelled } from "./dialog.js";

/** @import {CheckResult, FoundProgram} from "../base/api-types.js" */

/** @type {FoundProgram | null} */
let program = null;
/** @type {unknown} What the answer on show rests on: the page's run, its data, or nothing of the page. */
let basis = null;
/** Counts changes of the question, so that the answer to an earlier one is not shown. */
let changes = 0;

const put = button("", () => dialog.attempt(put, putOnPage));
const submit = button("Check", () => dialog.attempt(submit, check), { class: "primary" });
const dialog = new Dialog("check-dialog", "Check my code", put, submit);

const code = { spellcheck: "false", wrap: "off" };
const text = h("textarea", {
  ...code,
  rows: 9,
  autofocus: true,
  placeholder: "w = [0.  0. ] b = -0.1\nw = [0.1 0.1] b = 0.0",
});
const data = h("textarea", { ...code, rows: 4 });
const matches = h("input", { type: "checkbox" });
const result = h("div", { id: "check-result", tabindex: -1 });

const question = h(
  "div",
  { oninput: clearResult },
  labelled("Your data", data),
  labelled("What your program printed", text),
  h("label", { class: "check" }, matches, "It must have the data and settings on the page"),
);
fill(dialog.body, h("div", { class: "check-columns" }, question, result));

// A file dropped here belongs to the question, and is not new data for the page.
dialog.element.addEventListener("drop", async (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  (event.target === data ? data : text).value = await file.text();
  clearResult();
});

const basisNow = () => (matches.checked ? state.run : data.value.trim() ? null : segment().data);

function clearResult() {
  changes++;
  const intro =
    "Make your program print its weights at the start and after every update, in any language. " +
    "We work out what it does and tell you whether that is right. If it is not, we show the first wrong step.";
  fill(result, h("p", { class: "note" }, intro));
  delete result.dataset.cause;
  delete result.dataset.right;
  data.disabled = matches.checked;
  put.hidden = true;
  dialog.say("");
}

/** @returns {Promise<CheckResult>} */
async function ask() {
  const { run } = state;
  const own = segment().data;
  const [body, signal] = [{ text: text.value }, dialog.signal];
  if (!body.text.trim()) throw new Error("Paste the weights that your program printed.");
  if (!matches.checked && data.value.trim())
    return request("POST", "/check", { body: { ...body, data: data.value }, signal });
  if (!run || !own.rows) throw new Error("Paste your data too, or put them on the page.");
  if (matches.checked) return run.call("POST", "/check", { body, signal });
  // Opening the run sends large data again if the server has lost them.
  if (own.id) await run.get("");
  const rows = own.id ? { dataset_id: own.id } : { dataset: tableOf(own) };
  return request("POST", "/check", { body: { ...body, ...rows }, signal });
}

async function check() {
  clearResult();
  dialog.say("Checking…");
  const asked = changes;
  const answer = await ask().catch((error) => {
    throw error instanceof ApiError && error.field === "data"
      ? new Error(`Your data: ${error.message}`)
      : error;
  });
  if (asked !== changes) return;
  fill(result, ...checkResult(answer));
  result.dataset.right = String(answer.right);
  result.dataset.cause = answer.cause ?? "none";
  result.focus();
  // On a phone, the table may be wider than the dialog.
  const mark = result.querySelector("mark")?.parentElement;
  const table = mark?.closest("table")?.parentElement;
  if (mark && table) table.scrollLeft = mark.offsetLeft + mark.offsetWidth - table.clientWidth;
  basis = basisNow();
  program = answer.program;
  // The network's views open on the unit that differs.
  if (program?.step && program.settings.hidden)
    program.view.tabs = { network: { layer: answer.layer, unit: answer.unit } };
  put.hidden = !program;
  setText(put, program?.step ? "Show this step on the page" : "Put this run on the page");
  dialog.say(`Entries read: ${whole(answer.entries)}.`);
}

async function putOnPage() {
  if (!program) return;
  const own = segment().data;
  const { settings, view, step } = program;
  const source = program.data ?? (own.id ? { id: own.id } : { ...tableOf(own), origin: own.origin });
  await showScenario(
    /** @type {import("../play/scenario.js").Scenario} */ ({ data: source, settings, view, step }),
  );
  if (!matches.checked) basis = basisNow();
  dialog.element.close();
  // On a phone, the button that opened the dialog is far below the plane.
  byId("stage").scrollIntoView({ block: "nearest" });
}

export function show() {
  const own = segment().data;
  const example = "X = [[0, 0], [0, 1], [1, 0], [1, 1]]\ny = [0, 0, 0, 1]";
  const onPage = `Leave this empty to use the page’s: ${shownName(own.name)}, ${counted(own.rows, "row")}.\nOr paste`;
  data.placeholder = `${own.rows ? onPage : "Paste"} a table, or lines such as\n${example}`;
  if (basis !== basisNow() || !result.dataset.right) clearResult();
  dialog.open();
}
