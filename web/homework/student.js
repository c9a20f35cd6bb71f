// Whose homework it is: signing in, going on with stored work, changing the ID and removing the work.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { newId } from "../drafts.js";
import { newDraft, offerUndo, open } from "../keeping.js";
import { toBase64 } from "../link.js";
import { ask, askOnce } from "../queries.js";
import { start } from "../start.js";
import { lesson, refresh, update } from "../state.js";
import { FRESH } from "../views/questions.js";
import { problem, typedIn } from "../views/widgets.js";
import { isFurther, recordsOf, removeRecord, writeRecord } from "./records.js";
import { changed, signIn, signOut, signOutEverywhere } from "./signed-in.js";
import { say } from "./words.js";

/** @import { Homework, Lesson, Task } from "../types" */
/** @import { WorkRecord } from "./records.js" */

const LONGEST_NAME = 100;

/**
 * After a removal no other student is offered, as a second click would remove their work too.
 * @type {WeakSet<Task>} a link that is opened again gives a new task
 */
const justRemoved = new WeakSet();

/** @param {Partial<Homework>} changes */
export function set(changes) {
  if (lesson.homework) update({ homework: changed(lesson.homework, changes) });
}

/** @param {Partial<Lesson>} changes made in a new draft, so that the present one stays as it is */
export const moveOn = (changes) => open({ ...lesson, ...changes }, newDraft(true));

/** @param {Homework} work */
const hasWork = ({ progress, answer }) => !!(progress?.steps.length || answer);

/**
 * The ID as it is to be used, and its records, with the furthest first.
 * @type {(task: Task, typed: string) => Promise<{student: string, records: WorkRecord[]}>}
 */
async function identify(task, typed) {
  const all = recordsOf(task);
  const others = all.map(({ work }) => work.student ?? "");
  // Python says which IDs are the same, as it does when it marks them.
  const reply = await askOnce("same_student", { student: typed, others });
  const records = all.filter((_, at) => reply?.matches[at]);
  records.sort((one, other) => (isFurther(one.work, other.work) ? -1 : 1));
  return { student: reply?.student ?? "", records };
}

/**
 * Signs in under this ID, with the work that is stored for it.
 * @param {Homework} given the task, the ID and any name
 * @param {(stored: Homework) => Partial<Homework> | null} [brought] work to put in its place
 */
async function begin({ task, student: typed = "", name }, brought) {
  const { student, records } = await identify(task, typed);
  // A double click may have signed the student in while Python was being asked.
  if (!student || lesson.homework?.task !== task || lesson.homework.started) return;
  // The student's table keeps its words, whichever language the page is in later.
  const fresh = { task, student, started: true, lang: lesson.lang };
  const { id, work: stored } = records[0] ?? { id: newId(), work: fresh };
  const work = changed(stored, { ...brought?.(stored), task });
  if (task.kind === "program" && lesson.code) moveOn({}); // what Code holds stays in a draft
  signIn(id, { ...work, name: name || stored.name || "" });
  if (stored.answer && work.answer !== stored.answer)
    offerUndo("answer_replaced", () => signIn(id, changed(stored, { task })));
}

