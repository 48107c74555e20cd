/** Steps: the table that one fills in for homework, and the curves of |w| and of the turns. */

import { h, setText, throttled } from "../../base/dom.js";
import { number, SYMBOLS, whole } from "../../base/format.js";
import { loadStyles } from "../../base/styles.js";
import { urlOf } from "../../client/api.js";
import { palette } from "../../draw/theme.js";
import { readNumber } from "../../panels/fields.js";
import { oneAtATime } from "../../play/one-at-a-time.js";
import { pause } from "../../play/player.js";
import { goTo, lastStep } from "../../play/position.js";
import { state, stretch } from "../../play/state.js";
import { excuses } from "../not-applicable.js";
import { UnitChoice } from "../unit-choice.js";
import { columnsOf } from "./columns.js";
import { StepCurves } from "./curves.js";
import { covers, fetchExcerpt, PAGE_STEPS, pageOf } from "./excerpt.js";
import { StepTable } from "./table.js";

/** @import {Excerpt} from "./excerpt.js" */

await loadStyles("views/steps");

// Nobody reads pages that turn faster, and each costs a table and two plots.
const TURN_PAGE_MS = 600;

const end = () => lastStep(state.timeline.index);
const pageOnScreen = () => pageOf(state.timeline.step, end());

/** @param {number} step */
function goToStep(step) {
  pause();
  goTo(state.timeline.index, Math.max(0, Math.min(step, end())));
}

function excuse() {
  const why = "Without points there are no steps. Add some on the plane.";
  if (!state.run) return { why, preset: "and", offer: "Load AND" };
  return state.run.refusal ? { why: state.run.refusal } : null;
}

/**
 * @param {HTMLElement} panel
 * @returns {import("../tabs.js").TabView}
 */
export function mount(panel) {
  /** @type {Excerpt | null} */
  let excerpt = null;
  let listed = "";
  let plotted = "";

  const table = new StepTable(goToStep);
  const curves = new StepCurves();
  const choice = new UnitChoice(update);
  /** @type {(name: string, sign: string, pages: number) => HTMLElement} */
  const pager = (name, sign, pages) => {
    const onclick = () => goToStep(pageOnScreen().first + pages * PAGE_STEPS);
    return h("button", { type: "button", class: "square", "aria-label": name, title: name, onclick }, sign);
  };
  const [earlier, later] = [pager("Earlier steps", "‹", -1), pager("Later steps", "›", 1)];
  const span = h("span", { id: "steps-span" });
  const wanted = h("input", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    "data-whole": true,
    "data-min": 0,
    "data-max": 1e15,
  });
  const jump = h("label", { class: "check steps-jump" }, h("span", {}, "Go to step"), wanted);
  const download = h("a", { class: "button", download: true });
  const note = h("p", { class: "note" });
  panel.append(
    h("div", { class: "toolbar" }, earlier, later, span, choice.element, jump, download),
    table.element,
    note,
    curves.element,
  );
  const applies = excuses(panel);

  wanted.addEventListener("change", () => {
    const step = wanted.value.trim() ? readNumber(wanted) : Number.NaN;
    if (Number.isNaN(step)) return;
    wanted.value = "";
    goToStep(step);
  });

  const turnPage = oneAtATime(async () => {
    const { run, frame } = state;
    if (panel.hidden || !run?.info || !frame) return;
    const page = pageOnScreen();
    const { step } = frame.state;
    if (excerpt?.run !== run || !covers(excerpt, page)) {
      excerpt = await fetchExcerpt(run, step, end());
      plotted = "";
    }
    if (panel.hidden || run !== state.run) return;
    const { unit } = choice;
    const { notation } = state.view;
    const records = excerpt.records.filter((record) => record.step >= page.first && record.step <= page.last);
    const contents = JSON.stringify([run.info.id, page, unit, notation]);
    if (contents !== listed)
      table.list(columnsOf(run.info, unit, notation), records, run.info.shape.epoch_steps);
    listed = contents;
    const total = Number.isFinite(end()) ? ` of ${whole(end())}` : "";
    setText(span, `Steps ${whole(page.first)}–${whole(records.at(-1)?.step ?? page.last)}${total}`);
    table.mark(state.timeline.step);
    const look = JSON.stringify([
      unit,
      palette().name,
      curves.element.clientWidth,
      curves.element.clientHeight,
    ]);
    if (look !== plotted) await curves.draw(excerpt, unit);
    plotted = look;
    curves.mark(state.timeline.step);
  });
  const turnPageSoon = throttled(TURN_PAGE_MS, turnPage);
  new ResizeObserver(() => turnPageSoon()).observe(curves.element);

  function update() {
    const { run, frame } = state;
    if (!applies(excuse()) || !run?.info || !frame) return;
    const { step } = frame.state;
    const { settings, shape } = run.info;
    choice.list(stretch().data);
    download.href = urlOf(`/runs/${run.info.id}/export`, { format: "csv", step });
    setText(download, `CSV to step ${whole(step)}`);
    earlier.classList.toggle("spent", step === 0);
    later.classList.toggle("spent", step >= end());
    const remarks = [
      "A row ends with the new weights; choose one to go there.",
      shape.epoch_steps > 1 && "A line closes each epoch.",
      settings.decay &&
        `This step’s ${SYMBOLS[state.view.notation].rate} is ${number((frame.record ?? frame.state).learning_rate, 3)}.`,
      shape.mean && "The inputs are standardised.",
      settings.model === "sigmoid" && state.view.notation === "pm" && "The sigmoid’s targets stay 0 and 1.",
    ];
    setText(note, remarks.filter(Boolean).join(" "));
    if (excerpt?.run === run) {
      table.mark(step);
      curves.mark(step);
    }
    turnPageSoon(!state.playing);
  }

  return { update };
}
