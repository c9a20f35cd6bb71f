// The ways in which a lesson is opened: at the start, by a link, by Back, from a menu or a file.

import { listDrafts } from "./drafts.js";
import { adopt } from "./homework/records.js";
import { moveWorkOutOfDrafts, saveWork, signOut, withoutStudent } from "./homework/signed-in.js";
import { findDraft, markLinked, newDraft, open, replace, save } from "./keeping.js";
import { isLessonFile, isLink, LessonError, readLessonFile, readLink } from "./link.js";
import { notify } from "./notices.js";
import { exampleLesson } from "./packs.js";
import { arrivingAt, atItsTable, placeInAddress } from "./places.js";
import { setSource } from "./sources.js";
import { start } from "./start.js";
import {
  BLANK,
  dropCopy,
  fieldsThatLast,
  lesson,
  onChange,
  PANELS,
  refresh,
  same,
  update,
  WORK,
} from "./state.js";
import { attempt, draftInHistory, isEmbedded, lastShown, staysInRun } from "./tab.js";
import { browserLanguage, t } from "./words.js";

/** @import { Lesson, SourceField } from "./types" */

let opening = 0;

/** Whether a file, a link or a draft is being read. */
export const isOpening = () => opening > 0;

/** Opens what this tab showed before a reload, else the link in the address, else the latest work. */
export async function openFirstLesson() {
  const [hasLink, asked, lang] = [isLink(location.hash), placeInAddress(), browserLanguage()];
  moveWorkOutOfDrafts();
  // A frame's address never changes, so only its own draft can say that the student has gone on.
  const resumed = await findDraft(isEmbedded ? lastShown() : draftInHistory());
  const own = resumed ?? (await findDraft(lastShown()));
  const latest = own || isEmbedded ? null : await findDraft(attempt(listDrafts)?.[0]?.id);
  // Panels that a link hid, and a frame's bare layout, do not follow the user to another tab.
  if (own) open(resumed ? own[0] : { ...own[0], embed: false }, own[1]);
  else if (latest) open({ ...latest[0], panels: PANELS, embed: false }, latest[1]);
  else open({ ...BLANK, ...start.first[lang], lang }, newDraft(false));
  if (!hasLink) update(asked ? arrivingAt(asked) : atItsTable(lesson));
  if (hasLink && resumed) markLinked();
  else await followLink();
  saveWork();
  onChange(saveWork);
  onChange(save);
  window.addEventListener("popstate", followHistory);
}

/** Back, Forward, or a link that was put in the address of this very page. */
async function followHistory() {
  await reporting(async () => {
    const place = placeInAddress() ?? history.state?.place ?? "explore";
    const tool = history.state?.tool;
    const arrive = () => update(arrivingAt(place, { ...lesson, tool: tool ?? lesson.tool }));
    if (staysInRun()) return arrive();
    const found = await findDraft(draftInHistory());
    if (!found && isLink(location.hash)) return followLink();
    if (found) open(...found);
    arrive();
    if (isLink(location.hash)) markLinked();
  });
}

/** Opens the link in the address, as its sender made it. */
export async function followLink() {
  if (!isLink(location.hash)) return;
  await reporting(async () => {
    const linked = await readLink(location.hash);
    askWhoIsThere(linked);
    // What a link holds may be the student's own work, brought from a frame, so it is kept.
    // Earlier work stays in the menu, and no message about that covers the teacher's lesson.
    open({ ...withOwnWork(linked), learnt: lesson.learnt }, newDraft(!linked.embed));
    markLinked();
  });
}

/** @param {Lesson} opened from a link or a file, which the next person at this computer may have opened */
function askWhoIsThere({ homework }) {
  if (homework) signOut();
  // A link that was made from a frame brings the student's work along.
  if (homework?.started) adopt(homework);
}

/**
 * The user's program and the form for setting homework stay, unless others take their place.
 * A homework opens in the student's own language, with the first example to explore.
 * @param {Lesson} opened
 */
function withOwnWork(opened) {
  const next = withoutStudent(opened);
  const { setting } = same(next.setting, BLANK.setting) ? lesson : next;
  const { code, functions } = next.code ? next : withoutStudent(lesson);
  const { testTrees } = next.testTrees.length ? next : withoutStudent(lesson);
  const { lang } = next.homework ? lesson : next;
  const example = next.homework && next.data === "" && start.first[lang];
  return { ...next, ...example, lang, code, functions, testTrees, setting };
}

/** @param {string} name */
export const openExample = (name) =>
  reporting(async () => {
    const example = await exampleLesson(name, lesson.lang);
    replace({ ...BLANK, ...fieldsThatLast("browser"), ...example }, newDraft(false));
  });

/** The work that quotes a table's words, and so would not survive their translation. */
const QUOTING = WORK.filter(
  (field) =>
    !["book", "options", "form", "labels", "marking"].includes(field) &&
    !(field in fieldsThatLast("browser")),
);

/** @param {string} lang an example is translated too, unless some work rests on its words */
export const switchLanguage = (lang) =>
  reporting(async () => {
    const before = lesson;
    update({ lang });
    const isSetAsHomework = before.setting.table === "own" && before.setting.title;
    if (!before.example || isSetAsHomework) return;
    const asOpened = { ...BLANK, ...(await exampleLesson(before.example, before.lang)) };
    const translated = await exampleLesson(before.example, lang);
    if (lesson.lang !== lang || !QUOTING.every((field) => same(lesson[field], asOpened[field])))
      return;
    const { form, selected, opened, folds, lit } = BLANK;
    const unnamed = { form, selected, opened, folds, lit };
    open({ ...lesson, ...translated, ...unnamed, book: lesson.book }, newDraft(false));
  });

/** @param {string} id */
export const openDraft = (id) =>
  reporting(async () => {
    const found = await findDraft(id);
    if (found)
      replace(
        {
          ...withOwnWork(found[0]),
          ...atItsTable(found[0]),
          lang: lesson.lang,
          embed: lesson.embed,
        },
        found[1],
      );
  });

/** @type {(field: SourceField, file: File) => Promise<void>} */
export const openFile = (field, file) =>
  reporting(async () => {
    dropCopy();
    if (await isLessonFile(file)) {
      const opened = await readLessonFile(file);
      askWhoIsThere(opened);
      return replace({ ...withOwnWork(opened), embed: lesson.embed }, newDraft(true));
    }
    const isTree = (await file.slice(0, 200).text()).includes('"id3py-tree"');
    // A copy, since the file may change on disk; one byte past the limit is enough to be refused.
    const part = file.slice(0, (isTree ? start.maxTreeBytes : start.maxBytes) + 1);
    setSource(field, { name: file.name, blob: new Blob([await part.arrayBuffer()]) });
  });

/** @param {() => Promise<void>} action */
async function reporting(action) {
  opening++;
  refresh();
  try {
    await action();
  } catch (error) {
    const key = error instanceof LessonError ? error.message : "file_unreadable";
    notify("lesson", { text: () => t(key), bad: true });
  }
  opening--;
  refresh();
}
