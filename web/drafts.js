// Keeps the user's work in this browser. docs/formats.md describes the format.
//
// A draft goes to localStorage, which is written at once and so survives a sudden reload. Files and
// long texts would not fit there, so they go to IndexedDB, each under a key of its own that any
// number of drafts may name. Any function here throws if storage is blocked or full.

import { createStore, delMany, get, set } from "idb-keyval";
import { BLANK, SOURCES, VERSION, WORK } from "./state.js";
import { checked } from "./versions.js";

/** @import { Lesson, Source } from "./types" */
/** @typedef {{id: string, version: number, savedAt: number, title: string, edited: boolean, lesson: any}} Draft */

// Several sites can share one github.io host, and with it one storage.
export const SITE = `id3py:${new URL(".", location.href).pathname}`;
const PREFIX = `${SITE}draft:`;
const LONG_TEXT = 20_000;
const KEPT = { work: 100, others: 20 };

/** @type {import("idb-keyval").UseStore | undefined} */
let opened;
const bigStore = () => (opened ??= createStore("id3py", "sources"));
/** @type {Map<Source, string>} the key of each big source of the open lesson */
const big = new Map();
/** @type {Set<string>} the keys that are still being written */
const unfinished = new Set();

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @returns {Draft[]} newest first */
export function listDrafts() {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const drafts = ids.flatMap((key) => readDraft(key.slice(PREFIX.length)) ?? []);
  return drafts.sort((one, other) => other.savedAt - one.savedAt);
}

/** @type {(drafts: Draft[]) => Draft[]} those that hold work, without copies of an earlier one */
export function distinctWork(drafts) {
  const seen = new Set();
  return drafts.filter(({ edited, lesson }) => {
    const work = WORK.map((field) => lesson?.[field]?.stored ?? lesson?.[field] ?? BLANK[field]);
    const content = JSON.stringify(work);
    return edited && !seen.has(content) && seen.add(content);
  });
}

/** @type {(id: string) => Draft | null} */
export function readDraft(id) {
  const text = localStorage.getItem(PREFIX + id);
  try {
    const draft = JSON.parse(text ?? "");
    return draft.version <= VERSION ? { ...draft, id } : null;
  } catch {
    return null;
  }
}

/** @type {(draft: Draft) => Promise<Lesson | null>} */
export async function lessonOf(draft) {
  const fields = { ...draft.lesson };
  for (const field of SOURCES) {
    const { stored, meanwhile } = fields[field] ?? {};
    if (!stored) continue;
    const source = await get(stored, bigStore());
    fields[field] = source ?? (meanwhile && (await get(meanwhile, bigStore())));
    big.set(fields[field], source ? stored : meanwhile);
  }
  return checked(fields, draft.version);
}

/**
 * Writes the draft at once, and returns a promise for its big parts.
 * @param {Omit<Draft, "version">} draft
 */
export function saveDraft({ id, lesson, ...about }) {
  const before = readDraft(id);
  const fields = { ...lesson };
  /** @type {Promise<unknown>[]} */
  const writes = [];
  for (const field of SOURCES) {
    const source = lesson[field];
    if (typeof source === "string" && source.length < LONG_TEXT) continue;
    const stored = big.get(source) ?? write(source, writes);
    // A reload can cut a write short, so until it is done the draft also names its last whole copy.
    const last = before?.lesson[field];
    const whole = unfinished.has(last?.stored) ? last.meanwhile : last?.stored;
    fields[field] = { stored, meanwhile: unfinished.has(stored) ? whole : undefined };
  }
  const inUse = SOURCES.map((field) => lesson[field]);
  for (const source of big.keys()) if (!inUse.includes(source)) big.delete(source);
  localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...about, lesson: fields }));
  return Promise.all([...writes, dropUnused(before ? [before] : dropOldest())]);
}

/** @type {(source: Source, writes: Promise<unknown>[]) => string} starts to store it, and gives its key */
function write(source, writes) {
  const key = `${SITE}source:${newId()}`;
  big.set(source, key);
  unfinished.add(key);
  writes.push(set(key, source, bigStore()).then(() => unfinished.delete(key)));
  return key;
}

/** @param {Draft} draft it keeps its version and its time */
export function rewriteDraft({ id, ...draft }) {
  localStorage.setItem(PREFIX + id, JSON.stringify(draft));
}

/** @param {Draft} draft only one of version 4 can; see homework/signed-in.js */
export const hasStudentWork = ({ lesson }) => lesson?.homework?.student !== undefined;

/** @returns {Draft[]} the drafts that had to go */
function dropOldest() {
  const drafts = listDrafts().filter((draft) => !hasStudentWork(draft));
  const work = distinctWork(drafts);
  const copies = drafts.filter((draft) => draft.edited && !work.includes(draft));
  const untouched = drafts.filter((draft) => !draft.edited);
  const old = [
    work.slice(KEPT.work),
    copies.slice(KEPT.others),
    untouched.slice(KEPT.others),
  ].flat();
  for (const { id } of old) localStorage.removeItem(PREFIX + id);
  return old;
}

/** @param {Draft[]} gone takes out their big sources, unless some draft still names them */
async function dropUnused(gone) {
  const keys = gone.flatMap(keysOf);
  if (!keys.length) return;
  const named = new Set(listDrafts().flatMap(keysOf));
  const unused = keys.filter((key) => !named.has(key));
  if (unused.length) await delMany(unused, bigStore());
}

/** @type {(draft: Draft) => string[]} */
const keysOf = ({ lesson }) =>
  SOURCES.flatMap((field) => [lesson?.[field]?.stored, lesson?.[field]?.meanwhile]).filter(Boolean);
