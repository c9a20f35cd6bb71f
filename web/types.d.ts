// The page's own shapes. Those of Python's replies are written from its annotations.

export type * from "./replies";

export type Path = [string, string][];
export type Pairs = [string, string][];
export type Source = string | { name: string; blob: Blob };
export type SourceField = "data" | "rows" | "validation" | "testRows";
export type Setting = string | number | boolean | null;

export type Step = [at: number, kind: string, name: string, typed: string];

/** All that a student has done by hand, and what stands in the boxes of the node `at`. */
export interface Progress {
  steps: Step[];
  at: number;
  typed: Pairs;
  opened: string | null;
}

/** The parts that the page reads. docs/formats.md has the rest. */
export interface Task {
  title: string;
  instructions: string;
  kind: string;
  size: number[] | null;
}

/** A link holds the task alone. */
export interface Homework {
  task: Task;
  student?: string;
  name?: string;
  lang?: string;
  started?: boolean;
  changedAt?: number;
  progress?: Progress;
  /** A pasted tree, or her program. */
  answer?: string;
  /** Her match of the functions, if the answer is a program. */
  functions?: Lesson["functions"];
  testTrees?: Pairs;
}

export interface Lesson {
  data: Source;
  rows: Source;
  validation: Source;
  testRows: Source;
  example: string;
  reading: Record<string, Setting>;
  roles: Pairs;
  spellings: Pairs;
  recorded: import("./replies").Recorded;
  sheets: Pairs;
  book: string;
  options: Record<string, Setting>;
  ownRules: boolean;
  ranges: Pairs;
  force: [Path, string | [string, number]][];
  form: Pairs;
  test: { method: string; folds: number; share: number; seed: number };
  answer: string;
  labels: string;
  exercise: {
    seed: number;
    rows: number;
    columns: number;
    depth: number;
    ties: boolean;
    traps: boolean;
  };
  practice: Progress | null;
  homework: Homework | null;
  setting: { title: string; instructions: string; kind: string; table: string };
  marking: { link: string; pasted: string };
  lang: string;
  digits: number;
  selected: Path;
  opened: string[] | null;
  step: { mode: string; index: number } | null;
  lit: number | "form" | null;
  unfold: string;
  folds: [Path, boolean][];
  format: string;
  place: string;
  slide: { mode: string; index: number; column: string | null; answered: boolean; worked: boolean };
  learnt: number;
  code: string;
  functions: Pairs;
  /** The pasted tree for each test table, by its name. */
  testTrees: Pairs;
  codeTab: string;
  codeStep: number;
  tool: string;
  disclosed: string[];
  panels: string[];
  embed: boolean;
}

export interface Runtime {
  base: string;
  stdlib: string;
  lock: object;
  wheels: Record<string, string[]>;
  sizes: Record<string, number>;
}

/** What the build writes into index.html. */
export interface Start {
  words: Record<string, Record<string, string>>;
  groups: Record<string, string[]>;
  first: Record<string, Partial<Lesson>>;
  packs: Record<string, string>;
  replies: Record<string, [op: string, args: object, value: unknown][]>;
  choices: Record<string, string[]>;
  bookSets: Record<string, string[]>;
  maxBytes: number;
  maxTreeBytes: number;
  runtime: Runtime;
  worker: string;
  notices: string;
}
