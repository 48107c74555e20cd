/** Choices that change how things are shown: the reader's book, the theme, the second curve, snapping. */

import { byId, setText } from "../base/dom.js";
import { palette, setTheme } from "../draw/theme.js";
import { convention } from "../play/convention.js";
import { chooseConvention } from "../play/edits.js";
import { on, setView, state } from "../play/state.js";

export function mountAppearance() {
  const book = byId("notation", HTMLSelectElement);
  const curve = byId("second-curve", HTMLSelectElement);
  const [leadingOne, dark, firing, snap] = ["leading-one", "dark", "firing", "snap"].map((id) =>
    byId(id, HTMLInputElement),
  );

  book.addEventListener("change", () => chooseConvention(book.value));
  curve.addEventListener("change", () =>
    setView({ curve: curve.value === "updates" ? "updates" : "mistakes" }),
  );
  leadingOne.addEventListener("change", () => setView({ leadingOne: leadingOne.checked }));
  dark.addEventListener("change", () => setTheme(dark.checked ? "dark" : "light"));
  firing.addEventListener("change", () => setView({ firing: firing.checked }));
  snap.addEventListener("change", () => setView({ snap: snap.checked }));

  on(["data", "view"], () => {
    const { id, books, symbols, sign, biasName } = convention();
    book.value = id;
    book.title = `As in ${books}`;
    byId("leading-one-choice").hidden = sign !== "+";
    setText(byId("rate-symbol"), symbols.rate);
    setText(byId("bias-name"), biasName === "bias" ? "Bias" : "Threshold");
    curve.value = state.view.curve;
    leadingOne.checked = state.view.leadingOne;
    dark.checked = palette().name === "dark";
    firing.checked = state.view.firing;
    snap.checked = state.view.snap;
  });
}
