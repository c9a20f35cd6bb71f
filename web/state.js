// The lesson: everything that the user set, and the only state that is saved or shared.

import { flag, listOf, maybe, number, oneOf, pair, shape, text } from "./shapes.js";
import { start } from "./start.js";

/** @import { Lesson } from "./types" */
/** @import { Check } from "./shapes.js" */

/** @type {Check} */
const source = (value) => text(value) || (text(value?.name) && value.blob instanceof Blob);
const pairs = listOf(pair(text, text));
const word = maybe(text);
/** @type {Check} a column, or a numeric column and a threshold */
const forced = (value) => text(value) || pair(text, number)(value);

export const SOURCES = /** @type {const} */ (["data", "rows", "validation", "testRows"]);
export const PANELS = ["data", "tree", "classify", "tools"];
export const PLACES = ["explore", "learn", "code", "practise", "present"];
export const CODE_TABS = ["report", "steps", "run", "tables"];
/** @type {Record<string, string[]>} those of each place that has any */
export const TOOLS = {
  explore: ["working", "options", "test", "export", "solution"],
  practise: ["practice", "check", "set", "mark", "options"],
};
export const KINDS = ["hand", "tree", "program"];
export const TABLES = ["short", "long", "own"];
export const FORMATS = ["rules", "dict", "json", "python", "mermaid", "dot", "snippet"];

const readingWords = { target: word, separator: word, decimal: word, encoding: word, sheet: word };
const reading = shape({ ...readingWords, header: maybe(flag) }, true);
const spellings = listOf(pair(text, oneOf("merge", "apart")));
/** How the present text was read. It is kept apart from the person's choices, which outlive it. */
const recorded = shape({ reading, roles: pairs, spellings }, true);
const options = {
  ...{ criterion: text, majority_tie: text, empty_branches: flag, missing: text, prune: word },
  ...{ max_depth: maybe(number), min_rows: number, min_gain: number, seed: number },
  ...{ validation_share: number, confidence: number, min_share: number },
};

/** @typedef {(lesson: Lesson, hasTable: boolean) => boolean} InView */
/** @type {InView} */
const always = () => true;
/** @type {InView} */
const never = () => false;
/** @type {InView} */
const inClassify = (of) => of.place === "explore" && of.panels.includes("classify") && !of.practice;
/** @type {InView} */
const inCode = (of) => of.place === "code";
/** @type {InView} */
const inTestTables = (of) => of.place === "code" && of.codeTab === "tables";
/** @type {(tool: string) => InView} */
const inTool = (tool) => (of) =>
  !!TOOLS[of.place] &&
  of.panels.includes("tools") &&
  of.tool === tool &&
  (!of.practice || tool === "practice");
/** @type {InView} */
const inTest = (of, hasTable) =>
  inTool("test")(of, hasTable) && (of.test.method === "table" || !hasTable);
/** @type {InView} */
const byHand = (of, hasTable) =>
  inTool("working")(of, hasTable) && of.disclosed.includes("by-hand");

/** @type {Check} the node's number, the kind of step, a name, and what was typed */
const practiceStep = (value) =>
  Array.isArray(value) && value.length === 4 && number(value[0]) && value.slice(1).every(text);
const progress = shape({ steps: listOf(practiceStep), at: number, typed: pairs, opened: word });
/** @type {Check} Python checks the rest, which has a version of its own */
const task = (value) =>
  text(value?.title) && text(value.instructions) && KINDS.includes(value.kind);
const hers = {
  student: text,
  name: text,
  lang: text,
  started: flag,
  changedAt: number,
  progress,
  answer: text,
  functions: pairs,
  testTrees: pairs,
};
/** @type {Check} */
const homework = (value) => task(value?.task) && shape({ task, ...hers }, true)(value);
const setting = shape({
  title: text,
  instructions: text,
  kind: oneOf(...KINDS),
  table: oneOf(...TABLES),
});
const test = shape({ method: text, folds: number, share: number, seed: number });
const exercise = shape({
  seed: number,
  rows: number,
  columns: number,
  depth: number,
  ties: flag,
  traps: flag,
});
const mode = oneOf("grow", "prune", "classify");
const step = shape({ mode, index: number });
const slide = shape({ mode, index: number, column: word, answered: flag, worked: flag });

