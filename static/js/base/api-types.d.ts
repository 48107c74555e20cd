// Written by scripts/api-types. /docs describes the fields.

/**
 * @maxItems 100
 */
export type _Exercises = ExerciseChoice[];

export interface Api {
  [k: string]: never;
}
export interface AnsweredExercise {
  exercise: ExerciseChoice;
  answers?: {
    [k: string]: number | string | null;
  };
}
export interface ExerciseChoice {
  kind: string;
  seed?: number;
  version?: number;
  [k: string]: any;
}
export interface Assumed {
  layout: "bias_last" | "bias_first" | "threshold_last" | "threshold_first" | null;
  after: "update" | "step" | "epoch";
  includes_start: boolean;
  first: number;
  every: number;
  ties: string[];
  settings: {
    [k: string]: any;
  };
}
export interface AverageReport {
  loss: number | null;
  objective: number | null;
  misclassified: number | null;
  accuracy: number | null;
  weights: number[][];
  bias: number[];
  hyperplanes: (Hyperplane | null)[];
  discriminants: Discriminant[];
  summary?: Summary;
  hidden: LayerReport[];
  test: Figures | null;
}
export interface Hyperplane {
  normal: (number | null)[];
  threshold: number | null;
  distance: number | null;
  equation: string;
}
export interface Discriminant {
  normal: (number | null)[];
  threshold: number | null;
}
export interface Summary {
  units: number;
  inputs: number;
  first_unit: number;
  listed_units: number;
  lowest: number;
  highest: number;
  norm: number | null;
}
export interface LayerReport {
  weights: number[][];
  bias: number[];
  hyperplanes: (Hyperplane | null)[];
  discriminants: Discriminant[];
  summary?: Summary;
}
export interface Figures {
  loss: number | null;
  objective: number | null;
  misclassified: number | null;
  accuracy: number | null;
}
export interface Blank {
  name: string;
  label: (string | Math)[];
  decimals: number | null;
  choices?: Choice[];
}
export interface Math {
  text: string;
  latex: string;
  mathml: string;
}
export interface Choice {
  value: number;
  text: string;
}
export interface BodyReadExerciseExercisesReadPost {
  file: string;
}
export interface Cell {
  text?: (string | Math)[];
  blank?: Blank;
}
export interface Check {
  weights?: number[][] | null;
  text?: string | null;
  layout?: "bias_last" | "bias_first" | "threshold_last" | "threshold_first";
  after?: "update" | "step" | "epoch";
  includes_start?: boolean;
  unit?: number;
  tolerance?: number | null;
  step?: number | null;
}
export interface CheckDiagnosis {
  code: string;
  values: {
    [k: string]: number | null;
  };
  message: string;
}
export interface CheckResult {
  right: boolean | null;
  reaches_end: boolean | null;
  cause: string | null;
  also_fits: string[];
  title: string;
  explanation: string;
  diagnosis: CheckDiagnosis;
  program: FoundProgram | null;
  unmet: Unmet[];
  likely_line: string | null;
  print_statement: string | null;
  assumed: Assumed;
  first_difference: number | null;
  line: number | null;
  step: number | null;
  layer: number | null;
  unit: number | null;
  record: StepRecord | null;
  working: WorkingLine[];
  before: UnitWeights | null;
  expected: UnitWeights | null;
  found: UnitWeights | null;
  entries: number;
  compared: number;
  tolerance: number;
  complete: boolean;
}
export interface FoundProgram {
  words: string;
  settings: {
    [k: string]: any;
  };
  view: {
    [k: string]: any;
  };
  step: number;
  data: {
    [k: string]: any;
  } | null;
  is_exact: boolean;
}
export interface Unmet {
  setting: string;
  required: any;
  found: any;
}
export interface StepRecord {
  activations: (number | null)[][];
  outputs: (number | null)[][];
  deltas: (number | null)[][];
  weights_before: number[][];
  bias_before: number[];
  weights: number[][];
  bias: number[];
  velocity_before?: number[][];
  velocity?: number[][];
  summary?: Summary;
  step: number;
  epoch: number;
  rows: number[];
  batch_rows: number;
  features: (number | null)[][];
  targets: (number | null)[][];
  slopes: (number | null)[][] | null;
  learning_rate: number;
  batch_loss_before: number | null;
  batch_loss: number | null;
  updated: boolean;
  hidden: HiddenRecord[];
  turn: (number | null)[];
  status: "running" | "converged" | "epoch_limit" | "diverged";
  state?: StateReport;
  misclassified_rows?: number[];
  confusion?: number[][] | null;
}
export interface HiddenRecord {
  activations: (number | null)[][];
  outputs: (number | null)[][];
  deltas: (number | null)[][];
  weights_before: number[][];
  bias_before: number[];
  weights: number[][];
  bias: number[];
  velocity_before?: number[][];
  velocity?: number[][];
  summary?: Summary;
  slopes: (number | null)[][];
}
export interface StateReport {
  loss: number | null;
  objective: number | null;
  misclassified: number | null;
  accuracy: number | null;
  weights: number[][];
  bias: number[];
  hyperplanes: (Hyperplane | null)[];
  discriminants: Discriminant[];
  summary?: Summary;
  hidden: LayerReport[];
  step: number;
  epoch: number;
  updates: number;
  weighted_updates: number[] | null;
  status: "running" | "converged" | "epoch_limit" | "diverged";
  reason: string;
  diagnosis: Diagnosis;
  test: Figures | null;
  best: PocketReport | null;
  average: AverageReport | null;
  learning_rate: number;
}
export interface Diagnosis {
  code: string;
  field: string | null;
  change: {
    [k: string]: any;
  } | null;
  values: {
    [k: string]: any;
  };
  headline: string;
  template: string;
  label: string;
}
export interface PocketReport {
  loss: number | null;
  objective: number | null;
  misclassified: number | null;
  accuracy: number | null;
  weights: number[][];
  bias: number[];
  hyperplanes: (Hyperplane | null)[];
  discriminants: Discriminant[];
  summary?: Summary;
  hidden: LayerReport[];
  step: number;
}
export interface WorkingLine {
  name: string;
  parts: string[];
  text: string;
}
export interface UnitWeights {
  weights: (number | null)[];
  bias: number | null;
}
export interface ClassCount {
  label: number | string;
  count: number;
}
export interface CodedMessage {
  message: string;
  template: string;
  code: string;
  values: {
    [k: string]: any;
  };
}
export interface ColumnCodingInput {
  column: string;
  first_input: number;
  words: string[];
  unit: string;
}
export interface ColumnCodingOutput {
  column: string;
  first_input: number;
  words: string[];
  unit: string;
}
export interface ColumnEntry {
  number: number;
  name: string;
  kind: "number" | "text" | "date" | "id" | "split" | "constant" | "sparse" | "empty";
  left_out: string | null;
}
export interface Content {
  name: string;
  task: "classification" | "regression";
  rows: number;
  input_names: string[];
  target_name: string;
  classes: (number | string)[];
  notes: string[];
  coding?: ColumnCodingOutput[];
  inputs: number[][];
  targets: (number | string)[];
  row_numbers: number[] | null;
}
export interface CreatedDataset {
  name: string;
  task: "classification" | "regression";
  rows: number;
  input_names: string[];
  target_name: string;
  classes: (number | string)[];
  notes: string[];
  coding?: ColumnCodingOutput[];
  id: string;
  delete_key: string;
}
export interface CreatedShare {
  id: string;
  url: string;
  delete_key: string;
}
export interface Curve {
  start: number;
  end: number;
  values: number[];
  slopes: number[];
}
export interface Decay {
  every: number;
  factor: number;
}
export interface Evaluation {
  loss: number | null;
  objective: number | null;
  misclassified: number | null;
  accuracy: number | null;
  weights: number[][];
  bias: number[];
  hyperplanes: (Hyperplane | null)[];
  discriminants: Discriminant[];
  summary?: Summary;
  hidden: LayerReport[];
  misclassified_rows: number[];
  patterns?: PatternsReport;
}
export interface PatternsReport {
  row_numbers: number[];
  test: boolean[];
  features: (number | null)[][];
  targets: (number | null)[][];
  activations: (number | null)[][];
  outputs: (number | null)[][];
  slopes: (number | null)[][] | null;
  hidden: HiddenOutputs[];
}
export interface HiddenOutputs {
  activations: (number | null)[][];
  outputs: (number | null)[][];
}
export interface EvaluationRequest {
  weights: number[][];
  bias: number[];
  hidden?: Layer[] | null;
  max_rows?: number | null;
  step?: number | null;
}
export interface Layer {
  weights: number[][];
  bias: number[];
}
export interface ExerciseKind {
  id: string;
  title: string;
  summary: string;
  options: {
    [k: string]: any;
  };
}
export interface ExerciseOfRun {
  kind?: string | null;
  step?: number | null;
  from_here?: boolean;
  seed?: number | null;
  options?: {
    [k: string]: any;
  };
}
export interface ExerciseRequest {
  exercise: ExerciseChoice;
}
export interface ExerciseRun {
  scenario: ExerciseScenario;
  steps: number;
}
export interface ExerciseScenario {
  data: {
    [k: string]: any;
  };
  settings: {
    [k: string]: any;
  };
  view: {
    [k: string]: any;
  };
}
export interface Extension {
  max_epochs: number;
}
export interface Fault {
  slip: string | null;
  feedback: string;
}
export interface Formulas {
  key: string;
  given: {
    [k: string]: number;
  };
  holes: HoleEntry[];
  lines: LineEntry[];
  layouts: {
    [k: string]: number[];
  }[][];
  books: {
    [k: string]: number;
  };
}
export interface HoleEntry {
  source?: any;
  digits?: any;
  listed?: number;
  is_class?: boolean;
  keeps_digits?: boolean;
}
export interface LineEntry {
  name?: string;
  parts?: string[];
  text?: string;
  kind?: string;
  when?: [number, boolean, ...any[]][];
  light?: string;
  lights?: any[];
}
export interface Frame {
  state: StateReport;
  misclassified_rows: number[];
  confusion: number[][] | null;
}
export interface Frames {
  frames: Frame[];
  complete: boolean;
}
export interface Generation {
  preset: string;
  rows?: number | null;
  noise?: number | null;
  seed?: number;
  input_columns?: (number | string)[] | null;
  classes?: (number | string)[] | null;
  positive?: number | string | null;
  draft?: boolean;
}
export interface Guesses {
  separator: "tab" | "semicolon" | "comma" | "pipe" | "space" | null;
  decimal: "point" | "comma";
  header: boolean;
  skip_rows: number;
  encoding: string | null;
  sheet: string | null;
  sheets: string[];
  target_column: number | null;
  input_columns: number[];
  task: "classification" | "regression" | null;
}
export interface HTTPValidationError {
  detail?: ValidationError[];
}
export interface ValidationError {
  loc: (string | number)[];
  msg: string;
  type: string;
  input?: any;
  ctx?: {
    [k: string]: never;
  };
}
export interface History {
  epoch: number[];
  step: number[];
  updates: number[];
  loss: (number | null)[];
  objective: (number | null)[];
  misclassified: (number | null)[];
  test_loss: (number | null)[];
  test_accuracy: (number | null)[];
  learning_rate: number[];
  weight_norm: (number | null)[][];
  turn: (number | null)[][];
  complete: boolean;
}
export interface HomeworkForm {
  exercises?: string | null;
  roster?: string;
  variants?: number | null;
  id_column?: string | null;
  title?: string | null;
  homework?: string;
}
export interface Hyperplanes {
  hyperplanes: (Hyperplane | null)[];
  summary?: Summary;
  step: number;
  hidden?: LayerHyperplanes[];
}
export interface LayerHyperplanes {
  hyperplanes: (Hyperplane | null)[];
  summary?: Summary;
}
export interface ImportedFile {
  format: "perceptron-playground";
  format_version: number;
  engine_version: number;
  settings: RunSettings;
  step: number;
  weights: number[][];
  bias: number[];
  hidden?: Layer[];
  progress: Progress;
  dataset: SavedDataset;
  test_dataset?: SavedDataset | null;
  view?: {
    [k: string]: any;
  } | null;
}
export interface RunSettings {
  learning_rate?: number | null;
  features?: string[] | null;
  standardize?: boolean;
  standardize_target?: boolean | null;
  test_fraction?: number;
  test_dataset_id?: string | null;
  hidden?: number[] | null;
  hidden_activation?:
    "tanh" | "sigmoid" | "relu" | "linear" | "step" | ("tanh" | "sigmoid" | "relu" | "linear" | "step")[] | null;
  init?: "zeros" | "random" | "glorot" | "matched";
  initial_weights?: number[][] | null;
  initial_bias?: number[] | null;
  initial_hidden?: (Layer | null)[] | null;
  seed?: number;
  model?: "perceptron" | "sigmoid" | "tanh" | "linear" | "softmax" | null;
  tie?: "half" | "mistake" | "positive" | "negative" | "first" | null;
  multiclass?: "one_vs_rest" | "argmax" | null;
  loss?: "squared" | "sum_of_squares" | "cross_entropy" | "hinge" | null;
  target_values?: number[] | null;
  unit_per_class?: boolean | null;
  bias_update?: "learned" | "fixed" | "radius";
  pocket?: boolean | null;
  average?: boolean | null;
  l1?: number | null;
  l2?: number | null;
  optimizer?: "sgd" | "adam" | null;
  momentum?: number | null;
  order?: "cyclic" | "shuffled" | "random" | number[] | number[][];
  batch_size?: number | "all";
  reduction?: "mean" | "sum";
  stop?: "no_update" | "all_correct" | "weight_change" | "gradient" | "loss" | "never" | null;
  tolerance?: number | null;
  max_epochs?: number;
  decay?: Decay | null;
}
export interface Progress {
  status: "running" | "converged" | "epoch_limit" | "diverged";
  updates: number;
  updates_before_epoch: number;
  weighted_updates: number[];
  learning_rate: number;
  exact_weights: number[][];
  kept_weights?: number[][];
  pocket_mistakes?: number;
  pocket_step?: number;
  velocity?: number[][];
  weight_sum?: (number | null)[][];
  summed_steps?: number;
  [k: string]:
    | number[][]
    | "running"
    | "converged"
    | "epoch_limit"
    | "diverged"
    | number
    | number[]
    | (number | null)[][]
    | undefined;
}
export interface SavedDataset {
  name?: string;
  task?: "classification" | "regression";
  input_names?: string[] | null;
  target_name?: string;
  classes?: (number | string)[] | null;
  /**
   * @maxItems 100
   */
  notes?: string[];
  coding?: ColumnCodingInput[];
  targets: (number | string)[];
  inputs: number[][];
}
export interface ImportedRun {
  id: string;
  dataset_id: string;
  settings: RunSettings;
  shape: Shape;
  state: StateReport;
  engine_version: number;
  notes: string[];
  closest_recipe: string;
  delete_key: string;
}
export interface Shape {
  units: number;
  hidden: number[];
  cut: number;
  target_values: number[] | null;
  feature_names: string[];
  training_rows: number;
  test_rows: number;
  epoch_steps: number;
  csv_steps: number;
  constant_input: number | null;
  mean: number[] | null;
  deviation: number[] | null;
  target_mean: number | null;
  target_deviation: number | null;
}
export interface Inputs {
  inputs: number[][] | (number | string)[][];
  step?: number | null;
  using?: "current" | "best" | "average";
  hidden?: boolean;
}
export interface LayerResponse {
  activations: (number | null)[];
  outputs: (number | null)[];
}
export interface LayerWeights {
  weights: number[][];
  bias: number[];
  summary?: Summary;
}
export interface Line {
  name: string;
  parts: Math[];
  text: string;
}
export interface MarkRequest {
  exercise: ExerciseChoice;
  answers?: {
    [k: string]: number | string | null;
  };
  carried?: number;
  /**
   * @maxItems 500
   */
  explain?: string[];
}
export interface MarkedAnswers {
  score: number;
  blanks: {
    [k: string]: "right" | "carried" | "wrong" | "empty";
  };
  faults: {
    [k: string]: Fault;
  };
  explanations: {
    [k: string]: ShownExplanation;
  };
}
export interface ShownExplanation {
  mark: "right" | "carried" | "wrong" | "empty";
  feedback: string;
  lines: Line[];
  expected: string | null;
  html: string;
}
export interface MarkingForm {
  homework: string;
  hand_ins: string[];
  points?: number;
  carried?: number;
}
export interface ModelEntry {
  id: string;
  name: string;
  tasks: ("classification" | "regression")[];
  default_for: ("classification" | "regression")[];
  smooth: boolean;
  joint: boolean;
  settings: string[];
  losses: string[];
  stops: string[];
  hidden_activations: string[];
  defaults: {
    [k: string]: any;
  };
  targets: number[];
  range: number[] | null;
  has_slope: boolean;
  formula: string;
  slope_formula: string | null;
  curve: Curve;
}
export interface MovedRun {
  id: string;
  dataset_id: string;
  settings: RunSettings;
  shape: Shape;
  state: StateReport;
  engine_version: number;
  notes: string[];
  complete: boolean;
}
export interface NetworkFigure {
  type: "network";
  description: string;
  layers: Math[][];
}
export interface NewDataset {
  inputs: number[][];
  targets: (number | string)[];
  task?: "classification" | "regression";
  classes?: (number | string)[] | null;
  input_names?: string[] | null;
  target_name?: string | null;
  name?: string | null;
  /**
   * @maxItems 100
   */
  notes?: string[];
  coding?: ColumnCodingInput[];
  draft?: boolean;
}
export interface NewRun {
  learning_rate?: number | null;
  features?: string[] | null;
  standardize?: boolean;
  standardize_target?: boolean | null;
  test_fraction?: number;
  test_dataset_id?: string | null;
  hidden?: number[] | null;
  hidden_activation?:
    "tanh" | "sigmoid" | "relu" | "linear" | "step" | ("tanh" | "sigmoid" | "relu" | "linear" | "step")[] | null;
  init?: "zeros" | "random" | "glorot" | "matched";
  initial_weights?: number[][] | null;
  initial_bias?: number[] | null;
  initial_hidden?: (Layer | null)[] | null;
  seed?: number;
  model?: "perceptron" | "sigmoid" | "tanh" | "linear" | "softmax" | null;
  tie?: "half" | "mistake" | "positive" | "negative" | "first" | null;
  multiclass?: "one_vs_rest" | "argmax" | null;
  loss?: "squared" | "sum_of_squares" | "cross_entropy" | "hinge" | null;
  target_values?: number[] | null;
  unit_per_class?: boolean | null;
  bias_update?: "learned" | "fixed" | "radius";
  pocket?: boolean | null;
  average?: boolean | null;
  l1?: number | null;
  l2?: number | null;
  optimizer?: "sgd" | "adam" | null;
  momentum?: number | null;
  order?: "cyclic" | "shuffled" | "random" | number[] | number[][];
  batch_size?: number | "all";
  reduction?: "mean" | "sum";
  stop?: "no_update" | "all_correct" | "weight_change" | "gradient" | "loss" | "never" | null;
  tolerance?: number | null;
  max_epochs?: number;
  decay?: Decay | null;
  recipe?:
    | "perceptron"
    | "radius"
    | "batch"
    | "stochastic"
    | "online"
    | "classes"
    | "regression"
    | "pocket"
    | "adaline"
    | "tanh"
    | "cross_entropy"
    | "argmax"
    | "averaged"
    | "softmax"
    | "hinge"
    | "network"
    | "deep"
    | "network_regression"
    | null;
  adapt?: boolean;
  start_in_data_units?: boolean;
  dataset_id: string;
  draft?: boolean;
}
export interface NewShare {
  run_id: string;
  view?: {
    [k: string]: any;
  };
  step?: number | null;
}
export interface OpenedRun {
  frame: Frame;
  steps: StepRecord[];
  outlook: Outlook;
  test_rows: number[];
  separability: Separability | null;
  least_squares: WeightsReport | null;
  run: RunAtStart;
  delete_key: string | null;
}
export interface Outlook {
  step: number;
  epoch: number;
  updates: number;
  status: "running" | "converged" | "epoch_limit" | "diverged";
  complete: boolean;
}
export interface Separability {
  units: Verdict[];
}
export interface Verdict {
  code: string;
  values: {
    [k: string]: any;
  };
  explanation: string;
  summary: string;
  separable: boolean | null;
  joint: boolean;
  space: "features" | "hidden";
  margin: number | null;
  max_norm: number | null;
  update_bound: number | null;
  bound_code: string | null;
  bound_note: string | null;
  separator: Discriminant | null;
  separators: Discriminant[] | null;
  witness: WitnessRow[] | null;
  crossing: number[] | null;
}
export interface WitnessRow {
  row: number;
  coefficient: number;
  rival?: number;
}
export interface WeightsReport {
  loss: number | null;
  objective: number | null;
  misclassified: number | null;
  accuracy: number | null;
  weights: number[][];
  bias: number[];
  hyperplanes: (Hyperplane | null)[];
  discriminants: Discriminant[];
  summary?: Summary;
  hidden: LayerReport[];
}
export interface RunAtStart {
  id: string | null;
  dataset_id: string | null;
  settings: RunSettings;
  shape: Shape;
  state: StateReport;
  engine_version: number;
  notes: string[];
  adapted: string[];
  closest_recipe: string;
  formulas: Formulas;
}
export interface OpeningRequest {
  recipe?:
    | "perceptron"
    | "radius"
    | "batch"
    | "stochastic"
    | "online"
    | "classes"
    | "regression"
    | "pocket"
    | "adaline"
    | "tanh"
    | "cross_entropy"
    | "argmax"
    | "averaged"
    | "softmax"
    | "hinge"
    | "network"
    | "deep"
    | "network_regression"
    | null;
  adapt?: boolean;
  start_in_data_units?: boolean;
  dataset?: Points | null;
  dataset_id?: string | null;
  test_dataset?: Points | null;
  test_dataset_id?: string | null;
  settings?: RunSettings;
  max_rows?: number | null;
  start?: number;
  steps?: number;
  keep?: boolean;
  known_formulas?: string | null;
}
export interface Points {
  inputs: number[][];
  targets: (number | string)[];
  task?: "classification" | "regression";
  classes?: (number | string)[] | null;
  input_names?: string[] | null;
  target_name?: string | null;
  name?: string | null;
  /**
   * @maxItems 100
   */
  notes?: string[];
  coding?: ColumnCodingInput[];
}
export interface OwnExercise {
  exercise: {
    [k: string]: any;
  };
  left_out: string[];
}
export interface Passage {
  title: (string | Math)[];
  lines: Line[];
}
export interface Path {
  step: number[];
  weights: number[][];
  bias: number[];
  complete: boolean;
}
export interface PlaneFigure {
  type: "plane";
  description: string;
  across: number[];
  up: number[];
  axes: Math[];
  classes: string[];
  points: Point[];
  segments: Segment[];
}
export interface Point {
  at: number[];
  label: string;
  positive: boolean | null;
}
export interface Segment {
  ends: number[][];
  label: string;
  dashed: boolean;
}
export interface PosedExercise {
  exercise: {
    [k: string]: any;
  };
  question: Question;
  blanks: string[];
  html: QuestionHtml;
}
export interface Question {
  title: string;
  statement: (string | Math)[][];
  rule: Line[];
  figure: PlaneFigure | NetworkFigure | null;
  tables: Table[];
  instruction: (string | Math)[];
}
export interface Table {
  caption: (string | Math)[];
  head: (string | Math)[][];
  rows: Cell[][];
}
export interface QuestionHtml {
  given: string;
  answers: string;
}
export interface PresetEntry {
  id: string;
  name: string;
  group: string;
  description: string;
  task: "classification" | "regression";
  rows: number | null;
  noise: number | null;
  credit: string | null;
  size: number;
  inputs: number;
}
export interface Preview {
  name: string;
  format: "text" | "workbook" | "libsvm" | "arff";
  guesses: Guesses;
  other_targets: number[];
  columns: ColumnEntry[];
  first_rows: string[][];
  rows: number;
  rows_used: number | null;
  input_names: string[];
  all_classes: ClassCount[];
  classes: (number | string)[];
  notes: string[];
  coded_notes: CodedMessage[];
  problem: TableProblem | null;
}
export interface TableProblem {
  message: string;
  template: string;
  code: string;
  values: {
    [k: string]: any;
  };
  field: string;
}
export interface ProgramCheck {
  weights?: number[][] | null;
  text?: string | null;
  layout?: "bias_last" | "bias_first" | "threshold_last" | "threshold_first";
  after?: "update" | "step" | "epoch";
  includes_start?: boolean;
  unit?: number;
  tolerance?: number | null;
  dataset?: Points | null;
  dataset_id?: string | null;
  data?: string | null;
  requirements?: RunSettings;
}
export interface Recipe {
  id: string;
  name: string;
  group: string;
  description: string;
  task: "classification" | "regression";
  preset: string;
  settings: {
    [k: string]: any;
  };
}
export interface Refusal {
  detail: string;
  code: string;
  values: {
    [k: string]: any;
  };
}
export interface Responses {
  predictions: (number | string | null)[];
  activations: (number | null)[][];
  outputs: (number | null)[][];
  hidden?: HiddenOutputs[];
}
export interface RunResource {
  id: string;
  dataset_id: string;
  settings: RunSettings;
  shape: Shape;
  state: StateReport;
  engine_version: number;
  notes: string[];
}
export interface Seeking {
  step: number;
}
export interface ShareContent {
  id: string;
  dataset: Content;
  test_dataset?: Content;
  settings: RunSettings;
  step: number;
  state: StateReport;
  view: {
    [k: string]: any;
  };
  engine_version: number;
}
export interface Solution {
  tables: Table[];
  passages: Passage[];
  figure: PlaneFigure | NetworkFigure | null;
}
export interface SolvedExercise {
  key: {
    [k: string]: number;
  };
  solution: Solution;
  html: string;
}
export interface Spread {
  mean: number;
  sd: number | null;
  min: number;
  max: number;
}
export interface StartedRun {
  id: string;
  dataset_id: string;
  settings: RunSettings;
  shape: Shape;
  state: StateReport;
  engine_version: number;
  notes: string[];
  adapted: string[];
}
export interface SteppedRun {
  id: string;
  dataset_id: string;
  settings: RunSettings;
  shape: Shape;
  state: StateReport;
  engine_version: number;
  notes: string[];
  complete: boolean;
  steps: StepRecord[];
}
export interface Stepping {
  count?: number;
  unit?: "step" | "update" | "epoch";
}
export interface Steps {
  steps: StepRecord[];
  complete: boolean;
}
export interface StoredDataset {
  name: string;
  task: "classification" | "regression";
  rows: number;
  input_names: string[];
  target_name: string;
  classes: (number | string)[];
  notes: string[];
  coding?: ColumnCodingOutput[];
  inputs: number[][];
  targets: (number | string)[];
  row_numbers: number[] | null;
  id: string;
}
export interface Surface {
  step: number;
  across: number[];
  up: number[];
  objective: (number | null)[][];
  weights: number[];
  bias: number;
  rows: number;
}
export interface SurfaceRequest {
  across: Sweep;
  up: Sweep;
  size?: number;
  unit?: number;
  step?: number | null;
}
export interface Sweep {
  weight: number | "bias";
  first: number;
  last: number;
}
export interface TableForm {
  file: string;
  labels?: string;
  target_column?: string | null;
  input_columns?: string[];
  task?: "classification" | "regression" | null;
  classes?: string[];
  positive?: string | null;
  name?: string | null;
  separator?: "tab" | "semicolon" | "comma" | "pipe" | "space" | null;
  decimal?: "point" | "comma" | null;
  header?: boolean | null;
  skip_rows?: number | null;
  encoding?: string | null;
  sheet?: string | null;
  training_dataset_id?: string | null;
  training_dataset?: string | null;
  draft?: boolean;
}
export interface Training {
  [k: string]: never;
}
export interface TrialInput {
  cell: number;
  seed: number;
  status: "running" | "converged" | "epoch_limit" | "diverged";
  step: number;
  epochs: number;
  updates: number;
  accuracy: number | null;
  loss: number | null;
  test_accuracy: number | null;
  test_loss: number | null;
}
export interface TrialOutput {
  cell: number;
  seed: number;
  status: "running" | "converged" | "epoch_limit" | "diverged";
  step: number;
  epochs: number;
  updates: number;
  accuracy: number | null;
  loss: number | null;
  test_accuracy: number | null;
  test_loss: number | null;
}
export interface TrialCell {
  values: {
    [k: string]: any;
  };
  changes: {
    [k: string]: any;
  };
  trials: number;
  converged: number;
  diverged: number;
  epochs: Spread | null;
  updates: Spread | null;
  accuracy: Spread | null;
  loss: Spread | null;
  test_accuracy: Spread | null;
  test_loss: Spread | null;
}
export interface TrialsFile {
  vary?: {
    [k: string]: any;
  };
  seeds?: number | number[];
  random_starts?: boolean;
  trials?: TrialInput[];
  table?: "cells" | "trials";
}
export interface TrialsNote {
  message: string;
  template: string;
}
export interface TrialsReport {
  complete: boolean;
  total: number;
  cells: TrialCell[];
  trials: TrialOutput[];
  notes: TrialsNote[];
  unfinished: string | null;
  epoch: number | null;
}
export interface TrialsRequest {
  vary?: {
    [k: string]: any;
  };
  seeds?: number | number[];
  random_starts?: boolean;
  trials?: TrialInput[];
  unfinished?: string | null;
  seconds?: number | null;
}
export interface TriedInput {
  convention?: "threshold" | "minus_b" | "plus_b" | "plus_b_signed";
  leading_one?: boolean;
  letters?:
    | string
    | {
        [k: string]: string;
      }
    | null;
  decimals?: number | null;
  step?: number | null;
  pattern: (number | string)[];
}
export interface VisitorRun {
  id: string;
  dataset_id: string;
  settings: RunSettings;
  shape: Shape;
  state: StateReport;
  engine_version: number;
  notes: string[];
  closest_recipe: string;
  view: {
    [k: string]: any;
  };
}
export interface Weights {
  weights: number[][];
  bias: number[];
  summary?: Summary;
  step: number;
  hidden?: LayerWeights[];
}
export interface WorkedInput {
  step: number;
  text: string;
  latex: string;
  html: string;
  prediction: number | string | null;
  layers: LayerResponse[];
  lines: WrittenLine[];
}
export interface WrittenLine {
  name: string;
  parts: string[];
  text: string;
}
export interface WorkedStep {
  step: number;
  text: string;
  latex: string;
  html: string;
}
