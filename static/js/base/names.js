/**
 * Users' text among our numbers. A name in Hebrew or Arabic would reorder the numbers beside it, and an
 * override such as U+202E would reverse their digits. These give plain strings, so they serve in plots too.
 */

const LONGEST_NAME = 28;
const KEPT_ENDING = 8;
const RIGHT_TO_LEFT =
  "\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}";
const RIGHT_TO_LEFT_WORDS = new RegExp(`[${RIGHT_TO_LEFT}]+(?: [${RIGHT_TO_LEFT}]+)*`, "gu");

/** @param {string} text A line break would end an isolate early. */
const withoutControls = (text) =>
  text.replace(/\p{Bidi_Control}/gu, "").replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ");

/** @param {string} text */
const inIsolate = (text) => `\u2068${text}\u2069`;

/**
 * A name in full, which cannot affect the text around it. Most names need nothing, and come back as they are.
 * @param {string} name
 */
export function isolated(name) {
  const text = withoutControls(name);
  return text.search(RIGHT_TO_LEFT_WORDS) < 0 ? text : inIsolate(text);
}

/**
 * A name for the screen: isolated, and cut in the middle if it is long, since names often differ at the end.
 * @param {string} name
 * @param {number} [longest] In characters.
 */
export function shownName(name, longest = LONGEST_NAME) {
  const letters = [...withoutControls(name)];
  const ending = Math.min(KEPT_ENDING, Math.floor(longest / 3));
  if (letters.length > longest) letters.splice(longest - ending - 1, letters.length - longest + 1, "…");
  return isolated(letters.join(""));
}

/**
 * A finished sentence that may quote names, such as a note or a refusal from the server.
 * @param {string} sentence
 */
export const shownSentence = (sentence) => withoutControls(sentence).replace(RIGHT_TO_LEFT_WORDS, inIsolate);