/**
 * All that is known about each field, in this order:
 * - its first value, and what a stored value must look like;
 * - its kind: "model" fields shape Python's replies, "typed" ones are other work of the user's, and
 *   "view" ones are only what is shown;
 * - how long it lives: with this "table", through other tables in this "lesson", or through other
 *   lessons in this "browser";
 * - when it is in view, and so is shared. Python then takes out the choices that do not apply.
 * @type {{[Name in keyof Lesson]: [Lesson[Name], Check, "model" | "typed" | "view", "table" | "lesson" | "browser", InView]}}
 */
// biome-ignore format: one line for each field
const FIELDS = {
  data:       ["", source, "model", "table", always],
  reading:    [{}, reading, "model", "table", always],
  roles:      [[], pairs, "model", "table", always],
  spellings:  [[], spellings, "model", "table", always],
  recorded:   [{}, recorded, "model", "table", always],
  book:       ["", text, "model", "table", always],
  options:    [{}, shape(options, true), "model", "table", always],
  ranges:     [[], pairs, "model", "table", always],
  force:      [[], listOf(pair(pairs, forced)), "model", "table", always],
  validation: ["", source, "model", "table", always],
  sheets:     [[], pairs, "model", "lesson", always],
  lang:       ["en", oneOf(...Object.keys(start.words)), "model", "browser", always],
  digits:     [3, oneOf(1, 2, 3, 4, 5, 6), "model", "browser", always],
  rows:       ["", source, "typed", "lesson", inClassify],
  testRows:   ["", source, "typed", "lesson", inTest],
  form:       [[], pairs, "typed", "table", inClassify],
  answer:     ["", text, "typed", "lesson", inTool("check")],
  labels:     ["yes, yes, no, no, no", text, "typed", "lesson", byHand],
  practice:   [null, maybe(progress), "typed", "table", always],
  code:       ["", text, "typed", "browser", inCode],
  functions:  [[], pairs, "typed", "browser", inCode],
  testTrees:  [[], pairs, "typed", "browser", inTestTables],
  homework:   [null, maybe(homework), "typed", "browser", never],
  setting:    [{ title: "", instructions: "", kind: "hand", table: "short" }, setting, "typed", "browser", never],
  marking:    [{ link: "", pasted: "" }, shape({ link: text, pasted: text }), "typed", "table", never],
  example:    ["", text, "view", "table", always],
  ownRules:   [false, flag, "view", "table", always],
  test:       [{ method: "folds", folds: 10, share: 0.3, seed: 1 }, test, "view", "lesson", always],
  exercise:   [{ seed: 1, rows: 12, columns: 4, depth: 2, ties: false, traps: false }, exercise, "view", "lesson", always],
  selected:   [[], pairs, "view", "table", always],
  opened:     [null, maybe(listOf(text)), "view", "table", always],
  step:       [null, maybe(step), "view", "table", always],
  lit:        [null, maybe((value) => value === "form" || number(value)), "view", "table", inClassify],
  unfold:     ["some", oneOf("some", "all", "none"), "view", "table", always],
  folds:      [[], listOf(pair(pairs, flag)), "view", "table", always],
  disclosed:  [[], listOf(text), "view", "lesson", always],
  panels:     [PANELS, listOf(oneOf(...PANELS)), "view", "table", always],
  slide:      [{ mode: "grow", index: 0, column: null, answered: false, worked: false }, slide, "view", "table", never],
  place:      ["explore", oneOf(...PLACES), "view", "browser", always],
  tool:       ["working", oneOf(...Object.values(TOOLS).flat()), "view", "browser", always],
  format:     ["rules", oneOf(...FORMATS), "view", "browser", always],
  codeTab:    ["report", oneOf(...CODE_TABS), "view", "browser", inCode],
  codeStep:   [0, number, "view", "browser", inCode],
  learnt:     [0, number, "view", "browser", never],
  embed:      [false, flag, "view", "browser", never],
};
const NAMES = /** @type {(keyof Lesson)[]} */ (Object.keys(FIELDS));

