/** Features as tick boxes, for the inputs on screen. */

import { byId, fill, h } from "../base/dom.js";
import { inputName } from "../base/format.js";
import { changeSettings } from "../play/edits.js";
import { notify, on, state, stretch } from "../play/state.js";

const current = () => {
  const { data, settings } = stretch();
  return /** @type {string[]} */ (settings.features ?? data.input_names.map((_, k) => `x${k + 1}`));
};

/** The terms of the two inputs on the plane, and any others in use that are no plain input. */
function offered() {
  const count = stretch().data.input_names.length;
  const shown = (count > 2 ? state.view.axes : [0, 1].slice(0, count))
    .toSorted((a, b) => a - b)
    .map((k) => `x${k + 1}`);
  const product = shown.length > 1 ? [shown.join("*")] : [];
  const others = current().filter((term) => !/^x\d+$/.test(term));
  return [
    ...new Set([
      ...shown,
      ...shown.map((x) => `${x}^2`),
      ...product,
      ...shown.map((x) => `sin(${x})`),
      ...others,
    ]),
  ];
}

/**
 * @param {HTMLInputElement} box
 * @param {string} term
 */
function toggle(box, term) {
  const features = box.checked ? [...current(), term] : current().filter((other) => other !== term);
  // Plain inputs first and in their order, so that ticking one again gives back the same unit.
  const rank = (/** @type {string} */ text) =>
    /^x\d+$/.test(text) ? Number(text.slice(1)) : 1e6 + offered().indexOf(text);
  if (features.length) changeSettings({ features: features.toSorted((a, b) => rank(a) - rank(b)) });
  else {
    box.checked = true;
    notify("The unit needs at least one feature.");
  }
}

export function mountFeatures() {
  const list = byId("features");
  let listed = "";
  on(["data", "view"], () => {
    const terms = offered();
    if (terms.join() !== listed) {
      listed = terms.join();
      const boxes = terms.map((term) => {
        const name = term.replace("^2", "²").replace("*", "·");
        const box = h("input", {
          type: "checkbox",
          value: term,
          "aria-label": name,
          onchange: () => toggle(box, term),
        });
        return h("label", {}, box, h("span", {}, inputName(name)));
      });
      fill(list, ...boxes);
    }
    for (const box of list.querySelectorAll("input")) box.checked = current().includes(box.value);
  });
}