/** @param {Homework} work */
export function signInForm(work) {
  const { task, student = "", name = "" } = work;
  const carried = carriedWork(work);
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    if (!student.trim()) return;
    const keeps = new FormData(/** @type {HTMLFormElement} */ (event.target)).has("keep");
    const given = { task, student: student.trim(), name: name.trim() };
    begin(given, (stored) => (keeps && !hasWork(stored) ? carried : null));
  }
  /** @type {(field: "student" | "name", text: string) => unknown} */
  const box = (field, text) => html`
    <label class="field">
      <span>${say(field)}</span>
      <input id="student-${field === "student" ? "id" : field}" ?required=${field === "student"} maxlength=${LONGEST_NAME} autocomplete="off"
        .value=${live(text)} @input=${(/** @type {Event} */ event) => set({ [field]: typedIn(event) })} />
    </label>`;
  // While the student types, Python loads what the table needs, and finds any fault in the task.
  const trial = ask("homework", { task, student: "", lang: lesson.lang, steps: [] });
  const latest = justRemoved.has(task) ? undefined : recordsOf(task)[0];
  return html`
    ${problem(trial)}
    ${latest ? continueAs({ ...latest.work, task }) : nothing}
    <form class="fields" @submit=${submit}>
      ${box("student", student)} ${box("name", name)}
      ${carried ? html`<label class="check"><input id="keep-work" type="checkbox" name="keep" /><span>${say(hasWork(work) ? "keep_work" : "keep_program")}</span></label>` : nothing}
      <button id="start-task" class=${latest ? "" : "primary"}>${say("start")}</button>
    </form>
    <p class="quiet">${say(task.size ? "id_decides" : "id_names")}</p>
    <p class="quiet">${say(`scoring.${task.kind}`)}</p>
    <p><label class="button">${say("open_saved")}<input id="saved-work-file" class="unseen" type="file" @change=${(/** @type {Event} */ event) => openSaved(task, event)} /></label></p>`;
}

/** @type {(work: Homework) => Partial<Homework> | null} work at hand that would suit any ID */
function carriedWork(work) {
  const { task, progress = FRESH, answer = "", functions = [] } = work;
  const isProgram = task.kind === "program";
  if (hasWork(work)) return isProgram || !task.size ? { progress, answer, functions } : null;
  return isProgram && lesson.code.trim()
    ? { answer: lesson.code, functions: lesson.functions }
    : null;
}

/** @param {Homework} work only its ID is shown, since somebody else may be at the computer */
function continueAs({ task, student = "" }) {
  return html`
    <div class="outcome" id="returning">
      <p><b>${say("continue_as", { student })}</b></p>
      <p class="row">
        <button id="continue-task" class="primary" @click=${() => begin({ task, student })}>${say("continue")}</button>
        <button id="remove-work" @click=${() => removeWork(task, student)}>${say("remove_work")}</button>
      </p>
      <p>${say("someone_else")}</p>
    </div>`;
}

/** @type {(task: Task, student: string) => Promise<void>} */
async function removeWork(task, student) {
  const { records } = await identify(task, student);
  if (!records.length) return;
  justRemoved.add(task);
  signOut();
  for (const { id } of records) removeRecord(id);
  update({ homework: lesson.homework && { task: lesson.homework.task } });
  offerUndo("work_removed", () => {
    for (const { id, work } of records) writeRecord(id, work);
    justRemoved.delete(task);
    refresh();
  });
}

/** @type {(task: Task, event: Event) => Promise<void>} goes on from a hand-in that the student saved */
async function openSaved(task, event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const file = input.files?.[0]?.slice(0, start.maxBytes);
  const saved = file && (await askOnce("saved_work", { task, data: await toBase64(file) }));
  input.value = ""; // so that the same file can be picked again
  if (!saved) return;
  const { student, name, lang, steps, answer, functions } = saved;
  const progress = { ...FRESH, steps };
  // An old file must not take back the steps that were made since.
  await begin({ task, student, name }, (stored) =>
    steps.length >= (stored.progress?.steps.length ?? 0)
      ? { student, lang, progress, answer, functions }
      : null,
  );
}

/** @param {Homework} work */
export function whose({ task, student = "", name }) {
  function change() {
    // The work stays at hand, for a student who is only correcting the ID.
    const atHand = lesson.homework;
    signOutEverywhere();
    if (atHand) update({ homework: { ...atHand, name: "", started: false } });
  }
  return html`
    <p class="row quiet">
      <span id="whose">${say("whose", { student: [student, name].filter(Boolean).join(" · ") })}</span>
      <button class="link" id="change-student" @click=${change}>${say("change")}</button>
      <button class="link" id="remove-work" @click=${() => removeWork(task, student)}>${say("remove_work")}</button>
    </p>`;
}
