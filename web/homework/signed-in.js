// Which student is working in this tab. The lesson holds a student's work only while they are
// signed in, and every change to that work goes to the student's record.

import { hasStudentWork, listDrafts, rewriteDraft, SITE } from "../drafts.js";
import { notify } from "../notices.js";
import { lesson, same, update } from "../state.js";
import { attempt } from "../tab.js";
import {
  adopt,
  isFurther,
  isSameTask,
  isUnsaved,
  PREFIX,
  readRecord,
  writeRecord,
} from "./records.js";

/** @import { Homework, Lesson } from "../types" */

const SIGNED_IN = `${SITE}student`;

const tab = {
  /** The student's record. It is noted in sessionStorage, which outlasts a reload but not the tab. */
  recordId: attempt(() => sessionStorage.getItem(SIGNED_IN)) ?? "",
  /** @type {Homework | null} the work as it was when it was last compared with the record */
  synced: null,
};

/** Whether the student is at work that a reload would lose. */
export const isWorkUnsaved = () => !!lesson.homework?.started && isUnsaved(tab.recordId);

/** @param {Homework | null | undefined} work */
export const isProgram = (work) => !!work?.started && work.task.kind === "program";

/** @type {(id: string, work: Homework) => void} */
export function signIn(id, work) {
  writeRecord(id, work);
  tab.recordId = id;
  attempt(() => sessionStorage.setItem(SIGNED_IN, id));
  show(work);
}

export function signOut() {
  tab.recordId = "";
  attempt(() => sessionStorage.removeItem(SIGNED_IN));
  if (!lesson.homework?.started) return;
  update(withoutStudent(lesson));
  notify("undo", null); // An Undo that is still on offer would bring the student's work back.
}

const otherTabs = attempt(() => new BroadcastChannel(SIGNED_IN));
otherTabs?.addEventListener("message", ({ data }) => data === tab.recordId && signOut());

/** A student who leaves may have forgotten a second tab. */
export function signOutEverywhere() {
  if (tab.recordId) otherTabs?.postMessage(tab.recordId);
  signOut();
}

/** @type {(of: Lesson) => Lesson} the lesson with the task alone, which anybody may see */
export function withoutStudent(of) {
  if (!of.homework) return of;
  const program = isProgram(of.homework) && { code: "", functions: [], testTrees: [] };
  return { ...of, ...program, homework: { task: of.homework.task } };
}

/** @type {(of: Lesson) => Lesson} with what Code holds as the latest work on its homework */
export function withLatestProgram(of) {
  const { homework, code: answer, functions, testTrees } = of;
  if (!homework || !isProgram(homework)) return of;
  return { ...of, homework: changed(homework, { answer, functions, testTrees }) };
}

/** @type {(work: Homework, changes: Partial<Homework>) => Homework} always later than it was */
export function changed(work, changes) {
  return { ...work, ...changes, changedAt: Math.max(Date.now(), (work.changedAt ?? 0) + 1) };
}

/** @param {Homework} work */
function show(work) {
  tab.synced = work;
  const program = isProgram(work) && {
    code: work.answer ?? "",
    functions: work.functions ?? [],
    testTrees: work.testTrees ?? [],
  };
  update({ homework: work, ...program });
}

/** Runs after every change. While a program homework is open, any edit in Code is work on it. */
export function saveWork() {
  const work = lesson.homework;
  const isEdited =
    lesson.code !== (work?.answer ?? "") ||
    !same(lesson.functions, work?.functions ?? []) ||
    !same(lesson.testTrees, work?.testTrees ?? []);
  if (isProgram(work) && isEdited) update(withLatestProgram(lesson));
  if (lesson.homework !== tab.synced) syncWork();
}

/** Makes the lesson and the record agree. Whichever of the two has got further wins. */
function syncWork() {
  const shown = lesson.homework;
  tab.synced = shown;
  if (!shown) return;
  const stored = readRecord(tab.recordId);
  if (!stored || !isSameTask(stored.task, shown.task)) {
    if (shown.started) update(withoutStudent(lesson));
    return;
  }
  const isTheirs = shown.started && shown.student === stored.student;
  const wouldReplaceProgram = !shown.started && isProgram(stored) && lesson.code !== "";
  if (isTheirs && isFurther(shown, stored)) writeRecord(tab.recordId, shown);
  else if (wouldReplaceProgram) signOut();
  else show({ ...stored, task: shown.task });
}

/** Drafts up to version 4 held the students' work themselves. This moves it to the records. */
export function moveWorkOutOfDrafts() {
  const drafts = attempt(listDrafts) ?? [];
  const movedPrograms = new Set();
  for (const draft of drafts.filter(hasStudentWork)) {
    const { homework } = draft.lesson;
    if (homework.started && !adopt(homework)) continue;
    if (isProgram(homework) && homework.answer) movedPrograms.add(homework.answer);
    draft.lesson = withoutStudent(draft.lesson);
    attempt(() => rewriteDraft(draft));
  }
  // Code kept the program after the student had left the homework, so later drafts have it too.
  for (const draft of drafts.filter(({ lesson: old }) => movedPrograms.has(old?.code)))
    attempt(() => rewriteDraft({ ...draft, lesson: { ...draft.lesson, code: "", functions: [] } }));
}

// The student may have gone on in another tab, or removed the work there.
window.addEventListener("storage", ({ key }) => key === PREFIX + tab.recordId && syncWork());
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  tab.recordId = attempt(() => sessionStorage.getItem(SIGNED_IN) ?? "") ?? tab.recordId;
  syncWork();
});
