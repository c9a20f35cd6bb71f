// All that the teacher has given to Mark. It holds students' work and can be large, so it is no
// part of the lesson: it outlasts any change of table, and lasts only as long as the tab.

import { SITE } from "../drafts.js";
import { BLANK, lesson, onChange, refresh, update } from "../state.js";
import { attempt } from "../tab.js";

const STORED = `${SITE}hand-ins`;

export const NO_HAND_INS = {
  /** @type {[source: string, code: string, reason: string][]} what the files held */
  found: [],
  pasted: "",
  /** @type {string[]} the codes that are not to count */
  leftOut: [],
  /** @type {[code: string, answer: string, fault: string][]} what came of running the programs */
  runs: [],
  /** Whether there were hand-ins before the page was reloaded, which could not be stored. */
  wasLost: false,
};
const EMPTY = { ...NO_HAND_INS, link: "", classList: "" };

/** @type {typeof EMPTY} */
export let pile = { ...EMPTY, ...attempt(() => JSON.parse(sessionStorage.getItem(STORED) ?? "")) };

/** Whether a reload would bring back all of the pile. */
export let isStored = true;

/** @param {Partial<typeof EMPTY>} changes */
export function changePile(changes) {
  pile = { ...pile, ...changes };
  // If the pile does not fit, an older one must not pass for it.
  attempt(() => sessionStorage.removeItem(STORED));
  isStored = store(pile);
  // Programs can be run again, so their results are the first to go.
  if (!isStored && !store({ ...pile, runs: [] })) store({ wasLost: true });
  refresh();
}

/** @param {Partial<typeof EMPTY>} content */
function store(content) {
  try {
    sessionStorage.setItem(STORED, JSON.stringify(content));
    return true;
  } catch {
    return false;
  }
}

/** A draft from version 1.1 has the link and the pasted codes in its lesson. */
function takeFromLesson() {
  const { link, pasted } = lesson.marking;
  if (!link && !pasted) return;
  const texts = pile.pasted.includes(pasted) ? [pile.pasted] : [pile.pasted, pasted];
  changePile({ link: link || pile.link, pasted: texts.filter(Boolean).join("\n") });
  update({ marking: BLANK.marking });
}
onChange(takeFromLesson);
