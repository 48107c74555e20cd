/**
 * What the page shows first, and where its work is kept so that a reload loses nothing.
 *
 * Each tab keeps its own copy. A new tab begins with the work that was saved last. Work on a link lasts as
 * long as its tab, and leaves the visitor's own alone. An embed or a lesson keeps nothing.
 */

import { boot } from "../base/boot.js";
import { byId, h } from "../base/dom.js";
import { keep, recall } from "../base/storage.js";
import { messageOf } from "../client/api.js";
import { showOpening } from "../play/loading.js";
import { complain, DEFAULT_VIEW, notify, on, setView, state } from "../play/state.js";
import { readCopy, restoreCopy, workingCopy } from "../play/working-copy.js";
import { fragmentPart, linkInAddress } from "./address.js";

/**
 * @import {Link} from "./address.js"
 * @import {Storage} from "../base/storage.js"
 */

const KEY = "playground.copy";
const SAVE_MS = 500;
const PLAYING_SAVE_MS = 60_000;

/** @type {(storage: Storage, key: string) => ReturnType<typeof readCopy>} */
const read = (storage, key) => readCopy(recall(storage, key));

/**
 * @param {string} key
 * @param {Storage[]} storages
 */
function keepIn(key, storages) {
  let timer = 0;
  let hasWarned = false;
  function save() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    const text = workingCopy();
    const kept = storages.filter(
      (storage) => keep(storage, key, text) || keep(storage, key, workingCopy(true)),
    );
    if (kept.length || hasWarned) return;
    hasWarned = true;
    notify("This browser cannot keep your work across a reload. Export it to keep it.");
  }
  /** While it plays, only an edit is worth the write; the step is saved on pausing or leaving. */
  function saveSoon(isEdit = true) {
    const isUrgent = isEdit || !state.playing;
    if (isUrgent) clearTimeout(timer);
    if (isUrgent || !timer) timer = setTimeout(save, isUrgent ? SAVE_MS : PLAYING_SAVE_MS);
  }
  on(["data", "frame", "view"], (changed) => saveSoon(changed.has("data")));
  addEventListener("pagehide", save);
  document.addEventListener("visibilitychange", save);
  saveSoon();
}

/**
 * @param {Link} link
 * @param {boolean} isEdited
 */
function offerWayBack(link, isEdited) {
  let shared = isEdited ? null : state.timeline.stretches;
  async function goBack() {
    await link.open();
    shared = state.timeline.stretches;
    button.hidden = true;
  }
  const button = h("button", { type: "button", hidden: !isEdited }, "Back to the link");
  button.addEventListener("click", () => goBack().catch(complain));
  byId("open-data").before(button);
  on(["data"], () => {
    button.hidden = shared === state.timeline.stretches;
  });
}

/** @param {Link} link */
async function arriveBy(link) {
  const key = `${KEY}.${link.key}`;
  const copy = read("sessionStorage", key);
  if (copy) restoreCopy(copy);
  else await link.open();
  offerWayBack(link, Boolean(copy));
  keepIn(key, ["sessionStorage"]);
}

/** The link that leads out of an embed shows the same, as a whole page. */
function pointOutOfEmbed() {
  const address = new URL(location.href);
  for (const name of ["embed", "hide"]) address.searchParams.delete(name);
  byId("open-full").setAttribute("href", address.pathname + address.search + address.hash);
}

const ownCopy = () => read("sessionStorage", KEY) ?? read("localStorage", KEY);

/** The id of the convention that the reader last used in their own work. */
export const rememberedConvention = () => ownCopy()?.view.convention ?? DEFAULT_VIEW.convention;

/** @param {Link | null} [given] A link that a higher layer has found in the address. */
export async function arrive(given) {
  if (boot.lesson) return showOpening();
  const isEmbed = document.body.classList.contains("embed");
  const own = isEmbed ? null : ownCopy();
  const link = given ?? linkInAddress();
  const packed = fragmentPart("run");
  // A link that is pasted over this page's address changes only the fragment.
  addEventListener("hashchange", () => fragmentPart("run") !== packed && location.reload());
  if (isEmbed) pointOutOfEmbed();
  if (link) {
    // The reader's book holds wherever the link names none.
    const { convention = state.view.convention, leadingOne = false } = own?.view ?? {};
    setView({ convention, leadingOne });
    try {
      return await (isEmbed ? link.open() : arriveBy(link));
    } catch (error) {
      const instead = own ? "Your own work is shown instead." : "The opening data are shown instead.";
      notify(`${messageOf(error)} ${instead}`);
    }
  }
  if (own) restoreCopy(own);
  else showOpening();
  if (!isEmbed) keepIn(KEY, ["sessionStorage", "localStorage"]);
}