export const MODEL = NAMES.filter((name) => FIELDS[name][2] === "model");
/** The fields whose change makes a lesson the user's own work, and so worth keeping. */
export const WORK = NAMES.filter(
  (name) =>
    FIELDS[name][2] === "typed" || (FIELDS[name][2] === "model" && FIELDS[name][3] !== "browser"),
);

/** @type {(names: (keyof Lesson)[]) => Partial<Lesson>} */
const valuesOf = (names) => Object.fromEntries(names.map((name) => [name, lesson[name]]));
/** @param {"lesson" | "browser"} life */
export const fieldsThatLast = (life) => valuesOf(NAMES.filter((name) => FIELDS[name][3] === life));
/** @param {boolean} hasTable */
export const fieldsInView = (hasTable) =>
  valuesOf(NAMES.filter((name) => FIELDS[name][4](lesson, hasTable)));

export const BLANK = /** @type {Lesson} */ (
  /** @type {unknown} */ (Object.fromEntries(NAMES.map((name) => [name, FIELDS[name][0]])))
);

/** The open lesson. It is replaced and never changed, so `===` tells whether a field has changed. */
export let lesson = BLANK;
/** The lesson that is saved. It differs from `lesson` only in Present, which works on a copy. */
export let original = BLANK;

/** @type {(() => void)[]} */
const listeners = [];
const now = { due: false, drawing: false };

/** @param {() => void} listener called once after any run of changes */
export function onChange(listener) {
  listeners.push(listener);
}

/** Draw the page again. */
export function refresh() {
  if (now.due) return;
  now.due = true;
  queueMicrotask(() => {
    now.due = false;
    for (const listener of listeners) listener();
  });
}

/** @param {Partial<Lesson>} changes */
export function update(changes) {
  if (now.drawing) throw new Error("Drawing must not change the lesson.");
  if (lesson.place !== "present") {
    lesson = original = { ...lesson, ...changes };
  } else if ((changes.place ?? "present") !== "present") {
    lesson = original = { ...original, ...changes };
  } else {
    lesson = { ...lesson, ...changes };
    // The slide is remembered, and so is whatever does not belong to one lesson.
    original = { ...original, ...fieldsThatLast("browser"), slide: lesson.slide };
  }
  refresh();
}

/** @param {Lesson} next another lesson, which takes the place of the open one even in Present */
export function setLesson(next) {
  original = next;
  lesson = next;
  update({});
}

/** Throws away what was tried in Present, so that another lesson is not made from the copy. */
export const dropCopy = () => setLesson(original);

/**
 * Runs `draw`, during which the lesson cannot be changed.
 * @template Result
 * @param {() => Result} draw
 */
export function readingOnly(draw) {
  now.drawing = true;
  try {
    return draw();
  } finally {
    now.drawing = false;
  }
}

/** The version of the fields, which links, lesson files and drafts all carry. */
export const VERSION = 5;

/** Whether each of these fields is known, and has its shape. */
export const areFields = shape(
  Object.fromEntries(NAMES.map((name) => [name, FIELDS[name][1]])),
  true,
);

/**
 * The list with one entry set, or taken out if `value` is null.
 * @template Key, Value
 * @param {[Key, Value][]} entries
 * @param {Key} key
 * @param {Value | null} value
 * @returns {[Key, Value][]}
 */
export function withEntry(entries, key, value) {
  const others = entries.filter(([other]) => !same(other, key));
  return value === null ? others : [...others, [key, value]];
}

/** The options that a book sets. The others limit or prune one particular tree. */
export const CONVENTIONS = ["criterion", "majority_tie", "empty_branches", "missing"];

/** @param {(name: string) => boolean} test */
export const optionsWhere = (test) =>
  Object.fromEntries(Object.entries(lesson.options).filter(([name]) => test(name)));

/** @type {(name: string, value: Lesson["options"][string] | undefined) => void} undefined goes back to the book's */
export function setOption(name, value) {
  const others = optionsWhere((other) => other !== name);
  update({
    options: value === undefined ? others : { ...others, [name]: value },
    ownRules: true,
    step: null,
  });
}

/** @type {(one: unknown, other: unknown) => boolean} whether two plain values are equal */
export const same = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
