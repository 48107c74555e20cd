/** The server's messages name the API's fields. Here they name the dialogs' controls instead. */

/** @type {Record<string, string>} */
const PHRASES = {
  "header to true or false": "Header to yes or no",
  "includes_start to true": "“First entry” to starting weights",
  "includes_start to false": "“First entry” to trained weights",
  "after to update": "“Printed after” to each update",
  "after to step": "“Printed after” to each step",
  "after to epoch": "“Printed after” to each epoch",
  "another target_column": "another target",
  input_columns: "Inputs",
  target_column: "Target",
  skip_rows: "“Lines to skip”",
  bias_first: "“bias first”",
  bias_last: "“bias last”",
  threshold_last: "“threshold last”",
};

// What stands in quotation marks is the user's own text, and stays as it is.
const PATTERN = new RegExp(`“[^”]*”|"[^"]*"|\\b(?:${Object.keys(PHRASES).join("|")})\\b`, "g");

/** @param {string} message */
export const inPageWords = (message) => message.replace(PATTERN, (found) => PHRASES[found] ?? found);

export const CARRIED =
  "You edited during training, so this run starts from the boundary that was on screen at that edit, " +
  "and counts its steps from there. Press Reset first for a run from the starting weights.";
