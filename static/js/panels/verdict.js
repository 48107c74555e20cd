/** Whether training can end: the verdict in a line, and the theorem's bound as a gauge. */

import { byId, setText } from "../base/dom.js";
import { className, number, whole } from "../base/format.js";
import { isRegression } from "../play/points.js";
import { on, setView, state, stretch } from "../play/state.js";

/** @import {Verdict} from "../base/types.js" */

/** @param {Verdict[]} verdicts */
function summary(verdicts) {
  if (verdicts.length === 1) return verdicts[0].explanation;
  const { data } = stretch();
  /** @param {boolean | null} answer */
  const names = (answer) =>
    data.classes
      .filter((_, j) => verdicts[j].separable === answer)
      .map((label) => className(data, label, state.view.notation))
      .join(", ");
  if (verdicts.every(({ separable }) => separable)) return "Each class can be separated from the rest.";
  return [
    names(true) && `Separable from the rest: ${names(true)}.`,
    names(false) &&
      `Not separable: ${names(false)}, so a perceptron never stops. Try a feature, the pocket or a smooth unit.`,
    names(null) && `Undecided: ${names(null)}.`,
  ]
    .join(" ")
    .trim();
}

/** @param {Verdict[]} verdicts */
function updateGauge(verdicts) {
  const counts = state.frame?.state.weighted_updates ?? [];
  const bounds = verdicts.map((verdict) => verdict.update_bound ?? Number.NaN);
  const hasBound = bounds.length > 0 && bounds.every(Number.isFinite);
  byId("gauge").hidden = !hasBound;
  const isSeparable = verdicts.length > 0 && verdicts.every(({ separable }) => separable);
  const isVoided = isSeparable && !hasBound && counts.length > 0;
  const edited = stretch().carried ? "The bound counts from zero weights: Reset to see it." : "";
  setText(
    byId("bound-note"),
    isVoided ? edited || (verdicts.find((v) => v.bound_note)?.bound_note ?? "") : "",
  );
  if (!hasBound) return;
  // Of several units, the one that is nearest to its bound.
  const shares = bounds.map((bound, j) => (counts[j] ?? 0) / bound);
  const j = shares.indexOf(Math.max(...shares));
  byId("gauge-bar", HTMLMeterElement).value = shares[j] || 0;
  const isPlain = verdicts.length > 1 || (counts[j] ?? 0) === (state.frame?.state.updates ?? 0);
  const bound = bounds[j] >= 1e4 && bounds[j] < 1e9 ? whole(Math.floor(bounds[j])) : number(bounds[j], 3);
  setText(
    byId("gauge-text"),
    `${number(counts[j] ?? 0, 7)} of ${isPlain ? `at most ${bound} updates` : `≤ ${bound} updates (tie: ½)`}`,
  );
}

export function mountVerdict() {
  const card = byId("verdict");
  const toggle = byId("show-separator", HTMLInputElement);
  toggle.addEventListener("change", () => setView({ separator: toggle.checked }));
  on(["run", "frame", "view"], (changed) => {
    const { run } = state;
    const verdicts = run?.verdicts;
    card.hidden = !run || Boolean(run.refusal) || isRegression(stretch().data);
    // The gauge keeps its room until the next verdict has arrived, so that the column does not jump.
    card.classList.toggle("stale", !verdicts);
    if (!verdicts) {
      card.dataset.separable = "pending";
      setText(byId("verdict-text"), "Checking whether a boundary can separate the classes…");
      return;
    }
    updateGauge(verdicts);
    if (!changed.has("run") && !changed.has("view")) return;
    const answers = verdicts.map(({ separable }) => separable);
    card.dataset.separable = answers.includes(false)
      ? "false"
      : answers.includes(null)
        ? "undecided"
        : "true";
    setText(byId("verdict-text"), summary(verdicts));
    byId("separator-choice").hidden = !verdicts.some(({ separator }) => separator);
    toggle.checked = state.view.separator;
  });
}
