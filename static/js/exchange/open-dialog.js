/** The dialog that opens a table after a preview, or an exported experiment at once. */

import { fill, h, setText } from "../base/dom.js";
import { counted, number } from "../base/format.js";
import { fetchData, loadData } from "../play/loading.js";
import { button, Dialog, isCalledOff, messageOf } from "./dialog.js";
import { importExperiment, isExperiment } from "./experiment.js";
import { refill } from "./refill.js";
import { TableDraft } from "./table-draft.js";
import { classFields, layoutFields, roleFields } from "./table-fields.js";
import { firstRows, pageMenu } from "./table-rows.js";
import { inPageWords } from "./wording.js";

const SETTLE_MS = 250;

/** @type {TableDraft | null} It outlasts the dialog, so that the same file can be opened with other choices. */
let draft = null;
let firstColumn = 0;
let timer = 0;
let reading = new AbortController();
let isReading = false;

const update = button("Update the preview", () => read());
const accept = button("Use these data", () => dialog.attempt(accept, upload), { class: "primary" });
const dialog = new Dialog("open-dialog", "Open your own data", update, accept);

const picker = h("input", {
  type: "file",
  hidden: true,
  onchange() {
    if (picker.files?.[0]) take(picker.files[0]);
    picker.value = "";
  },
});
const pick = button("Choose a file", () => picker.click(), { autofocus: true });
const fileName = h("span", { class: "muted clipped" });
const cells = h("textarea", {
  "aria-label": "Pasted cells",
  placeholder: "Or paste cells from a spreadsheet",
  spellcheck: "false",
  wrap: "off",
  oninput: () => take(cells.value, SETTLE_MS),
});
const about = h(
  "p",
  { class: "note" },
  "A row for each pattern and a column for its class or value, as CSV, other delimited text or an Excel " +
    "workbook. A JSON file exported from here opens too. You can also drop or paste anywhere on the page.",
);
const layout = h("div", { class: "fields" });
const roles = h("div", { class: "fields" });
const rows = h("div", { class: "first-rows", tabindex: 0, role: "group", "aria-label": "The first rows" });
const classes = h("div", { class: "fields classes" });
const notes = h("ul", { class: "notes", "aria-label": "Notes" });
const source = h("div", { class: "source" }, h("div", {}, pick, fileName), picker, cells);
fill(dialog.body, source, about, layout, roles, rows, classes, notes);

/** @param {File | string} [given] */
export function show(given) {
  dialog.open();
  if (typeof given === "string") cells.value = given;
  if (given) return take(given);
  stopReading();
  if (draft && (!draft.preview || (draft.changed.size && !draft.isLarge))) return read();
  render();
}

/** @param {File | string} given */
async function take(given, wait = 0) {
  stopReading();
  const { signal } = reading;
  if (given instanceof File) cells.value = "";
  const next = typeof given === "string" && !given.trim() ? null : new TableDraft(given);
  try {
    const isWhole = next && (await isExperiment(next.file));
    if (signal.aborted) return;
    draft = isWhole ? null : next;
    firstColumn = 0;
    for (const part of [layout, roles]) fill(part);
    if (!isWhole) return read(wait);
    render();
    dialog.say("Opening the experiment…");
    await importExperiment(next.file, AbortSignal.any([signal, dialog.signal]));
    cells.value = "";
    dialog.element.close();
  } catch (error) {
    if (isCalledOff(error)) return;
    draft = null;
    render();
    dialog.say(`This could not be opened. ${messageOf(error)}`, "wrong");
  }
}

function stopReading() {
  clearTimeout(timer);
  reading.abort();
  reading = new AbortController();
  isReading = false;
}

function read(wait = 0) {
  stopReading();
  const [own, { signal }] = [draft, reading];
  isReading = Boolean(own);
  render();
  timer = setTimeout(async () => {
    try {
      await own?.read(AbortSignal.any([signal, dialog.signal]));
    } catch (error) {
      if (!isCalledOff(error)) dialog.say(messageOf(error), "wrong");
      return;
    }
    isReading = false;
    render();
  }, wait);
}

/** @type {import("./table-fields.js").Choose} */
function choose(field, value) {
  if (!draft) return;
  stopReading();
  draft.choose(field, value);
  if (draft.isLarge || draft.problem) render();
  else read(SETTLE_MS);
}

async function upload() {
  const inputs = roles.querySelector("input");
  if (!draft || (inputs && !inputs.reportValidity())) return;
  stopReading();
  const signal = AbortSignal.any([reading.signal, dialog.signal]);
  dialog.say("Opening…");
  const summary = await draft.upload(signal).catch((error) => {
    throw isCalledOff(error) ? error : new Error(inPageWords(error.message));
  });
  const data = await fetchData(summary);
  signal.throwIfAborted();
  dialog.element.close();
  await loadData({ ...data, notes: data.notes.map(inPageWords) });
}

function render() {
  const preview = draft?.preview;
  const hasColumns = draft && preview && (draft.knows("target_column") || !draft.isLarge);
  const count = preview?.columns.length ?? 0;
  if (firstColumn >= count) firstColumn = 0;
  /** @param {number} start */
  const turn = (start) => {
    firstColumn = start;
    render();
  };
  dialog.element.dataset.source = !draft ? "none" : draft.isPasted ? "cells" : "file";
  setText(fileName, draft && !draft.isPasted ? draft.file.name : "");
  about.hidden = Boolean(draft);
  refill(layout, draft ? layoutFields(draft, choose) : []);
  refill(
    roles,
    draft && hasColumns ? [...roleFields(draft, choose), pageMenu(count, firstColumn, turn)] : [],
  );
  refill(rows, draft && hasColumns ? [firstRows(draft, choose, firstColumn)] : []);
  refill(classes, draft ? classFields(draft, choose) : []);
  fill(notes, ...(preview?.notes ?? []).map((note) => h("li", {}, inPageWords(note))));
  notes.classList.toggle("stale", Boolean(draft?.changed.size));
  update.hidden = !draft?.isLarge || !draft.changed.size || isReading;
  accept.disabled = !preview || Boolean(draft?.problem);
  dialog.element.dataset.state = isReading ? "reading" : draft?.changed.size ? "changed" : "read";
  report();
}

function report() {
  if (!draft) return dialog.say("");
  const { preview, problem, file } = draft;
  const size = `${number(file.size / 1e6, 2)} MB`;
  if (isReading) return dialog.say(draft.isLarge ? `Reading ${size}…` : "Reading…");
  if (problem) return dialog.say(inPageWords(problem.message), "wrong");
  if (!preview || draft.changed.size)
    return dialog.say(`Your choices are kept. The file has ${size}, so it is read again only when you ask.`);
  const kind = preview.classes.length ? `${preview.classes.length} classes` : "a value to predict";
  dialog.say(
    `${counted(preview.rows_used ?? 0, "row")}, ${counted(draft.inputs.length, "input")}, ${kind}.`,
    "good",
  );
}
