/** In words, the settings in which the two runs differ, beyond those that their headings show. */

import { number, whole } from "../../base/format.js";
import { modelOf } from "../../play/models.js";
import { controlName } from "../../play/refusals.js";
import { isSame } from "../../play/settings.js";

/** @import {Settings} from "../../base/types.js" */

const IN_THE_HEADING =
  /^(learning_rate|batch_size|order|init|initial_.*|test_dataset_id|start_in_data_units)$/;

/** @param {any} value */
function written(value) {
  if (typeof value === "number") return Number.isInteger(value) ? whole(value) : number(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === null || value === undefined) return "none";
  if (typeof value === "string") return value.replaceAll("_", " ");
  return Array.isArray(value) ? value.join(" ") : Object.entries(value).flat().join(" ");
}

/**
 * @param {Settings} own With the defaults filled in, as a run reports them.
 * @param {Settings} other
 * @param {string} task
 */
export function differences(own, other, task) {
  const [taken, shared] = [own, other].map((settings) => modelOf(settings, task).settings);
  return taken
    .filter((name) => !IN_THE_HEADING.test(name) && !isSame(own[name], other[name]))
    .filter((name) => own[name] || (shared.includes(name) && other[name]))
    .map((name) => `${controlName(name) ?? name}: ${written(own[name])}`)
    .join(" · ");
}
