// Runs the students' programs, when the teacher asks for that. Each gets a sandbox of its own,
// so that none can change another's mark.

import { close, examine, stop } from "../code/sandbox.js";
import { refresh } from "../state.js";
import { changePile, pile } from "./pile.js";

/** @import { ProgramToRun } from "../types" */

export const running = {
  done: 0,
  /** How many are to be run; 0 while none is. */
  total: 0,
  failed: false,
};

export const stopRunning = stop;

/** @type {(setup: import("../code/sandbox.js").Setup, programs: ProgramToRun[]) => Promise<void>} */
export async function runPrograms(setup, programs) {
  if (running.total) return;
  Object.assign(running, { done: 0, total: programs.length, failed: false });
  /** @param {typeof pile.runs[0]} result each is stored at once, so that a reload loses none */
  const record = (result) => changePile({ runs: [...pile.runs, result] });
  for (const { code, wishes } of programs) {
    close();
    refresh();
    try {
      record([code, await examine(setup, wishes), ""]);
    } catch (error) {
      const fault = /** @type {Error} */ (error).message;
      running.failed = fault === "failed";
      if (running.failed || fault === "stopped") break; // no fault of the student's
      record([code, "", fault]);
    }
    running.done++;
  }
  close();
  running.total = 0;
  refresh();
}
