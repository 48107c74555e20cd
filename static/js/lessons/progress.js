/** Which steps of each lesson are done. It is kept in this browser and never sent anywhere. */

import { root } from "../base/boot.js";

const PREFIX = `playground-lesson:${root}/`;

/**
 * @param {string} slug
 * @param {number} steps How many the lesson has now.
 * @returns {Set<number>}
 */
export function doneSteps(slug, steps) {
  try {
    const done = JSON.parse(localStorage.getItem(PREFIX + slug) ?? "[]");
    return new Set([...Array(steps).keys()].filter((position) => done.includes(position)));
  } catch {
    return new Set();
  }
}

/**
 * @param {string} slug
 * @param {Set<number>} done
 */
export function keepDone(slug, done) {
  try {
    localStorage.setItem(PREFIX + slug, JSON.stringify([...done]));
  } catch {
    // Where storage is blocked, a lesson still works and is only not remembered.
  }
}

/** @param {string} slug */
export const forget = (slug) => localStorage.removeItem(PREFIX + slug);
