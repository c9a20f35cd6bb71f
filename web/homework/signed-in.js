// Finds what a student has done for a homework, so that neither its link nor a second tab starts
// her afresh.

import { listDrafts, SITE } from "./drafts.js";
import { lesson, same, update } from "./state.js";
import { attempt } from "./tab.js";

/** @import { Homework, Lesson } from "./types" */

/** @param {string | undefined} id as id3py/homework/task.py compares them */
const keyOf = (id = "") => id.normalize("NFKC").toLowerCase().replace(/\s/g, "");
/** @param {Homework} work */
const stepsIn = (work) => work.progress?.steps.length ?? 0;
/** @type {(one: Homework, other: Homework) => number} */
const latestFirst = (one, other) => (other.changedAt ?? 0) - (one.changedAt ?? 0);

/**
 * The furthest work on this task in this browser: of its student, or else of whoever was last.
 * @param {Homework} given
 * @returns {Homework}
 */
export function furthestWork(given) {
  const taskOf = (/** @type {Homework} */ { task }) => ({ ...task, instructions: "" });
  /** @type {(Homework | null | undefined)[]} */
  const stored = (attempt(listDrafts) ?? []).map((draft) => draft.lesson?.homework);
  const started = [lesson.homework, ...stored]
    .flatMap((work) => (work?.started && same(taskOf(work), taskOf(given)) ? [work] : []))
    .sort(latestFirst);
  const student = keyOf(given.student ?? started[0]?.student);
  const hers = [...started, given].filter((work) => keyOf(work.student) === student);
  const [furthest] = hers.sort(
    (one, other) => stepsIn(other) - stepsIn(one) || latestFirst(one, other),
  );
  return { ...furthest, task: given.task };
}

/** @param {Homework | null | undefined} work */
const isProgram = (work) => !!work?.started && work.task.kind === "program";

/** @type {(work: Homework | null) => Partial<Lesson>} its program, if it is one, for Code to hold */
export const programOf = (work) =>
  isProgram(work) ? { code: work?.answer ?? "", functions: work?.functions ?? [] } : {};

/** @type {(of: Lesson) => Lesson} with what Code holds as the latest work on its homework */
export function withLatestProgram(of) {
  const { homework, code: answer, functions } = of;
  if (!homework || !isProgram(homework)) return of;
  return { ...of, homework: { ...homework, answer, functions, changedAt: Date.now() } };
}

/** While a program homework is open, whatever she does in Code is work on it. */
export function noteProgram() {
  const { code = lesson.code, functions = lesson.functions } = programOf(lesson.homework);
  if (code !== lesson.code || !same(functions, lesson.functions)) update(withLatestProgram(lesson));
}

/** Takes over whatever she has done since in another tab, or later in this one's history. */
export function catchUp() {
  const homework = lesson.homework?.started && furthestWork(lesson.homework);
  if (homework && !same(homework, lesson.homework)) update({ homework, ...programOf(homework) });
}

window.addEventListener("storage", ({ key }) => key?.startsWith(SITE) && catchUp());
window.addEventListener("pageshow", catchUp);
