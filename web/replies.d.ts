// Written by `python -m web.tools.replies` from id3py/workbench. Do not edit it.
// biome-ignore-all format: it is compared with what the program writes

export interface Sheets {
  names: Array<string>;
  chosen: string | null;
}
export interface ColumnRole {
  name: string;
  role: string;
}
export interface Notice {
  text: string;
  flip: [string, string] | null;
}
export interface TableReply {
  columns: Array<ColumnRole>;
  target: string;
  nextTarget: string | null;
  rows: number;
  size: string;
  form: string;
  separator: string | null;
  header: boolean;
  notices: Array<Notice>;
}
export interface FormField {
  name: string;
  values: Array<string>;
  listed: boolean;
  start: string;
}
export interface TreeReply {
  nodes: Array<[number, string, string, number, number, Array<number>] | [number, string, string, number, number, Array<number>, string, Array<string>]>;
  columns: Array<string>;
  classes: Array<string>;
  dict: string;
  size: string;
  predicts: string;
  form: Array<FormField>;
  inputs: Array<string>;
  pruned: boolean;
  notices: Array<string>;
  waiting: string;
}
export interface FirstScreen {
  rules: Record<string, string | number | boolean | null>;
  sheets: Sheets;
  isGiven: boolean;
  prunesOnRows: boolean;
  table?: TableReply;
  tree?: TreeReply;
  problem?: string;
  inValidation?: boolean;
}
export interface GridRow {
  number: number;
  cells: Array<string>;
  gaps: Array<number>;
  label: number;
  weight: string;
}
export interface GridReply {
  start: number;
  first: number;
  total: number;
  rows: Array<GridRow>;
  lit: number;
}
export interface FileText {
  text: string;
  encoding: string | null;
}
export interface Recorded {
  reading?: Record<string, string | number | boolean | null>;
  roles?: Array<[string, string]>;
  spellings?: Array<[string, string]>;
}
export interface Mended {
  data: string;
  isPlain: boolean;
  reading: Record<string, string | number | boolean | null>;
  recorded: Recorded;
}
export interface Axis {
  name: string;
  low: number;
  high: number;
  ticks: [number, number];
  places: number;
}
export interface Region {
  id: number;
  box: Array<number>;
  divide: [number, number, number, number] | null;
}
export interface Regions {
  axes: Array<Axis>;
  points: Array<[number, number, number]>;
  held: Array<[number, number, number]>;
  regions: Array<Region>;
  note: string;
  isWhole: boolean;
}
export interface Pile {
  name: string;
  counts: string;
  figure: string;
  level: number;
  words: string;
}
export interface StageRows {
  names: Array<string>;
  lines: Array<[number, string, number, Array<string>]>;
}
export interface Sorting {
  name: string;
  title: string;
  piles: Array<Pile>;
  places: Array<number>;
  after: string;
  figure: string;
  length: number;
  best: boolean;
  sum: string;
}
export interface Stage {
  path: Array<[string, string]>;
  rule: string;
  dots: Array<[number, number, number]>;
  perDot: string;
  heap: Pile;
  rows: StageRows | null;
  sortings: Array<Sorting>;
  chosen: string | null;
  outcome: Array<string>;
  impurity: string;
  measure: string;
}
export interface Plot {
  x: string;
  y: string;
  points: Array<[number, number]>;
  marked: [number, number];
  note: string;
}
export interface Bar {
  name: string;
  title: string;
  value: string;
  length: number;
  best: boolean;
  chosen: boolean;
  barred: boolean;
  html: string | null;
  plot: Plot | null;
  span: [number, number] | null;
  threshold: number | null;
}
export interface WorkingReply {
  path: Array<[string, string]>;
  rule: string;
  classCounts: string;
  impurity: string;
  aboutImpurity: string;
  outcome: Array<string>;
  growing: Array<string>;
  measure: string;
  aboutMeasure: string;
  bars: Array<Bar>;
  remarks: Array<string>;
  forced: boolean;
  canForce: boolean;
}
export interface Recursing {
  line: number;
  newest: number;
  undecided: boolean;
  columns: Array<string>;
  remaining: string;
  returned: string | null;
  soFar: string;
}
export interface BeforePruning {
  question: string;
  pruned: Array<number>;
}
export interface StepReply {
  path: Array<[string, string]>;
  index: number;
  total: number;
  sentence: string;
  recursion?: Recursing;
  pruned?: Array<number>;
  before?: BeforePruning;
  lit?: Array<Array<[string, string]>>;
}
export interface EntropyReply {
  html: string;
  plot: Plot | null;
}
export interface Answer {
  label: string;
  color: number;
  route: string;
  notes: Array<string>;
  shares: string;
  paths: Array<Array<[string, string]>>;
}
export interface RowAnswer {
  at: number;
  number: number;
  cells: Array<[string, string]>;
  answer: Answer | null;
  problem: string | null;
}
export interface Classified {
  start: number;
  total: number;
  answers: Array<RowAnswer>;
  summary: string;
  hasDoubts: boolean;
  notices: Array<string>;
}
export interface ScoreReply {
  headline: string;
  tally: string;
  notices: Array<string>;
  isTest: boolean;
  figures: Array<string>;
  classes: Array<string>;
  matrix: Array<Array<number>>;
  perClass: string;
}
export interface CellRows {
  start: number;
  total: number;
  text: string;
}
export interface DepthPoint {
  depth: number;
  training: number;
  test: number;
  text: string;
}
export interface Depths {
  points: Array<DepthPoint>;
  test: string | null;
}
export interface Marked {
  correct: boolean;
  sentences: Array<string>;
  html: string;
}
export interface FlatTree {
  nodes: Array<[number, string, string, number, number, Array<number>] | [number, string, string, number, number, Array<number>, string, Array<string>]>;
  columns: Array<string>;
  classes: Array<string>;
}
export interface Question {
  id: string;
  label: string;
  note: string;
  typed: string;
  mark: string;
  value: string;
  slip: string;
}
export interface Asked {
  whole: Question;
  parts: Array<Question>;
}
export interface OpenNode {
  path: Array<[string, string]>;
  rule: string;
  rows: Array<string>;
  questions: Array<Asked>;
  columns: Array<string>;
  classes: Array<string>;
  slips: Array<string>;
  mistake: Array<string>;
  help: number;
  hint: string;
  html: string;
}
export interface PracticeReply {
  done: number;
  tree: FlatTree;
  node: OpenNode | null;
  summary?: Array<string>;
  faultless?: boolean;
}
export interface TaskReply {
  task: Record<string, unknown>;
  sample: string;
}
export interface HomeworkReply {
  rows: string;
  rules: string;
  csv: string;
  roles: Array<[string, string]>;
  practice: PracticeReply | null;
  chosen: string;
  mark: string;
  summary: Array<string>;
}
export interface HandInReply {
  code: string;
  problem: string;
  wishes: Record<string, unknown>;
}
export interface SameStudent {
  student: string;
  matches: Array<boolean>;
}
export interface SavedWork {
  student: string;
  name: string;
  lang: string;
  steps: Array<[number, string, string, string]>;
  answer: string;
  functions: Array<[string, string]>;
}
export interface ProgramToRun {
  code: string;
  wishes: Record<string, unknown>;
}
export interface MarksReply {
  title: string;
  kind: string;
  header: Array<string>;
  rows: Array<Array<string>>;
  rivals: Array<string>;
  slips: Array<[string, number]>;
  problems: Array<string>;
  notes: Array<string>;
  missing: Array<string>;
  waiting: Array<ProgramToRun>;
  csv: string;
}
export interface PictureReply {
  svg: string;
  width: number;
  height: number;
}
export interface AsRead {
  reading: Record<string, string | number | boolean | null>;
  roles: Array<[string, string]>;
  spellings: Array<[string, string]>;
  recorded: Recorded;
  sheets: Array<[string, string]>;
  options: Record<string, string | number | boolean | null>;
  ranges: Array<[string, string]>;
  force: Array<[Array<[string, string]>, string | [string, number]]>;
  data?: string;
  rows?: string;
  validation?: string;
  testRows?: string;
}
export interface CodeTable {
  names: Array<string>;
  rows: Array<Array<string>>;
}
export interface CodeFinding {
  opening: string;
  html: string;
  causes: Array<string>;
  line: number;
  working: string;
}
export interface CodeJob {
  role: string;
  name: string;
  status: string;
  said: string;
  reason: string;
  error: CodeFinding | null;
}
export interface CodeReport {
  verdict: string;
  headline: string;
  first: CodeFinding | null;
  details: Array<string>;
  offersTables: boolean;
  jobs: Array<CodeJob>;
  weaknesses: Array<CodeFinding>;
  notes: Array<[number, string]>;
  defined: Array<string>;
}
export interface CodeCall {
  depth: number;
  text: string;
  answer: string;
  rows: string;
  departs: boolean;
}
export interface CodeRun {
  verdict: string;
  headline: string;
  notes: Array<[number, string]>;
  printed: string;
  dict: string;
  tree: FlatTree | null;
  calls: Array<CodeCall>;
  leftOut: string;
  departure: CodeFinding | null;
}
export interface CodeTestTable {
  name: string;
  csv: string;
  status: string;
  said: string;
  html: string;
}
export interface CodeTestTrees {
  verdict: string;
  headline: string;
  tables: Array<CodeTestTable>;
}
export interface CodeMark {
  isFull: boolean;
  said: string;
}
export interface Replies {
  tree: FirstScreen;
  grid: GridReply;
  text: FileText;
  sheets: Sheets;
  mended: Mended;
  regions: Regions | null;
  stage: Stage;
  working: WorkingReply;
  count: string;
  step: StepReply;
  solution: string;
  entropy: EntropyReply | null;
  classify: Classified;
  form: Answer;
  score: ScoreReply;
  cell: CellRows | null;
  depths: Depths;
  check: Marked;
  practice: PracticeReply;
  exercise: string;
  task: TaskReply;
  homework: HomeworkReply;
  hand_in: HandInReply;
  same_student: SameStudent;
  saved_work: SavedWork;
  codes: Array<[string, string, string]>;
  marks: MarksReply;
  marks_workbook: string;
  export: string;
  picture: PictureReply;
  share: AsRead;
  code_text: string;
  code_table: CodeTable;
  code_report: CodeReport;
  code_run: CodeRun;
  code_test_trees: CodeTestTrees;
  code_mark: CodeMark;
}
