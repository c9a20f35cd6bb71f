// The open lesson as a draft: saved after every change, and never lost when another takes its place.

import { distinctWork, lessonOf, listDrafts, newId, readDraft, saveDraft } from "./drafts.js";
import { isProgram, withLatestProgram, withoutStudent } from "./homework/signed-in.js";
import { isLink } from "./link.js";
import { notify } from "./notices.js";
import { BLANK, lesson, original, refresh, setLesson, WORK } from "./state.js";
import { attempt, isEmbedded, noteShown, owned } from "./tab.js";
import { t } from "./words.js";

/** @import { Lesson } from "./types" */
/** @import { Draft } from "./drafts.js" */
/** @typedef {Pick<Draft, "id" | "savedAt" | "edited">} Mark `edited`: it holds somebody's work */

const UNDO_MS = 20_000;

const now = {
  /** @type {Mark} */
  draft: { id: "", savedAt: 0, edited: false },
  /** The lesson as it was last saved. */
  saved: BLANK,
  /** @type {{hash: string, lesson: Lesson} | null} what the link in the address opened */
  linked: null,
  /** The draft that was on show when `earlierWork` was made. */
  listedFor: "",
  canSave: true,
  undoTimer: 0,
};
/** @type {Map<string, Draft>} the work that storage refused, which lasts as long as the page */
const unsaved = new Map();
/** @type {Draft[]} the user's other work, newest first */
export let earlierWork = [];

/** @type {(edited: boolean) => Mark} */
export function newDraft(edited) {
  const id = newId();
  owned.add(id);
  return { id, savedAt: 0, edited };
}

/** @type {(next: Lesson, draft: Mark) => void} puts a lesson on show */
export function open(next, { id, savedAt, edited }) {
  save();
  now.draft = { id, savedAt, edited };
  setLesson(next);
  now.saved = { ...original };
  for (const topic of ["lesson", "undo"]) notify(topic, null);
}

/** @type {(next: Lesson, draft: Mark, key?: string) => void} the same, with an Undo if work gives way */
export function replace(next, draft, key = "replaced") {
  save();
  const [before, beforeDraft] = [original, now.draft];
  open(next, draft);
  if (beforeDraft.edited) offerUndo(key, () => open(withLatestProgram(before), beforeDraft));
}

/** @type {(key: string, undo: () => void) => void} */
export function offerUndo(key, undo) {
  const dismiss = () => notify("undo", null);
  function take() {
    dismiss();
    undo();
  }
  notify("undo", { text: () => t(key), undo: take });
  clearTimeout(now.undoTimer);
  now.undoTimer = setTimeout(dismiss, UNDO_MS);
}

/**
 * Makes changes that throw work away. The work stays as a draft, and gets an Undo.
 * @type {(changes: Partial<Lesson>, key?: string) => void} `key` names the sentence beside the Undo
 */
export function discard(changes, key = "replaced") {
  // Even an untouched example may carry work, such as the program in Code.
  now.draft = { ...now.draft, edited: true };
  now.saved = { ...now.saved };
  // A homework's program is in no draft, so only the Undo can bring it back.
  const losesAnswer = "code" in changes && isProgram(original.homework);
  replace({ ...original, ...changes }, newDraft(true), losesAnswer ? "answer_replaced" : key);
}

/** The lesson on show is the one that the address holds, until either changes. */
export function markLinked() {
  now.linked = { hash: location.hash, lesson: original };
}

/** @type {(id: string | null | undefined) => Promise<[Lesson, Mark] | null>} */
export async function findDraft(id) {
  const kept = unsaved.get(id ?? "");
  if (kept) return [kept.lesson, kept];
  const draft = attempt(() => readDraft(id ?? ""));
  if (!draft) return null;
  const restored = await lessonOf(draft).catch(() => null);
  if (!restored) notify("storage", { text: () => t("draft_damaged"), bad: true });
  // Who is signed in decides whose work is shown, and the draft does not.
  return restored && [withoutStudent(restored), draft];
}

export function save() {
  if (original === now.saved) return;
  const edited = now.draft.edited || WORK.some((field) => original[field] !== now.saved[field]);
  now.saved = original;
  // Another tab's draft, or one that changed while this page was away, is copied and left alone.
  const stored = attempt(() => readDraft(now.draft.id));
  const isOwn = owned.has(now.draft.id) && (!stored || stored.savedAt === now.draft.savedAt);
  const id = isOwn ? now.draft.id : newDraft(edited).id;
  now.draft = { id, edited, savedAt: Math.max(Date.now(), now.draft.savedAt + 1) };
  // A frame that is only looked at stores nothing, and so opens its link again.
  if (edited || !isEmbedded)
    store({ ...now.draft, title: titleOf(original), lesson: withoutStudent(original) });
  noteShown(id, original, address());
  if (now.listedFor !== id) listWork();
}

// Another tab may have saved something.
window.addEventListener("focus", () => {
  listWork();
  refresh();
});

function listWork() {
  now.listedFor = now.draft.id;
  const stored = (attempt(listDrafts) ?? []).filter(({ id }) => !unsaved.has(id));
  const all = [...[...unsaved.values()].reverse(), ...stored];
  const current = all.filter(({ id }) => id === now.draft.id);
  const others = all.filter(({ id }) => id !== now.draft.id);
  earlierWork = distinctWork([...current, ...others]).filter(({ id }) => id !== now.draft.id);
}

/** @param {Omit<Draft, "version">} draft */
function store(draft) {
  const failed = () => {
    unsaved.set(draft.id, { ...draft, version: 0 });
    if (!now.canSave || !draft.edited) return;
    now.canSave = false;
    notify("storage", { text: () => t(adviceOnSaving()) });
  };
  try {
    saveDraft(draft).catch(failed);
    unsaved.delete(draft.id);
  } catch {
    failed();
  }
}

/** The key of a sentence that names a way to save which this screen has. */
function adviceOnSaving() {
  if (lesson.homework) return "cannot_save_homework";
  return lesson.embed ? "cannot_save_here" : "cannot_save";
}

function address() {
  if (!isLink(location.hash)) return "own";
  if (now.linked?.hash !== location.hash) return "unread link";
  return now.linked.lesson === original ? "link" : "own";
}

/** @param {Lesson} of */
const titleOf = ({ data }) =>
  (typeof data === "string" ? data.slice(0, 200).trim().split("\n")[0] : data.name).slice(0, 40);
