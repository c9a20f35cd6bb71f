// Passing messages at the top of the page.

import { refresh } from "./state.js";

/** @typedef {{text: () => string, bad?: boolean, undo?: () => void}} Notice */

/** @type {Map<string, Notice>} a newer notice replaces the one with the same topic */
export const notices = new Map();

/** @type {(topic: string, notice: Notice | null) => void} */
export function notify(topic, notice) {
  if (notice) notices.set(topic, notice);
  else notices.delete(topic);
  refresh();
}
