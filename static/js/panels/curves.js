/**
 * The curves of error and mistakes.
 *
 * Plotly draws them ahead, up to a horizon, and a clip reveals them as far as the step on screen.
 * So playing costs no redrawing, except when it passes the horizon.
 */

import { byId } from "../base/dom.js";
import { afterOtherPlots, axis, draw } from "../draw/plot.js";
import { palette } from "../draw/theme.js";
import { isRegression } from "../play/points.js";
import { complain, on, state } from "../play/state.js";

/**
 * @import {RemoteRun} from "../play/remote-run.js"
 * @import {History} from "../base/types.js"
 * @typedef {{run: RemoteRun, horizon: number, history: History}} Curves
 */

const FIRST_HORIZON = 128;
const HORIZON_GROWTH = 8;
const ENTRIES = 200;
const MARGIN = { l: 34, r: 8, t: 4, b: 20 };

/**
 * @param {number} step
 * @param {import("../base/types.js").Outlook} end
 */
function horizonFor(step, end) {
  let horizon = FIRST_HORIZON;
  while (horizon < step) horizon *= end.complete ? HORIZON_GROWTH : 2;
  return end.complete && end.step <= 3 * horizon ? end.step : horizon;
}

/**
 * @param {HTMLElement} element
 * @param {Curves} curves
 * @param {number[]} training
 * @param {(number | null)[]} test
 * @param {string} colour
 */
function drawCurve(element, { run, horizon, history }, training, test, colour) {
  const epochSteps = run.info?.shape.epoch_steps ?? 1;
  const x = history.step.map((step) => step / epochSteps);
  const line = {
    color: colour,
    width: 2,
    shape: run.info?.settings.model === "perceptron" ? "hv" : "linear",
    simplify: false,
  };
  const traces = [
    { name: "training", x, y: training, mode: "lines", line, fill: "tozeroy", fillcolor: `${colour}1f` },
  ];
  const dotted = {
    name: "test",
    x,
    y: test,
    mode: "lines",
    line: { ...line, color: palette().ink, width: 1.5, dash: "dot" },
  };
  const small = { tickfont: { size: 11 }, nticks: 4, exponentformat: "SI", automargin: false };
  const layout = {
    margin: MARGIN,
    xaxis: axis({ ...small, range: [0, horizon / epochSteps], showgrid: false, zeroline: false }),
    yaxis: axis({ ...small, rangemode: "tozero" }),
  };
  return draw(element, test[0] === null ? traces : [...traces, dotted], layout, { staticPlot: true });
}

export function mountCurves() {
  const card = byId("curves-card");
  const [loss, mistakes] = [byId("loss-curve"), byId("mistakes-curve")];
  /** @type {Curves | null} */
  let shown = null;
  let fetching = false;
  let theme = "";
  let width = 0; // 0 while the card is hidden, and then nothing is fetched
  let widths = [0, 0];

  async function redraw() {
    await afterOtherPlots();
    if (!shown) return;
    const { history, run } = shown;
    const { accent, wrong, name } = palette();
    const testRows = run.info?.shape.test_rows ?? 0;
    theme = name;
    byId("loss-key").textContent = testRows ? "dotted: test" : "by epoch";
    const testMistakes = history.test_accuracy.map((share) =>
      share === null ? null : Math.round(testRows * (1 - share)),
    );
    await drawCurve(loss, shown, history.loss, history.test_loss, accent);
    await drawCurve(mistakes, shown, history.misclassified, testMistakes, wrong);
    widths = [loss, mistakes].map((element) => element.clientWidth - MARGIN.l - MARGIN.r);
    reveal();
  }

  function reveal() {
    const share = shown?.run === state.run ? Math.min(1, state.timeline.step / shown.horizon) : 0;
    for (const [n, element] of [loss, mistakes].entries()) {
      const edge = `${share * widths[n] + 1}px`;
      const lines = /** @type {SVGElement | null} */ (element.querySelector(".scatterlayer"));
      lines?.style.setProperty("clip-path", `polygon(0 -9px, ${edge} -9px, ${edge} 999px, 0 999px) view-box`);
    }
  }

  async function update() {
    const { run, frame } = state;
    card.hidden = !run || Boolean(run.refusal);
    reveal();
    if (!run?.end || !frame || fetching || !width) return;
    const horizon = horizonFor(frame.state.step, run.end);
    if (shown?.run === run && shown.horizon === horizon) return;
    fetching = true;
    try {
      shown = {
        run,
        horizon,
        history: await run.get("/history", { by: "step", step: horizon, max_entries: ENTRIES }),
      };
      byId("mistakes-figure").hidden = isRegression(run.stretch.data);
      await redraw();
    } catch (error) {
      complain(error);
      if (run === state.run) return;
    } finally {
      fetching = false;
    }
    update();
  }

  on(["run", "frame"], update);
  on(["view"], () => theme !== palette().name && redraw());
  new ResizeObserver(() => {
    if (width === card.clientWidth) return;
    width = card.clientWidth;
    if (shown?.run === state.run) redraw();
    update();
  }).observe(card);
}
