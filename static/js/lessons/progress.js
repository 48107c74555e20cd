/** Which steps of each lesson are done. It is kept in this browser and never sent anywhere. */

import { root } from "../base/boot.js";
import { keep } from "../base/storage.js";

const PREFIX = `playground-lesson:${root}/`;

/**
 * @param {string} slug
 * @param {string[]} ids Of the steps that the lesson has now.
 * @param {string[]} [newlyDone]
 * @returns {Set<string>} With whatever another tab has done in the meantime.
 */
export function doneSteps(slug, ids, newlyDone = []) {
  const done = new Set(newlyDone);
  try {
    const kept = JSON.parse(localStorage.getItem(PREFIX + slug) ?? "[]");
    // Release 1.0 kept positions. They become ids at once, before the lesson can change any further.
    for (const step of Array.isArray(kept) ? kept : []) done.add(typeof step === "number" ? ids[step] : step);
    if (done.size) localStorage.setItem(PREFIX + slug, JSON.stringify([...done].filter(Boolean)));
  } catch {
    // Where storage is blocked, a lesson still works and is only not remembered.
  }
  return new Set(ids.filter((id) => done.has(id)));
}

/** @param {string} slug */
export const forget = (slug) => keep("localStorage", PREFIX + slug, null);
