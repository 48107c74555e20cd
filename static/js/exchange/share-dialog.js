/** The dialog that takes a run away: as a link, an iframe or a file. */

import { fill, h, setText } from "../base/dom.js";
import { whole } from "../base/format.js";
import { complain, on, state, stretch } from "../play/state.js";
import { button, Dialog, optionsOf } from "./dialog.js";
import { DOWNLOADS } from "./downloads.js";
import { embedAddress, iframeCode, panelBoxes } from "./embed-code.js";
import { addressOf, createLink, deleteLink, isKeyKept, ownLinks } from "./links.js";
import { CARRIED } from "./wording.js";

/** @import {Link} from "./links.js" */

const IS_LOCAL = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** @type {{link: Link, run: unknown, screen: string} | null} The last link, and what it shows. */
let made = null;

const screen = () => JSON.stringify([state.timeline.step, state.view, stretch().settings]);
const currentLink = () => (made?.run === state.run && made?.screen === screen() ? made.link : null);

const check = button("Check my code", () => import("./check-dialog.js").then(({ show }) => show(), complain));
const dialog = new Dialog("share-dialog", "Share or export", check);

const caution = h("p", { class: "caution" });
const linkAbout = h("p", { class: "note" });
const address = h("input", { type: "text", readonly: true, "aria-label": "Link" });
const code = h("textarea", { readonly: true, rows: 4, "aria-label": "Embed code" });
const copyLink = button("", () => dialog.attempt(copyLink, () => copy(address, "link")), {
  class: "primary",
  autofocus: true,
});
const copyCode = button("", () => dialog.attempt(copyCode, () => copy(code, "embed code")));
const tryEmbed = h("a", { target: "_blank", rel: "noopener" }, "Preview");
const panels = h(
  "div",
  { class: "panel-boxes", role: "group", "aria-label": "Panels to hide", onchange: render },
  ...panelBoxes(),
);
const until = h("select", { id: "export-until" });
const links = h("ul", { class: "own-links" });
const linksName = h("summary");
const linksFold = h("details", {}, linksName, links);

const downloads = DOWNLOADS.map(({ name, about, save }) => {
  const control = button(name, () =>
    dialog.attempt(control, async () => {
      dialog.say("Preparing the file…");
      dialog.say(await save(Number(until.value), dialog.signal), "good");
    }),
  );
  return h("li", {}, control, h("span", { class: "note" }, about));
});

const choices = h(
  "fieldset",
  { class: "share-columns" },
  h(
    "div",
    {},
    h("h3", {}, "Link"),
    linkAbout,
    h("div", { class: "row" }, address, copyLink),
    h("h3", {}, "Embed in slides or a course page"),
    h("p", { class: "note" }, "Tick the panels to hide."),
    panels,
    code,
    h("div", { class: "row" }, copyCode, tryEmbed),
  ),
  h(
    "div",
    {},
    h("h3", {}, "Download"),
    h("ul", { class: "downloads" }, ...downloads),
    h("label", { class: "stacked" }, h("span", {}, "The script and the steps go up to"), until),
  ),
);
fill(dialog.body, caution, choices, linksFold);

/**
 * A link is permanent, so none is made until the user asks for one.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} what
 */
async function copy(field, what) {
  if (!currentLink()) {
    const shown = { run: state.run, screen: screen() };
    made = { ...shown, link: await createLink() };
    render();
    listLinks();
  }
  field.select();
  // navigator.clipboard does not exist on a classroom server without HTTPS.
  const copied = document.execCommand("copy")
    ? `Copied the ${what}.`
    : `The ${what} is selected: copy it now.`;
  const unkept = made && !isKeyKept(made.link) ? " This browser cannot keep the key that deletes it." : "";
  dialog.say(copied + unkept, "good");
}

function render() {
  const { run, timeline } = state;
  const link = currentLink();
  const hidden = [...panels.querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);
  const unusable = run ? run.refusal : "There is nothing to share yet. Add some points first.";
  choices.disabled = check.disabled = Boolean(unusable);
  setText(caution, unusable || (stretch().carried ? CARRIED : ""));
  setText(
    linkAbout,
    `It holds the data, the settings, step ${whole(timeline.step)} and this view. Anyone who has it can open ` +
      `a copy of their own.${IS_LOCAL ? " At this server’s address, it opens on this computer only." : ""}`,
  );
  address.placeholder = code.placeholder = "No link yet";
  address.value = link ? addressOf(link) : "";
  tryEmbed.href = embedAddress(address.value, hidden);
  tryEmbed.hidden = !link;
  code.value = link ? iframeCode(tryEmbed.href) : "";
  setText(copyLink, link ? "Copy link" : "Create link");
  setText(copyCode, link ? "Copy code" : "Create code");
}

/** At step 0 a script would train nothing, so the end comes first there. */
function offerSteps() {
  const { step } = state.timeline;
  const end = state.run?.end;
  const here = [String(step), `step ${whole(step)}, as on screen`];
  const far =
    end && end.step > step
      ? [[String(end.step), `step ${whole(end.step)}, ${end.complete ? "the end" : "as far as is known"}`]]
      : [];
  fill(until, ...optionsOf(step === 0 ? [...far, here] : [here, ...far]));
}

/** @param {Link} link */
function linkRow(link) {
  const remove = button("Delete", () => {
    if (remove.textContent === "Delete") return setText(remove, "Delete for everyone");
    dialog.attempt(remove, async () => {
      await deleteLink(link);
      if (made?.link.id === link.id) made = null;
      render();
      listLinks();
      (linksFold.hidden ? copyLink : linksName).focus();
      dialog.say("Deleted the link. Copies that are already open stay with their visitors.", "good");
    });
  });
  const day = new Date(link.made).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "li",
    {},
    h("a", { class: "clipped", href: addressOf(link), target: "_blank", rel: "noopener" }, link.name),
    h("span", { class: "note" }, `step ${whole(link.step)} · ${day}`),
    remove,
  );
}

function listLinks() {
  const all = ownLinks();
  linksFold.hidden = all.length === 0;
  setText(linksName, `Links made in this browser (${all.length})`);
  fill(links, ...all.map(linkRow));
}

// The run may still be on its way when the dialog opens.
on(["run", "frame"], () => {
  if (!dialog.element.open) return;
  render();
  offerSteps();
});

export function show() {
  render();
  offerSteps();
  listLinks();
  dialog.say("");
  dialog.open();
}
