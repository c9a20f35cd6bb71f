// What becomes of the lesson when the text of its table or its rows changes.

import { discard, newDraft, replace } from "./keeping.js";
import { onReply } from "./queries.js";
import {
  BLANK,
  CONVENTIONS,
  fieldsThatLast,
  lesson,
  optionsWhere,
  same,
  update,
  withEntry,
} from "./state.js";

/** @import { Lesson, Path, Source, SourceField } from "./types" */

/** @type {{text: string, lesson: Lesson} | null} a table that was cut out, and may be pasted back */
let cleared = null;
/** @type {{names: string[], reading: Lesson["reading"]} | null} the columns before the last edit */
let columns = null;

/** @type {(field: SourceField, source: Source, before?: string) => void} `before` was in the box */
export function setSource(field, source, before = "") {
  if (field === "data") setTable(source, before);
  else setRows(field, source);
}

/** @type {(source: Source, before: string) => void} */
function setTable(source, before) {
  const old = lesson.data === "" && cleared ? cleared : { text: before, lesson };
  // The example's name, and the record of how the text was read, belong to that very text.
  const { example, recorded } = source === old.text ? old.lesson : BLANK;
  const mended = { ...old.lesson, ...outlastTable(), data: source, example, recorded };
  const keepsText = typeof source === "string" && isEdit(old.text, source);
  const keepsColumns = keepsText || sameHead(old.text || old.lesson.data, source);
  cleared = source === "" ? old : null;
  if (lesson.data === "") update(keepsColumns ? mended : { data: source });
  else if (keepsText) update(mended);
  else if (keepsColumns) discard(mended);
  else openTable(source);
}

/** @type {(field: SourceField, source: Source) => void} */
function setRows(field, source) {
  const before = lesson[field];
  const changes = { [field]: source, ...(field === "rows" && { lit: 0, step: null }) };
  if (
    typeof source === "string" &&
    typeof before === "string" &&
    !isLong(before) &&
    !isLong(source)
  )
    return update(changes);
  // The box's own Undo cannot bring back a file, or a text that was too long to show.
  const sheets = withEntry(lesson.sheets, field, null);
  (before === "" ? update : discard)({ ...changes, sheets });
}

const LONG_PASTE = 500_000; // a text box that holds more than this makes every keystroke slow
/** @param {Source} source */
export const isLong = (source) => typeof source === "string" && source.length > LONG_PASTE;

/**
 * A different table. Choices about the old one go, and so do an example's conventions.
 * @param {Source} data
 * @param {Partial<Lesson>} [more]
 */
export function openTable(data, more = {}) {
  const { book, ownRules } = lesson;
  const rules = ownRules && {
    book,
    ownRules,
    options: optionsWhere((name) => CONVENTIONS.includes(name)),
  };
  replace({ ...BLANK, ...outlastTable(), ...rules, data, ...more }, newDraft(data !== ""));
}

const outlastTable = () => ({ ...fieldsThatLast("browser"), ...fieldsThatLast("lesson") });

/** @type {(before: string, after: string) => boolean} whether most of the text is still there */
function isEdit(before, after) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const typing = before.length > 0 && before.length - head - tail <= 1;
  if (typing || head + tail > before.length / 2) return true;
  const now = new Set(linesOf(after));
  const lines = [...new Set(linesOf(before))];
  return lines.filter((line) => now.has(line)).length > lines.length / 2;
}

/** @type {(one: Source, other: Source) => boolean} whether they have one header, or one file name */
function sameHead(one, other) {
  /** @param {Source} source */
  const head = (source) =>
    typeof source === "string" ? linesOf(source.slice(0, 10_000))[0] : source.name;
  return !!head(one) && head(one) === head(other);
}

/** @param {string} text its lines, whichever separator a spreadsheet put between their cells */
const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.trim().replace(/ *[,;\t] */g, ","))
    .filter(Boolean);

// A column that is renamed takes its choices along.
onReply("tree", ({ table }) => {
  if (!table) return;
  const names = table.columns.map(({ name }) => name);
  const before = columns?.reading === lesson.reading ? columns.names : [];
  /** @type {Map<string, string>} */
  const renamed = new Map();
  for (const [at, old] of before.length === names.length ? before.entries() : [])
    if (!names.includes(old) && !before.includes(names[at])) renamed.set(old, names[at]);
  // When every name is new, it is another table.
  if (renamed.size && renamed.size < names.length) rename((name) => renamed.get(name) ?? name);
  columns = { names, reading: lesson.reading };
});

/** @param {(name: string) => string} now */
function rename(now) {
  /** @type {(pairs: Path) => Path} */
  const byName = (pairs) => pairs.map(([name, value]) => [now(name), value]);
  const { reading, roles, spellings, ranges, form, force, selected } = lesson;
  const next = {
    reading:
      typeof reading.target === "string" ? { ...reading, target: now(reading.target) } : reading,
    roles: byName(roles),
    spellings: byName(spellings),
    ranges: byName(ranges),
    form: byName(form),
    force: force.map(([path, split]) => [
      byName(path),
      typeof split === "string" ? now(split) : [now(split[0]), split[1]],
    ]),
    selected: byName(selected),
  };
  // Only what differs is set, since any new value has the tree grown again.
  update(
    Object.fromEntries(
      Object.entries(next).filter(
        ([field, value]) => !same(value, lesson[/** @type {keyof Lesson} */ (field)]),
      ),
    ),
  );
}
