/** Typing the starting weights, a row a unit. */

import { byId, fill, h } from "../base/dom.js";
import { inputName, SYMBOLS } from "../base/format.js";
import { changeSettings } from "../play/edits.js";
import { runOf } from "../play/position.js";
import { complain, on, state, stretch } from "../play/state.js";
import { readNumber, writeField } from "./fields.js";

const MAX_FIELDS = 48;

export function mountStartWeights() {
  const table = byId("start-weights", HTMLTableElement);
  const fold = byId("settings-fold", HTMLDetailsElement);
  const rows = () => [...table.rows].slice(1).map((row) => [...row.querySelectorAll("input")]);
  let listed = "";

  table.addEventListener("change", () => {
    const values = rows().map((row) => row.map(readNumber));
    if (values.flat().some(Number.isNaN)) return;
    changeSettings({
      initial_weights: values.map((row) => row.slice(0, -1)),
      initial_bias: values.map((row) => 0 - row[row.length - 1]),
    });
  });

  async function update() {
    const { run } = state;
    if (!fold.open || !run?.info) return;
    const { units, feature_names } = run.info.shape;
    table.hidden = units * (feature_names.length + 1) > MAX_FIELDS;
    if (table.hidden) return;
    const threshold = SYMBOLS[state.view.notation].threshold;
    const names = [...feature_names.map((_, k) => `w${k + 1}`), threshold];
    if (`${units} ${names}` !== listed) {
      listed = `${units} ${names}`;
      const heads = names.map((name) =>
        h("th", { scope: "col" }, inputName(name.replace("w", "x")).replace("x", "w")),
      );
      /** @param {number} j */
      const cells = (j) =>
        names.map((name) =>
          h(
            "td",
            {},
            h("input", {
              type: "text",
              "aria-label": `Starting ${name}${units > 1 ? ` of unit ${j + 1}` : ""}`,
            }),
          ),
        );
      fill(
        table,
        h("tr", {}, ...heads),
        ...Array.from({ length: units }, (_, j) => h("tr", {}, ...cells(j))),
      );
    }
    // What Reset returns to: typed weights, else those that the timeline's first run began with.
    const { settings } = stretch();
    const first = state.timeline.stretches.find((part) => !part.carried);
    const began = (await (first && runOf(first))?.frameAt(0))?.state;
    if (run !== state.run) return;
    for (const [j, row] of rows().entries()) {
      const weights = settings.initial_weights?.[j] ?? began?.weights[j] ?? [];
      const bias = settings.initial_bias?.[j] ?? began?.bias[j] ?? 0;
      for (const [k, input] of row.entries())
        writeField(input, k < feature_names.length ? (weights[k] ?? 0) : 0 - bias);
    }
  }

  const refresh = () => update().catch(complain);
  fold.addEventListener("toggle", refresh);
  on(["run", "view"], refresh);
}
