/** The status in a sentence, the boundary's equation, and the figures that go with them. */

import { byId, fill, h, marker, setText, throttled } from "../dom.js";
import { className, counted, inputName, number } from "../format.js";
import { goOn } from "../player.js";
import { complain, on, state, stretch } from "../state.js";

/** @import {Data, Frame} from "../types.js" */

const WRITE_MS = 120;
const MAX_EQUATION_TERMS = 5;
const MAX_MATRIX_CLASSES = 12;

/** @param {Frame} frame */
function facts({ state: { hyperplanes, discriminants, best, test } }) {
  const lines = [];
  const [hyperplane] = hyperplanes;
  if (hyperplanes.length === 1 && discriminants[0].normal.length <= MAX_EQUATION_TERMS) {
    const isFit = stretch().data.task === "regression";
    const level = `${stretch().data.target_name} = ${number(-discriminants[0].threshold)}`;
    const equation = hyperplane ? inputName(hyperplane.equation) : isFit ? level : "none, since w = 0";
    lines.push([isFit ? "Fit" : "Boundary", equation]);
  }
  const bestFit = state.run?.leastSquares?.hyperplanes[0];
  if (bestFit && bestFit.normal.length <= MAX_EQUATION_TERMS)
    lines.push(["Best fit", inputName(bestFit.equation)]);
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
    else if (run.refusal) setText(status, `These settings cannot run. ${run.refusal}`);
    else setText(status, frame?.state.reason ?? "Getting ready…");
    if (!frame && run && !run.refusal) return;
    fill(byId("facts"), ...(frame ? facts(frame) : []));
    const counts = frame?.confusion ?? [];
    byId("confusion-card").hidden = counts.length < 3 || counts.length > MAX_MATRIX_CLASSES;
    if (!byId("confusion-card").hidden) fill(byId("confusion"), ...confusionRows(data, counts));
  });
  on(["run", "frame", "player", "view"], () => write(!state.playing));
}
