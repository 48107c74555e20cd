/**
 * The shapes that the modules share. Those in snake_case are the API's; /docs describes their fields.
 *
 * @typedef {number | string} Label
 * @typedef {"running" | "converged" | "epoch_limit" | "diverged"} Status
 * @typedef {{normal: number[], threshold: number}} Discriminant
 * @typedef {Discriminant & {distance: number, equation: string}} Hyperplane
 * @typedef {{loss: number | null, objective: number | null, misclassified: number | null,
 *   accuracy: number | null}} Figures
 * @typedef {Figures & {weights: number[][], bias: number[], hyperplanes: (Hyperplane | null)[],
 *   discriminants: Discriminant[]}} WeightsReport
 * @typedef {WeightsReport & {step: number, epoch: number, updates: number, weighted_updates: number[] | null,
 *   status: Status, reason: string, test: Figures | null, best: (WeightsReport & {step: number}) | null,
 *   learning_rate: number}} RunState
 * @typedef {{step: number, epoch: number, rows: number[], batch_rows: number, features: number[][],
 *   targets: number[][], activations: number[][], outputs: number[][], slopes: number[][] | null,
 *   deltas: number[][], learning_rate: number, updated: boolean, weights_before: number[][],
 *   bias_before: number[], weights: number[][], bias: number[], turn: (number | null)[],
 *   status: Status}} StepRecord
 * @typedef {{units: number, feature_names: string[], training_rows: number, test_rows: number,
 *   epoch_steps: number, constant_input: number, mean: number[] | null, deviation: number[] | null}} Shape
 * @typedef {{id: string, dataset_id: string, settings: Settings, shape: Shape, state: RunState,
 *   notes: string[]}} RunInfo
 * @typedef {{step: number, epoch: number, updates: number, status: Status, complete: boolean}} Outlook
 * @typedef {{separable: boolean | null, margin: number | null, max_norm: number | null,
 *   update_bound: number | null, witness: {row: number, coefficient: number}[] | null,
 *   separator: Discriminant | null, crossing: number[] | null, bound_note: string | null,
 *   explanation: string}} Verdict
 * @typedef {{epoch: number[], step: number[], updates: number[], loss: number[], objective: number[],
 *   misclassified: number[], test_loss: number[], test_accuracy: number[], learning_rate: number[],
 *   weight_norm: number[][], turn: (number | null)[][]}} History
 * @typedef {{id: string, name: string, description: string, task: string, preset: string,
 *   settings: Settings}} Recipe
 * @typedef {{id: string, name: string, group: string, description: string, task: string,
 *   rows: number | null, noise: number | null, credit: string | null}} Preset
 * @typedef {{id: string, activation: string, bias_symbol: string, bias_sign: -1 | 1, signed: boolean,
 *   tie: "half" | "mistake" | "positive" | "negative", books: string}} ConventionEntry
 */

/** @typedef {Record<string, any>} Settings The body of POST /runs, without the dataset. */

/**
 * Points as the page holds them. Never changed in place: an edit makes a new one.
 * @typedef {object} Data
 * @property {string} name
 * @property {string} task
 * @property {number} rows All rows, of which `inputs` and `targets` may be a sample.
 * @property {string[]} input_names
 * @property {string} target_name
 * @property {Label[]} classes
 * @property {string[]} notes
 * @property {number[][]} inputs
 * @property {Label[]} targets
 * @property {number[] | null} row_numbers Of the rows held, if they are a sample.
 * @property {string} [id] A dataset on the server with these rows, if they are too many to send with each run.
 * @property {{preset: string, rows?: number, noise?: number, seed?: number}} [origin] Until it is edited.
 */

/**
 * One state of one run, with the step that led to it.
 * @typedef {{state: RunState, misclassified_rows: number[], confusion: number[][] | null,
 *   record: StepRecord | null}} Frame
 */

/**
 * The part of the timeline between two edits.
 * @typedef {object} Stretch
 * @property {Data} data
 * @property {string} recipe
 * @property {Settings} settings
 * @property {Discriminant[] | null} carried The boundary that was on screen at the edit that began it.
 */

/**
 * `ends[n]` is the step at which stretch n gave way to the next. The screen shows `step` of stretch `index`.
 * @typedef {{stretches: Stretch[], ends: number[], index: number, step: number}} Timeline
 */

/** @typedef {{timeline: Timeline, view: Partial<View>, tabs: View["tabs"]}} Moment What Undo brings back. */

/**
 * The part of a unit that is pointed at. `index` is that of the feature, from 0.
 * @typedef {{part: "pattern" | "input" | "weights" | "weight" | "term" | "bias" | "boundary" | "activation"
 *   | "output" | "update", index?: number}} Highlight
 */

/** @typedef {{x: number[], y: number[], square: boolean}} Bounds `square`: both axes share one scale. */

/**
 * How things are shown. Share links store it, so fields may be added but must keep their meaning.
 * @typedef {object} View
 * @property {string} tab
 * @property {string} convention The id of an entry in `boot.conventions`.
 * @property {boolean} leadingOne Under w·x + b, the bias is shown as w₀.
 * @property {"01" | "pm"} notation What release 1.0 had in place of `convention`.
 * @property {number} unit The chosen output unit. Read it through `chosenUnit()`.
 * @property {number[]} axes The two inputs on the plane, from 0.
 * @property {Bounds | null} bounds Null fits the points.
 * @property {boolean} snap
 * @property {boolean} separator
 * @property {boolean} firing
 * @property {boolean} theorem The convergence theorem's numbers are unfolded.
 * @property {"mistakes" | "updates"} curve What the second curve counts.
 * @property {boolean} hard Regions are filled by class, in place of shading by output.
 * @property {boolean} firstLines A network's first layer is drawn as lines.
 * @property {Record<string, any>} tabs What each further view wants kept, under its id.
 */

export {};
