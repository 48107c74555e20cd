/** The server's refusals of a run, in the words of the page's own controls. */

import { counted, number } from "../base/format.js";
import { ApiError, messageOf } from "../client/api.js";
import { convention } from "./convention.js";

/** @type {Record<string, string>} The label of the control for each field. */
const LABELS = {
  model: "Output",
  learning_rate: "Learning rate",
  order: "Order",
  batch_size: "Batch",
  reduction: "Over a batch",
  init: "Start from",
  initial_weights: "Starting weights",
  initial_bias: "Starting weights",
  initial_hidden: "Starting weights",
  max_epochs: "Epoch limit",
  stop: "Stop on",
  decay: "Lower the rate in rounds",
  features: "Features",
  standardize: "Standardise",
  test_fraction: "Test fraction",
  test_dataset: "Test set",
  test_dataset_id: "Test set",
  seed: "Seed",
  tie: "On a tie",
  pocket: "Pocket",
  average: "Average",
  multiclass: "Classes learn",
  loss: "Loss",
  tolerance: "Tolerance",
  hidden: "Hidden layers",
  hidden_activation: "Activation",
  unit_per_class: "A unit for each class",
  target_values: "Low and high target",
  l1: "L1 penalty",
  l2: "L2 penalty",
  momentum: "Momentum",
  dataset: "Data",
  inputs: "Points",
  targets: "Points",
  rows: "Size",
  noise: "Noise",
};

/** @param {string} field As the API names it. */
export function controlName(field) {
  const { biasName } = convention();
  return field === "bias_update" ? biasName[0].toUpperCase() + biasName.slice(1) : LABELS[field];
}

/** @type {Record<string, (values: Record<string, any>) => string>} What follows the label, for each code. */
const COMPLAINTS = {
  too_small: ({ limit, inclusive }) => `must be ${inclusive ? "at least" : "above"} ${number(limit, 12)}`,
  too_large: ({ limit, inclusive }) => `must be ${inclusive ? "at most" : "below"} ${number(limit, 12)}`,
  not_a_number: () => "must be a number",
  not_finite: () => "must be a finite number",
  not_an_integer: () => "must be a whole number",
  not_a_choice: ({ choices }) => `must be one of ${choices.join(", ")}`,
  unknown_field: () => "is not a setting",
  model_for_task: ({ model, task }) => `cannot be ${model} for a ${task}`,
  setting_not_for_model: ({ model }) => `does not apply to a ${model} unit`,
  choice_not_for_model: ({ model, value }) => `cannot be ${value.replaceAll("_", " ")} for a ${model} unit`,
  setting_needs: ({ need }) => `needs ${need} to have this value`,
  two_test_sets: () => "must be 0 beside a separate test set",
  no_training_rows: () => "leaves no point to train on. Lower it, or add points",
  weights_shape: ({ units, inputs }) => `must be ${counted(units, "row")} of ${counted(inputs, "weight")}`,
  bias_shape: ({ units }) => `must have a bias for each of ${counted(units, "unit")}`,
};

/** @param {unknown} error */
export function inPageLabels(error) {
  if (!(error instanceof ApiError && error.field)) return messageOf(error);
  const label = controlName(error.field) ?? `“${error.field}”`;
  const complaint = COMPLAINTS[error.code]?.(error.values);
  return complaint ? `${label} ${complaint}.` : `${label}: ${error.message}`;
}
