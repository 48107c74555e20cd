/** Which patterns and guide lines the main plane marks, given what is known of the run. */

import { className } from "../../base/format.js";
import { classColour, palette } from "../../draw/theme.js";
import { state, stretch } from "../../play/state.js";

/** @import {Marks} from "../../draw/plane-paint.js" */

// With many inputs a witness is so many patterns that marking them would only hide the rest.
const MAX_WITNESS_ROWS = 10;

/** @returns {NonNullable<Marks["guides"]>} */
function guides() {
  const { frame, run, view } = state;
  const { good, accent } = palette();
  const verdicts = view.separator ? (run?.verdicts ?? []) : [];
  const pocket = frame?.state.best?.discriminants ?? [];
  const fit = run?.leastSquares?.discriminants[0];
  return [
    ...verdicts.flatMap(({ separator }, j) => {
      const colour = verdicts.length > 1 ? classColour(j) : good;
      return separator ? [{ discriminant: separator, label: "separating line", colour }] : [];
    }),
    ...(pocket.length === 1 ? [{ discriminant: pocket[0], label: "pocket", colour: accent }] : []),
    ...(fit ? [{ discriminant: fit, label: "least squares", colour: good }] : []),
  ];
}

/** @returns {Marks} */
export function marksOnScreen() {
  const { frame, run, view, skipping, playing } = state;
  const { data } = stretch();
  const verdicts = run?.verdicts ?? [];
  const unit = verdicts.findIndex(({ witness }) => witness && witness.length <= MAX_WITNESS_ROWS);
  const isWholeBatch = frame?.record?.batch_rows === run?.info?.shape.training_rows;
  // Before the first step from zero weights every pattern is a tie, and ringing them all would say nothing.
  const isBlank = !frame?.record && frame?.state.hyperplanes.every((hyperplane) => !hyperplane);
  return {
    wrongRows: isBlank ? [] : frame?.misclassified_rows,
    shownRows: isWholeBatch || (skipping && playing) ? [] : frame?.record?.rows,
    witness: verdicts[unit],
    witnessFor: verdicts.length > 1 && unit >= 0 ? className(data, data.classes[unit], view.notation) : "",
    firing: view.firing,
    guides: guides(),
  };
}
