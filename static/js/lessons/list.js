/** Shows on the list of lessons how far this browser has come in each. */

import { byId, fill, h } from "../base/dom.js";
import { counted } from "../base/format.js";
import { doneSteps, forget } from "./progress.js";

const cards = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-lesson]"))];

function showProgress() {
  byId("forget").hidden = true;
  for (const card of cards) {
    /** @type {string[]} */
    const ids = JSON.parse(card.dataset.steps ?? "[]");
    const [steps, done] = [ids.length, doneSteps(card.dataset.lesson ?? "", ids)];
    const dots = ids.map((id) => h("i", { class: done.has(id) && "done" }));
    const words = done.size ? `${done.size} of ${counted(steps, "step")} done` : counted(steps, "step");
    fill(
      card.getElementsByClassName("lesson-progress")[0],
      ...dots,
      done.size === steps ? "Finished" : words,
    );
    card.classList.toggle("done", done.size === steps);
    if (done.size) byId("forget").hidden = false;
  }
}

byId("forget").addEventListener("click", () => {
  if (!confirm("Clear your progress in every lesson?")) return;
  for (const card of cards) forget(card.dataset.lesson ?? "");
  showProgress();
});
// Coming back with the browser's Back button runs no script again, but does show the page again.
addEventListener("pageshow", showProgress);
showProgress();
