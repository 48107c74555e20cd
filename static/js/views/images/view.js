/** Images: a drawing, the vector that it is, and what the units make of it at the step on screen. */

import { fill, h, setText, throttled } from "../../base/dom.js";
import { className, SYMBOLS, whole } from "../../base/format.js";
import { math } from "../../base/mathml.js";
import { loadStyles } from "../../base/styles.js";
import { palette } from "../../draw/theme.js";
import { oneAtATime } from "../../play/one-at-a-time.js";
import { runToEnd } from "../../play/player.js";
import { imageSide, isRegression } from "../../play/points.js";
import { setView, state, stretch } from "../../play/state.js";
import { excuses } from "../not-applicable.js";
import { Drawing } from "./drawing.js";
import { Examples } from "./examples.js";
import { Pad } from "./pad.js";
import { PixelCells } from "./pixel-cells.js";
import { Units } from "./units.js";

/**
 * @import {Data} from "../../base/types.js"
 * @import {Answer} from "./units.js"
 */

await loadStyles("views/images");

const ASK_EVERY_MS = 100;

function excuse() {
  const { data } = stretch();
  if (state.run && imageSide(data) && !isRegression(data))
    return state.run.refusal ? { why: state.run.refusal } : null;
  const why = "This view is for classes of square pictures, 8 × 8 or larger, with an input a pixel.";
  return { why, preset: "digits", offer: "Load the digits" };
}

/** @param {Data} data The values of paper and of full ink. */
function levelsOf({ inputs }) {
  const paper = Math.min(...inputs.map((row) => Math.min(...row)));
  const ink = Math.max(...inputs.map((row) => Math.max(...row)));
  return [paper, ink > paper ? ink : paper + 1];
}

/**
 * @param {HTMLElement} panel
 * @returns {import("../tabs.js").TabView}
 */
export function mount(panel) {
  /** @type {Data | null} */
  let data = null;
  let levels = [0, 1];
  /** @type {unknown} The pixels last seen in the view's state. */
  let kept = null;
  let look = "";
  let asked = "";

  const pad = new Pad(onDrawn);
  const examples = new Examples(startFrom);
  const vector = new PixelCells({
    id: "images-vector",
    role: "img",
    "aria-label": "The picture’s rows, end to end",
  });
  const units = new Units();
  const verdict = h("p", { id: "images-verdict", role: "status" });
  const train = h(
    "button",
    { type: "button", class: "primary", hidden: true, onclick: runToEnd },
    "Train them",
  );
  const legend = h("p", { class: "note" });
  const vectorTitle = h("h2");
  panel.append(
    h("div", { class: "toolbar" }, ...tools()),
    h(
      "div",
      { class: "images" },
      h(
        "div",
        { class: "images-drawing" },
        h("div", { class: "images-frame" }, pad.element),
        examples.element,
      ),
      h(
        "div",
        { class: "images-answer" },
        h("div", { class: "images-says" }, verdict, train),
        legend,
        units.element,
      ),
    ),
    h("div", { class: "images-heading" }, vectorTitle, pad.readout),
    vector.element,
    h(
      "p",
      { id: "images-keys", class: "note" },
      "On the grid, arrows move, Shift with an arrow draws, and Space sets or clears a pixel.",
    ),
  );
  const applies = excuses(panel);

  function tools() {
    const radios = ["Draw", "Rub out"].map((name, n) => {
      const onchange = () => Object.assign(pad, { isErasing: n === 1 });
      return h(
        "label",
        {},
        h("input", { type: "radio", name: "images-tool", checked: n === 0, onchange }),
        name,
      );
    });
    const fits = h("input", {
      type: "checkbox",
      checked: true,
      onchange: () => Object.assign(pad, { fits: fits.checked }),
    });
    const wipe = () => startFrom(pad.drawing.pixels.map(() => levels[0]));
    return [
      h("div", { class: "segments", role: "radiogroup", "aria-label": "Brush" }, ...radios),
      h("button", { type: "button", onclick: wipe }, "Wipe"),
      h("button", { type: "button", onclick: () => examples.showOthers() }, "Other examples"),
      h(
        "label",
        { class: "check", title: "The digits in the data fill their frame, so the units know no others." },
        fits,
        "Centre and enlarge my drawing",
      ),
    ];
  }

  /** @param {number[]} pixels */
  function startFrom(pixels) {
    pad.start(new Drawing(pixels, levels));
    onDrawn(true);
  }

  /** @param {boolean} isFinished */
  function onDrawn(isFinished) {
    if (isFinished) {
      kept = pad.drawing.pixels;
      setView({ tabs: { ...state.view.tabs, images: { pixels: kept } } });
    } else {
      showDrawing();
      askSoon();
    }
  }

  function showDrawing() {
    pad.show();
    vector.show(pad.drawing.pixels, levels, pad.cursor);
  }

  const ask = oneAtATime(async () => {
    const { run, frame } = state;
    if (panel.hidden || !run || !frame || run.stretch.data !== data) return;
    const { step, weights } = frame.state;
    const body = { inputs: [pad.drawing.pixels], step };
    const question = JSON.stringify([run.info?.id, body, look]);
    if (question === asked) return;
    const { predictions, activations } = await run.call("POST", "/predict", { body });
    if (run !== state.run || panel.hidden) return;
    asked = question;
    showAnswer(run.stretch.data, { prediction: predictions[0], activations: activations[0], weights }, step);
  });
  const askSoon = throttled(ASK_EVERY_MS, ask);

  /**
   * @param {Data} shown
   * @param {Answer} answer
   * @param {number} step
   */
  function showAnswer(shown, answer, step) {
    const isUntrained = answer.weights.every((row) => !row.some(Boolean));
    const name = className(shown, answer.prediction, state.view.notation);
    const subject = answer.weights.length > 1 ? "The units say" : "The unit says";
    const isBlank = pad.drawing.pixels.every((value) => value === levels[0]);
    const opinion = isBlank ? "Draw, or choose an example." : `${subject} ${name}`;
    setText(verdict, isUntrained ? "Nothing is learned yet." : opinion);
    Object.assign(verdict.dataset, { prediction: isUntrained ? "" : name, step });
    train.hidden = step > 0;
    units.show(shown, answer);
  }

  /** @param {Data} now */
  function takeUp(now) {
    const stored = state.view.tabs.images?.pixels;
    if (now === data && stored === kept) return;
    if (now !== data) {
      levels = levelsOf(now);
      examples.list(now);
      look = "";
    }
    [data, kept] = [now, stored];
    const size = now.input_names.length;
    const isUsable = Array.isArray(stored) && stored.length === size && stored.every(Number.isFinite);
    pad.start(new Drawing(isUsable ? stored : now.inputs[0].map(() => levels[0]), levels));
    fill(vectorTitle, "Unrolled ", h("small", {}, `row after row, a vector of ${whole(size)} inputs`));
  }

  return {
    update(changed) {
      if (!applies(excuse())) return;
      takeUp(stretch().data);
      const { notation } = state.view;
      if (look !== `${notation} ${palette().name}`) {
        look = `${notation} ${palette().name}`;
        examples.show();
        fill(legend, "Each unit’s weights, and its ", math(`a = *w*·*x* − ${SYMBOLS[notation].threshold}`));
      }
      if (changed.has("view") || changed.has("data")) showDrawing();
      askSoon(!state.playing);
    },
  };
}
