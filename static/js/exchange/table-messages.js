/** What the server says about a table, with each remedy in the labels of the Open dialog. */

import { shownSentence } from "../base/names.js";

/** @typedef {{message: string, code?: string, values?: Record<string, any>}} Message */

const AS_LABELS = "If this file holds only labels, choose the file of inputs first, and then add this one.";

/** @type {Record<string, (values: Record<string, any>) => string>} Other remedies name no field of the API. */
const REMEDIES = {
  codable_columns: () => "Tick a column to use it.",
  gap_as_class: () => "If it marks a missing value, untick it under “Classes to keep”.",
  guessed_encoding: () => "If letters look wrong, choose another Encoding.",
  header_misfit: ({ skip_rows, separator }) =>
    `If it is a title, set “Lines to skip” to ${skip_rows}. Otherwise give each column one name, and put ` +
    `quotation marks around any name or number with a ${separator} in it.`,
  header_or_data: () => "Set Header to yes or no.",
  mixed_decimals: () => "Set “Decimal mark”, or use one mark throughout.",
  no_inputs: () => `Tick the columns to use. ${AS_LABELS}`,
  no_rows: () => "Add some, or check Header and “Lines to skip”.",
  not_for_format: () => "Set it back to “guess”.",
  not_text: () => "Save it as CSV, or choose an Encoding if it is text.",
  one_column: () => `${AS_LABELS} Otherwise separate the cells by commas, semicolons, tabs or spaces.`,
  one_label: () => "Choose another Target, or add rows of a second class.",
  other_target: () => "To change, choose it under Target.",
  picture_columns: ({ range }) => `type ${range} under Inputs.`,
  thousands_or_decimals: () => "Set decimal point or decimal comma under “Decimal mark”.",
  too_many_labels: () => "Choose another Target or, for amounts, set Task to regression.",
  too_many_words: () => "Untick that column.",
  which_labels: () => "Choose one of them under Target.",
  word_in_input: () => "Mend or empty that cell, or untick the column.",
  word_in_target: () => "Mend or empty that cell, or set Task to classification to make it a class.",
  wrong_encoding: () => "Choose another Encoding, or save it as UTF-8.",
  wrong_separator: ({ separator }) => `Set Separator to ${separator}.`,
};

/** @param {Message} message */
export function worded({ message, code = "", values = {} }) {
  const remedy = values.finding && REMEDIES[code];
  return shownSentence(remedy ? `${values.finding} ${remedy(values)}` : message);
}

/**
 * @param {string[]} notes
 * @param {Message[]} [coded] Those of them that have a remedy.
 */
export const wordedNotes = (notes, coded = []) =>
  notes.map((message) => worded(coded.find((note) => note.message === message) ?? { message }));

/**
 * Why one table cannot test a run on another, if it cannot. Inputs are matched by their position.
 * @typedef {{input_names: string[], coding?: unknown[] | null}} Columns
 * @param {Columns} test
 * @param {Columns} training
 */
export function misfitAsTest(test, training) {
  const names = training.input_names;
  if (test.input_names.some((name, k) => name !== names[k] && names.includes(name)))
    return "A test set needs its columns in the same order as the data on the page.";
  /** @param {Columns} columns */
  const words = ({ coding }) => JSON.stringify((coding ?? []).map((column) => Object(column).words));
  return words(test) === words(training)
    ? null
    : "A test set needs the same words in its columns as the data on the page, or they would be coded differently.";
}
