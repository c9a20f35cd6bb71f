// Stores each student's work on a homework. docs/formats.md describes the format.
//
// The work is kept apart from the drafts, for two reasons. Old drafts make room for new ones, and
// homework must never do that. Drafts also open by themselves, and on a shared computer the next
// person must not see this work.

import { newId, SITE } from "../drafts.js";
import { areFields, same } from "../state.js";
import { attempt } from "../tab.js";

/** @import { Homework, Task } from "../types" */
/** @typedef {{id: string, work: Homework}} WorkRecord */

export const PREFIX = `${SITE}homework:`;
const VERSION = 1;

/** @type {Map<string, Homework>} the work that storage refused, which lasts as long as the page */
const unsaved = new Map();

/** @param {string} id */
export const isUnsaved = (id) => unsaved.has(id);

/** @type {(one: Task, other: Task) => boolean} the teacher may still edit the instructions */
export const isSameTask = (one, other) =>
  one === other || same({ ...one, instructions: "" }, { ...other, instructions: "" });

/** @type {(id: string) => Homework | undefined} */
export function readRecord(id) {
  if (unsaved.has(id)) return unsaved.get(id);
  const stored = attempt(() => JSON.parse(localStorage.getItem(PREFIX + id) ?? ""));
  const isSound = stored?.version === VERSION && areFields({ homework: stored.work });
  return isSound ? stored.work : undefined;
}

/** @type {(task: Task) => WorkRecord[]} everyone's work on this task, the latest first */
export function recordsOf(task) {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const ids = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const records = [];
  for (const id of new Set([...ids, ...unsaved.keys()])) {
    const work = readRecord(id);
    if (work && isSameTask(work.task, task)) records.push({ id, work });
  }
  return records.sort((one, other) => timeOf(other.work) - timeOf(one.work));
}

/** @type {(id: string, work: Homework) => void} */
export function writeRecord(id, work) {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, work }));
    unsaved.delete(id);
  } catch {
    unsaved.set(id, work);
  }
}

/** @param {string} id */
export function removeRecord(id) {
  unsaved.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
}

/**
 * Stores work that came inside a draft or a link, unless that student is further on already.
 * @type {(work: Homework) => boolean} whether the work is now safe in storage
 */
export function adopt(work) {
  const known = recordsOf(work.task).find((record) => record.work.student === work.student);
  const id = known?.id ?? newId();
  if (!known || isFurther(work, known.work)) writeRecord(id, work);
  return !isUnsaved(id);
}

/** @type {(one: Homework, other: Homework) => boolean} more steps win, and then the later change */
export function isFurther(one, other) {
  const extraSteps = stepsIn(one) - stepsIn(other);
  return extraSteps === 0 ? timeOf(one) > timeOf(other) : extraSteps > 0;
}

/** @param {Homework} work */
const stepsIn = (work) => work.progress?.steps.length ?? 0;
/** @param {Homework} work */
const timeOf = (work) => work.changedAt ?? 0;
