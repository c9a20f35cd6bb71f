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

/** @type {(work: Homework | null | undefined, given: Homework) => boolean} */
const isStartedOn = (work, { task }) =>
  !!work?.started && same({ ...work.task, instructions: "" }, { ...task, instructions: "" });

/** @returns {Partial<Lesson>[]} the one on show, and then the stored ones, newest first */
const lessons = () => [lesson, ...(attempt(listDrafts) ?? []).map((draft) => draft.lesson ?? {})];

/**
 * The furthest work on this task in this browser: of its student, or else of whoever was last.
 * @param {Homework} given
 * @returns {Homework}
 */
export function furthestWork(given) {
  const started = lessons()
    .flatMap(({ homework }) => (homework && isStartedOn(homework, given) ? [homework] : []))
    .sort(latestFirst);
  const student = keyOf(given.student ?? started[0]?.student);
  const hers = [...started, given].filter((work) => keyOf(work.student) === student);
  const [furthest] = hers.sort(
    (one, other) => stepsIn(other) - stepsIn(one) || latestFirst(one, other),
  );
  return { ...furthest, task: given.task };
}

/**
 * Her program for this homework: what Code held when she last had it open. Another's is not hers.
 * @param {Homework} work
 * @returns {Pick<Lesson, "code" | "functions"> | undefined}
 */
export function programFor(work) {
  const last = lessons().find(
    ({ homework }) =>
      isStartedOn(homework, work) && keyOf(homework?.student) === keyOf(work.student),
  );
  if (!last || work.task.kind !== "program") return undefined;
  return { code: last.code ?? "", functions: last.functions ?? [] };
}

/** Takes over whatever she has done since in another tab. */
export function catchUp() {
  const homework = lesson.homework?.started && furthestWork(lesson.homework);
  if (homework && !same(homework, lesson.homework)) update({ homework });
}

window.addEventListener("storage", ({ key }) => key?.startsWith(SITE) && catchUp());
window.addEventListener("pageshow", catchUp);
