/** Style sheets of the parts that load on demand, so that the first screen does not wait for them. */

import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Await it at the top of the module that needs the sheet.
 * @param {string} name Its path below static/css, without the ending.
 */
export function loadStyles(name) {
  const loading =
    sheets.get(name) ??
    new Promise((done) => {
      const href = new URL(`../../css/${name}.css`, import.meta.url).href;
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    });
  sheets.set(name, loading);
  return loading;
}
