// Which drafts belong to this tab. A tab writes to no other, so two tabs never spoil each other's work.
//
// The list lives in sessionStorage, which outlasts a reload. A duplicated tab gets a copy of that
// too, so the list is there only between one page's end and the next one's start.

import { SITE } from "./drafts.js";
import { isLink } from "./link.js";

/** Whether this is a shared lesson within another page's frame. */
export const isEmbedded = window.top !== window && isLink(location.hash);
// A course page may hold several frames, each with a lesson of its own.
const SHOWN = isEmbedded ? SITE + location.hash : SITE;
const OWNED = `${SHOWN} owns`;

/** @type {Set<string>} */
export const owned = new Set(attempt(() => JSON.parse(sessionStorage.getItem(OWNED) ?? "[]")));

const takeOver = () => attempt(() => sessionStorage.removeItem(OWNED));
takeOver();
window.addEventListener("pageshow", takeOver);
window.addEventListener("pagehide", () =>
  attempt(() => sessionStorage.setItem(OWNED, JSON.stringify([...owned]))),
);

/** @returns {string | undefined} the draft that this entry of the history showed */
export const draftInHistory = () => (isEmbedded ? undefined : history.state?.draft);

/** The draft that this tab, or this frame, showed last. */
export const lastShown = () => attempt(() => sessionStorage.getItem(SHOWN));

// Going from place to place adds entries to the history that all show the same work, however that
// changes. A link starts another run of entries.
let run = history.state?.run ?? Math.random();

/** Whether the entry that has been reached is of the same run as the last. Its run is then the present one. */
export function staysInRun() {
  const before = run;
  run = history.state?.run ?? (isLink(location.hash) ? Math.random() : run);
  return run === before;
}

/** @param {string} place */
export const addressOf = (place) =>
  location.pathname + location.search + (place === "explore" ? "" : `#${place}`);

/**
 * Notes the draft, the place and the tool that are on show, for a reload and for Back.
 * @param {string} draft
 * @param {{place: string, tool: string}} shown
 * @param {"link" | "own" | "unread link"} holds what the address is to hold
 */
export function noteShown(draft, { place, tool }, holds) {
  attempt(() => sessionStorage.setItem(SHOWN, draft));
  // A link that could not be opened has to be tried again on a reload.
  if (isEmbedded || holds === "unread link") return;
  const address = new URL(holds === "link" ? location.href : addressOf(place), location.href).href;
  const noted = history.state;
  const isNoted = noted?.draft === draft && noted.place === place && noted.tool === tool;
  if (!isNoted || address !== location.href)
    history.replaceState({ draft, place, tool, run }, "", address);
}

/**
 * What `action` returns, or nothing if storage is blocked. Saving says so, once there is work to lose.
 * @template Result
 * @param {() => Result} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
