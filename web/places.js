// The places of the page, each with an address of its own.

import { notify } from "./notices.js";
import { lesson, PLACES, TOOLS, update } from "./state.js";
import { addressOf, isEmbedded } from "./tab.js";

/** @import { Lesson } from "./types" */

export const isAtHomework = () => lesson.place === "practise" && !!lesson.homework;

export const isTeaching = () =>
  lesson.place === "practise" && ["set", "mark"].includes(lesson.tool);

export const placeInAddress = () => PLACES.find((place) => location.hash === `#${place}`);

/** @type {(place: string, of?: Lesson) => Partial<Lesson>} the place, with a tool that it has */
export function arrivingAt(place, of = lesson) {
  const tools = TOOLS[place];
  return { place, tool: !tools || tools.includes(of.tool) ? of.tool : tools[0] };
}

/** @type {(of: Lesson) => Partial<Lesson>} stored work opens at its table, not in Learn or Present */
export const atItsTable = (of) =>
  arrivingAt(["learn", "present"].includes(of.place) ? "explore" : of.place, of);

/** @type {(place: string, changes?: Partial<Lesson>) => void} Back comes here again */
export function goTo(place, changes = {}) {
  if (!isEmbedded && place !== lesson.place) history.pushState(history.state, "", addressOf(place));
  update({ ...arrivingAt(place), step: null, ...changes });
  notify("undo", null);
  window.scrollTo(0, 0);
  setTimeout(() => document.querySelector("main")?.focus({ preventScroll: true }));
}
