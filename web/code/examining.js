// Check and Run: the only ways in which a student's program is ever started.

import { ask, askOnce } from "../queries.js";
import { lesson, refresh, update } from "../state.js";
import { course } from "./course.js";
import { examine, stage } from "./sandbox.js";

/** @typedef {{answer: string, code: string, data: unknown}} Result the sandbox's answer, and what it is about */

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
};

export const check = () => start(false);
export const run = () => start(true);

/** @param {boolean} isRun */
async function start(isRun) {
  if (last.isBusy || stage) return;
  const { code, functions, data } = lesson;
  last.failure = !code.trim() ? "nothing" : code.length > course.longest ? "too_long" : "";
  last.isBusy = !last.failure;
  if (isRun || lesson.codeTab !== "steps") update({ codeTab: isRun ? "run" : "report" });
  refresh();
  if (last.failure) return;
  try {
    const table = isRun ? await askOnce("code_table", {}) : null;
    if (table === undefined) return; // the refusal is on show
    const wishes = { source: code, functions: Object.fromEntries(functions), table };
    last.check = { answer: await examine(course, wishes), code, data };
    if (isRun) last.run = last.check;
  } catch (error) {
    last.failure = /** @type {Error} */ (error).message;
  } finally {
    Object.assign(last, { isBusy: false, isUnseen: true });
    refresh();
  }
}

/** Our own Python puts the answer into words, in whichever language is on show. */
export const askReport = () => last.check && ask("code_report", { answer: last.check.answer });
export const askRun = () => last.run && ask("code_run", { answer: last.run.answer });
