/** The start of the site's first file, which holds the first screen's modules. */

import "./early.js";
import { h } from "../base/dom.js";
import { site } from "../client/site-files.js";
import { showFailure } from "./failure.js";
import { runPage } from "./modules.js";

/** A frame that is sandboxed without allow-forms sends no submit event, even for a form that goes nowhere. */
addEventListener("click", (event) => {
  const submitter = event.target instanceof Element ? event.target.closest("button") : null;
  if (submitter?.type !== "submit" || !submitter.form || event.defaultPrevented) return;
  event.preventDefault();
  if (submitter.form.noValidate || submitter.form.reportValidity())
    submitter.form.dispatchEvent(new SubmitEvent("submit", { submitter, bubbles: true, cancelable: true }));
});

// The list of modules is handed over straight after this script, so none of these ways runs it at once.
const run = () => runPage().catch(showFailure);
/** @type {HTMLStyleElement | null} A host's policy may bar the style sheet that is written into the home page. */
const written = document.querySelector("style[data-href]");
if (written && !written.sheet)
  written.after(h("link", { rel: "stylesheet", href: written.dataset.href, onload: run, onerror: run }));
// The first points go first. In the one file, the scripts that follow would use the wait, and hold up the page.
else if (document.documentElement.dataset.firstVisit && site.addresses && !document.hidden)
  requestAnimationFrame(() => setTimeout(run));
else queueMicrotask(run);
