// The hand-ins that the teacher has opened. They can be large, and so last only as long as the tab.

import { SITE } from "../drafts.js";
import { refresh } from "../state.js";
import { attempt } from "../tab.js";

const KEPT = `${SITE}hand-ins`;

export const EMPTY = {
  /** @type {[source: string, code: string][]} */
  found: [],
  /** @type {string[]} the codes that are not to count */
  leftOut: [],
  /** @type {[code: string, answer: string, fault: string][]} what came of running the programs */
  runs: [],
};

/** @type {typeof EMPTY} */
export let pile = { ...EMPTY, ...attempt(() => JSON.parse(sessionStorage.getItem(KEPT) ?? "")) };

/** @param {Partial<typeof EMPTY>} changes */
export function keep(changes) {
  pile = { ...pile, ...changes };
  attempt(() => sessionStorage.removeItem(KEPT)); // if they do not fit, a part must not pass for all
  // Programs can be run again, so their results are the first to go.
  for (const kept of [{ ...pile, runs: [] }, pile])
    attempt(() => sessionStorage.setItem(KEPT, JSON.stringify(kept)));
  refresh();
}
