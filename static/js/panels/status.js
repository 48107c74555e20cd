/** The status in a sentence, the boundary's equation, and the figures that go with them. */

import { byId, fill, h, marker, setText, throttled } from "../base/dom.js";
import { className, counted, inputName, number } from "../base/format.js";
import { goOn } from "../play/player.js";
import { complain, on, state, stretch } from "../play/state.js";

/** @import {Data, Discriminant, Frame, RunInfo} from "../base/types.js" */

const WRITE_MS = 120;
const MAX_EQUATION_TERMS = 8;
const MAX_MATRIX_CLASSES = 12;

/**
 * As the API's `equation`, but with digits few enough for one line.
 * @param {Discriminant} discriminant
 * @param {RunInfo} info
 */
function equation({ normal, threshold }, { shape, settings }) {
  const { data } = stretch();
  const isFit = data.task === "regression";
  if (!isFit && normal.every((weight) => weight === 0)) return "none, since w = 0";
  const names = [...shape.feature_names.map((name) => `·${inputName(name)}`), ""];
  const digits = settings.model === "perceptron" && !shape.mean ? 6 : 4;
  const terms = [...normal, -threshold].flatMap((value, k) =>
    value === 0 ? [] : [`${value < 0 ? "−" : "+"} ${number(value && Math.abs(value), digits)}${names[k]}`],
  );
  const side = terms.join(" ").replace(/^\+ /, "").replace(/^− /, "−") || "0";
  return isFit ? `${data.target_name} = ${side}` : `${side} = 0`;
}

/**
 * @param {Frame} frame
 * @param {RunInfo} info
 */
function facts({ state: { discriminants, best, test } }, info) {
  const lines = [];
  const bestFit = state.run?.leastSquares?.discriminants[0];
  if (discriminants.length === 1 && discriminants[0].normal.length <= MAX_EQUATION_TERMS) {
    lines.push([stretch().data.task === "regression" ? "Fit" : "Boundary", equation(discriminants[0], info)]);
    if (bestFit) lines.push(["Best fit", equation(bestFit, info)]);
  }
  if (best) lines.push(["Pocket", `${counted(best.misclassified ?? 0, "mistake")}, from step ${best.step}`]);
  if (test) {
    const accuracy = test.accuracy === null ? "" : `${number(100 * test.accuracy, 3)}% right, `;
    lines.push(["Test rows", `${accuracy}loss ${number(test.loss, 3)}`]);
  }
  return lines.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]);
}

/**
 * @param {Data} data
 * @param {number[][]} counts
 */
function confusionRows(data, counts) {
  const names = data.classes.map((label) => className(data, label, state.view.notation));
  const cell = (/** @type {number[]} */ row, /** @type {number} */ i, /** @type {number} */ j) => {
    const share = row[j] / (row.reduce((total, count) => total + count, 0) || 1);
    return h(
      "td",
      { class: i === j ? "right" : "wrong", style: `--share: ${Math.sqrt(share)}` },
      String(row[j] || "·"),
    );
  };
  return [
    h("tr", {}, h("td", {}), ...names.map((name) => h("th", { scope: "col" }, name))),
    ...counts.map((row, i) =>
      h("tr", {}, h("th", { scope: "row" }, marker(i), names[i]), ...row.map((_, j) => cell(row, i, j))),
    ),
  ];
}

export function mountStatus() {
  const status = byId("status");
  const more = byId("go-on");
  more.addEventListener("click", () => goOn().catch(complain));

  const write = throttled(WRITE_MS, () => {
    const { frame, run } = state;
    const { data } = stretch();
    // A screen reader would otherwise read out every frame.
    status.ariaBusy = String(state.playing);
    status.dataset.status = frame?.state.status ?? (run && !run.refusal ? "running" : "empty");
    more.hidden = frame?.state.status !== "epoch_limit";
    if (!run) setText(status, "There is nothing to learn yet. Add points, or pick some data.");
    else if (run.refusal)
      setText(status, `This cannot run. ${run.refusal[0].toUpperCase()}${run.refusal.slice(1)}`);
    else setText(status, frame?.state.reason ?? "Getting ready…");
    if (!frame && run && !run.refusal) return;
    fill(byId("facts"), ...(frame && run?.info ? facts(frame, run.info) : []));
    const counts = frame?.confusion ?? [];
    byId("confusion-card").hidden = counts.length < 3 || counts.length > MAX_MATRIX_CLASSES;
    if (!byId("confusion-card").hidden) fill(byId("confusion"), ...confusionRows(data, counts));
  });
  on(["run", "frame", "player", "view"], () => write(!state.playing));
}
