// The page's own shapes. Those of Python's replies are written from its annotations.

export type * from "./replies";

export type Path = [string, string][];
export type Pairs = [string, string][];
export type Source = string | { name: string; blob: Blob };
export type SourceField = "data" | "rows" | "validation" | "testRows";
export type Setting = string | number | boolean | null;

export interface Lesson {
  data: Source;
  rows: Source;
  validation: Source;
  testRows: Source;
  example: string;
  reading: Record<string, Setting>;
  roles: Pairs;
  spellings: Pairs;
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
  exercise: { seed: number; rows: number; columns: number; depth: number; ties: boolean };
  practice: { choices: Pairs; at: number; typed: Pairs; help: number } | null;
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
