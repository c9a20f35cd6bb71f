// Finds what a student has done for a homework, so that its link never starts her afresh.

import { listDrafts } from "./drafts.js";
import { lesson, same } from "./state.js";
import { attempt } from "./tab.js";

/** @import { Homework } from "./types" */

/** @param {string | undefined} id as id3py/homework/task.py compares them */
const keyOf = (id = "") => id.normalize("NFKC").toLowerCase().replace(/\s/g, "");
/** @param {Homework} work */
const stepsIn = (work) => work.progress?.steps.length ?? 0;

/**
 * The furthest work on this task in this browser: of its student, or else of whoever was last.
 * @param {Homework} given
 * @returns {Homework}
 */
export function furthestWork(given) {
  const taskOf = (/** @type {Homework} */ { task }) => ({ ...task, instructions: "" });
  /** @type {(Homework | null | undefined)[]} */
  const stored = (attempt(listDrafts) ?? []).map((draft) => draft.lesson?.homework);
  const started = [...stored, lesson.homework].flatMap((work) =>
    work?.started && same(taskOf(work), taskOf(given)) ? [work] : [],
  );
  const student = keyOf(given.student ?? started[0]?.student);
  const hers = [...started, given].filter((work) => keyOf(work.student) === student);
  const [furthest] = hers.sort((one, other) => stepsIn(other) - stepsIn(one));
  return { ...furthest, task: given.task };
}
