// Check and Run: the only ways in which a student's program is ever started.

import { isProgram } from "../homework/signed-in.js";
import { ask, askOnce } from "../queries.js";
import { lesson, onChange, refresh, update } from "../state.js";
import { course } from "./course.js";
import { examine, stop } from "./sandbox.js";

/** @typedef {{answer: string, code: string, table: string}} Result the sandbox's answer, and what it is about */

export const last = {
  /** @type {Result | null} */
  check: null,
  /** @type {Result | null} */
  run: null,
  /** The key of a sentence, if the latest try gave no answer. */
  failure: "",
  isBusy: false,
  /** Whether there is news that the page has still to scroll to. */
  isUnseen: false,
  /** Whose homework the results are about, or "". */
  student: "",
};

// The next person at the computer must not see what a student's program printed.
onChange(() => {
  const student = isProgram(lesson.homework) ? (lesson.homework?.student ?? "") : "";
  if (student === last.student) return;
  Object.assign(last, { student, check: null, run: null, failure: "" });
  if (last.isBusy) stop();
  refresh();
});

/** Everything that decides which table a run is given. */
export const tableKey = () => JSON.stringify([lesson.data, lesson.reading, lesson.roles]);

export const check = () => start(false);
export const run = () => start(true);

/** @param {string} failure an earlier verdict goes, as it would seem to be about this try */
export function fail(failure) {
  Object.assign(last, { failure, check: null, run: null, isUnseen: true });
  refresh();
}

/** @param {boolean} isRun */
async function start(isRun) {
  if (last.isBusy) return;
  const { code, functions, codeTab } = lesson;
  const about = { code, table: tableKey() };
  if (!code.trim()) return fail("nothing");
  if (code.length > course.longest) return fail("too_long");
  Object.assign(last, { failure: "", isBusy: true });
  if (isRun || lesson.codeTab !== "steps") update({ codeTab: isRun ? "run" : "report" });
  refresh();
  try {
    const table = isRun ? await askOnce("code_table", {}) : null;
    if (table === undefined) return; // the refusal is on show
    const steps = codeTab === "steps";
    const wishes = { source: code, functions: Object.fromEntries(functions), steps, table };
    last.check = { answer: await examine(course, wishes), ...about };
    if (isRun) last.run = last.check;
  } catch (error) {
    fail(/** @type {Error} */ (error).message);
  } finally {
    Object.assign(last, { isBusy: false, isUnseen: true });
    refresh();
  }
}

/** Our own Python puts the answer into words, in whichever language is on show. */
export const askReport = () => last.check && askAbout("code_report", last.check);
export const askRun = () => last.run && askAbout("code_run", last.run);

/**
 * A slot keeps its last reply on show until the next one comes, so each student has their own.
 * @template {"code_report" | "code_run"} Op
 * @param {Op} op
 * @param {Result} result
 */
const askAbout = (op, { answer }) => ask(op, { answer }, { slot: `${op} of ${last.student}` });
