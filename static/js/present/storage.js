/** What the lectern keeps in the browser, which may refuse. */

/** @typedef {"sessionStorage" | "localStorage"} Storage Named, since even reading the global can be denied. */

export const OWN_SCENES_KEY = "playground.scenes";
/** Where the lecture at this address stands. */
export const LECTURE_KEY = `playground.lecture.${location.href}`;

/**
 * @param {Storage} storage
 * @param {string} key
 */
export function recall(storage, key) {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {Storage} storage
 * @param {string} key
 * @param {string | null} text Null removes it.
 * @returns {boolean} Whether the browser took it.
 */
export function keep(storage, key, text) {
  try {
    if (text === null) window[storage].removeItem(key);
    else window[storage].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}
