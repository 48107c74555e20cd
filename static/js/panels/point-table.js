/** The points as a table, for typing an exercise in exactly and for working without a pointer. */

import { byId, fill, h, setText } from "../base/dom.js";
import { inputName } from "../base/format.js";
import { shownName } from "../base/names.js";
import { editPoints } from "../play/edits.js";
import { isRegression, isSample, labelAt, withInputCount, withoutPoint, withPoint } from "../play/points.js";
import { on, setView, state, stretch } from "../play/state.js";
import { classCell, listClasses } from "./class-cell.js";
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
 * Moves to the first cell of the next row, which may be on the next page.
 * @param {HTMLElement} row
 */
function goToNextRow(row) {
  const page = byId("point-page", HTMLSelectElement);
  const turnsPage = !row.nextElementSibling && Number(row.dataset.place) < stretch().data.rows;
  if (turnsPage) {
    page.selectedIndex++;
    page.dispatchEvent(new Event("change"));
  }
  const cell = (turnsPage ? byId("point-rows") : (row.nextElementSibling ?? row)).querySelector("input");
  cell?.focus();
  cell?.select();
}

/**
 * As in a spreadsheet: Enter moves on to the next row, and so does typing on after the last cell.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} row
 */
function onKey(event, row) {
  const field = /** @type {HTMLElement} */ (event.target);
  if (field instanceof HTMLButtonElement) {
    if (/^[-−+.,\d]$/.test(event.key)) goToNextRow(row);
  } else if (event.key === "Enter") {
    event.preventDefault();
    field.blur(); // commits the row, after which there may be a new one
    const gap = fieldsOf(row).find(({ value, ariaInvalid }) => ariaInvalid || value.trim() === "");
    queueMicrotask(() => (gap ? gap.focus() : goToNextRow(row)));
  }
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
    isRegression(data) ? cell() : h("td", {}, classCell()),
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
  const isHalfTyped =
    isNew &&
    row.cells[0].textContent === "new" &&
    [...row.querySelectorAll("input")].some(({ value }) => value);
  row.dataset.place = String(place);
  setText(row.cells[0], isNew ? "new" : String(place));
  for (const [k, field] of fieldsOf(row).entries()) {
    const isClass = field instanceof HTMLSelectElement;
    field.ariaLabel = `${data.input_names[k] ?? "target"} of ${title}`;
    if (isClass) listClasses(field, data);
    if (isHalfTyped) continue;
    if (isClass) writeField(field, isNew ? state.chosenClass : data.classes.indexOf(data.targets[place]));
    else writeField(field, isNew ? "" : (data.inputs[place][k] ?? data.targets[place]));
  }
  const remove = /** @type {HTMLButtonElement} */ (row.querySelector("button"));
  remove.ariaLabel = `Remove ${title}`;
  remove.hidden = isNew;
}

export function mount() {
  const fold = byId("points-fold", HTMLDetailsElement);
  const body = byId("point-rows", HTMLTableSectionElement);
  const inputCount = byId("input-count", HTMLSelectElement);
  const page = byId("point-page", HTMLSelectElement);
  let columnsKey = "";
  /** Whether the page on screen ends with the row that adds a point. */
  let isOpenEnded = false;

  function update() {
    if (!fold.open || !stretch()) return;
    const { data } = stretch();
    const isEditable = !isSample(data) && data.input_names.length <= MAX_COLUMNS;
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
      ...data.input_names.map((name) => inputName(name, 12)),
      isRegression(data) ? shownName(data.target_name, 12) : "class",
    ];
    if (JSON.stringify(names) !== columnsKey) {
      columnsKey = JSON.stringify(names);
      fill(byId("point-columns"), ...names.map((name) => h("th", { scope: "col" }, name)), h("td", {}));
      fill(body);
    }
    // A page that is being typed on grows, rather than turn under the cursor.
    const left = data.rows + 1 - first;
    isOpenEnded = left <= PAGE_ROWS || (isOpenEnded && left <= body.rows.length + 1);
    const count = isOpenEnded ? left : PAGE_ROWS;
    while (body.rows.length > count) body.deleteRow(-1);
    while (body.rows.length < count) body.append(newRow(data));
    for (const [n, row] of [...body.rows].entries()) writeRow(row, data, first + n);
  }

  fold.addEventListener("toggle", update);
  page.addEventListener("change", () => {
    isOpenEnded = false;
    update();
  });
  inputCount.addEventListener("change", () => {
    editPoints(withInputCount(stretch().data, Number(inputCount.value)));
    setView({ bounds: null, axes: [0, 1] });
  });
  on(["data", "view"], update);
  update();
}
