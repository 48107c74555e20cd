/** The points as a table, for typing an exercise in exactly and for working without a pointer. */

import { byId, fill, h, setText } from "../base/dom.js";
import { className, inputName } from "../base/format.js";
import { editPoints } from "../play/edits.js";
import {
  isRegression,
  isSample,
  labelAt,
  MAX_CLICKED_CLASSES,
  withInputCount,
  withoutPoint,
  withPoint,
} from "../play/points.js";
import { on, setView, state, stretch } from "../play/state.js";
import { readNumber, writeField } from "./fields.js";

/** @import {Data} from "../base/types.js" */

const PAGE_ROWS = 40;
const MAX_COLUMNS = 6;

/** @param {HTMLElement} row */
const fieldsOf = (row) =>
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...row.querySelectorAll("input, select")]);

/**
 * Commits a row once all its cells hold numbers.
 * @param {HTMLElement} row
 */
function commit(row) {
  const { data } = stretch();
  const place = Number(row.dataset.place);
  const fields = fieldsOf(row);
  if (place === data.rows && fields.some(({ value }) => value.trim() === "")) return;
  const values = fields.map((field) =>
    field instanceof HTMLInputElement ? readNumber(field) : Number(field.value),
  );
  if (values.some(Number.isNaN)) return;
  const last = values[values.length - 1];
  editPoints(withPoint(data, place, values.slice(0, -1), isRegression(data) ? last : labelAt(data, last)));
  setView({ bounds: null });
}

/**
 * Enter moves on to the next row, as in a spreadsheet.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} row
 */
function onKey(event, row) {
  const field = /** @type {HTMLElement} */ (event.target);
  if (event.key !== "Enter" || field instanceof HTMLButtonElement) return;
  event.preventDefault();
  field.blur(); // commits the row, after which there may be a new one
  queueMicrotask(() => (row.nextElementSibling?.querySelector("input") ?? field).focus());
}

/** @param {Data} data */
function newRow(data) {
  const cell = () => h("td", {}, h("input", { type: "text", autocomplete: "off" }));
  const remove = () => editPoints(withoutPoint(stretch().data, Number(row.dataset.place)));
  const row = h(
    "tr",
    { onchange: () => commit(row), onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(event, row) },
    h("th", { scope: "row" }),
    ...data.input_names.map(cell),
    isRegression(data) ? cell() : h("td", {}, h("select", {})),
    h("td", {}, h("button", { type: "button", class: "quiet", onclick: remove }, "×")),
  );
  return row;
}

/**
 * In place, so that the keyboard's focus stays where it is.
 * @param {HTMLTableRowElement} row
 * @param {Data} data
 * @param {number} place
 */
function writeRow(row, data, place) {
  const isNew = place === data.rows;
  const title = isNew ? "new row" : `row ${place}`;
  row.dataset.place = String(place);
  setText(row.cells[0], isNew ? "new" : String(place));
  for (const [k, field] of fieldsOf(row).entries()) {
    field.ariaLabel = `${data.input_names[k] ?? "target"} of ${title}`;
    if (field instanceof HTMLInputElement)
      writeField(field, isNew ? "" : (data.inputs[place][k] ?? data.targets[place]));
    else {
      const count = data.classes.length + Number(data.classes.length < MAX_CLICKED_CLASSES);
      const names = Array.from({ length: count }, (_, n) =>
        className(data, labelAt(data, n), state.view.notation),
      );
      fill(
        field,
        ...names.map((name, n) =>
          h("option", { value: n }, n < data.classes.length ? name : `${name} (new)`),
        ),
      );
      field.value = String(isNew ? state.chosenClass : data.classes.indexOf(data.targets[place]));
    }
  }
  const remove = /** @type {HTMLButtonElement} */ (row.querySelector("button"));
  remove.ariaLabel = `Remove ${title}`;
  remove.hidden = isNew;
}

export function mountPointTable() {
  const fold = byId("points-fold", HTMLDetailsElement);
  const body = byId("point-rows", HTMLTableSectionElement);
  const inputCount = byId("input-count", HTMLSelectElement);
  const page = byId("point-page", HTMLSelectElement);
  const snap = byId("snap", HTMLInputElement);
  let columnsKey = "";

  function update() {
    if (!fold.open) return;
    const { data } = stretch();
    const isEditable = !isSample(data) && data.input_names.length <= MAX_COLUMNS;
    snap.checked = state.view.snap;
    byId("point-editor").hidden = !isEditable;
    byId("points-too-many").hidden = isEditable;
    if (!isEditable) return;
    inputCount.value = String(data.input_names.length);
    const pages = Math.floor(data.rows / PAGE_ROWS) + 1;
    const first = PAGE_ROWS * Math.min(pages - 1, Math.max(0, page.selectedIndex));
    if (page.length !== pages)
      fill(page, ...Array.from({ length: pages }, (_, n) => h("option", {}, `from ${n * PAGE_ROWS}`)));
    page.selectedIndex = first / PAGE_ROWS;
    byId("point-pages").hidden = pages === 1;
    const names = [
      "row",
      ...data.input_names.map(inputName),
      isRegression(data) ? data.target_name : "class",
    ];
    if (JSON.stringify(names) !== columnsKey) {
      columnsKey = JSON.stringify(names);
      fill(byId("point-columns"), ...names.map((name) => h("th", { scope: "col" }, name)), h("td", {}));
      fill(body);
    }
    const count = Math.min(PAGE_ROWS, data.rows + 1 - first);
    while (body.rows.length > count) body.deleteRow(-1);
    while (body.rows.length < count) body.append(newRow(data));
    for (const [n, row] of [...body.rows].entries()) writeRow(row, data, first + n);
  }

  fold.addEventListener("toggle", update);
  page.addEventListener("change", update);
  snap.addEventListener("change", () => setView({ snap: snap.checked }));
  inputCount.addEventListener("change", () => {
    editPoints(withInputCount(stretch().data, Number(inputCount.value)));
    setView({ bounds: null, axes: [0, 1] });
  });
  on(["data", "view"], update);
}
