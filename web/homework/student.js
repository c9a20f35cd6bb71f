// Whose homework it is: her ID and name, and what becomes of the work when those change.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { newDraft, open } from "../keeping.js";
import { ask } from "../queries.js";
import { furthestWork, programOf } from "../resuming.js";
import { lesson, update } from "../state.js";
import { FRESH } from "../views/questions.js";
import { problem, typedIn } from "../views/widgets.js";
import { say } from "./words.js";

/** @import { Homework, Lesson } from "../types" */

const LONGEST_NAME = 100;

/** @param {Partial<Homework>} changes */
export function set(changes) {
  if (lesson.homework)
    update({ homework: { ...lesson.homework, ...changes, changedAt: Date.now() } });
}

/** @param {Partial<Lesson>} changes made in a new draft, so that the present one stays as it is */
export const moveOn = (changes) => open({ ...lesson, ...changes }, newDraft(true));

/** @param {Homework} work */
const hasWork = ({ progress, answer }) => !!(progress?.steps.length || answer);

/** @param {Homework} work */
export function signIn(work) {
  const { task, student = "", name = "", progress = FRESH, answer = "" } = work;
  const isProgram = task.kind === "program";
  const canKeep = isProgram ? lesson.code.trim() : hasWork(work) && !task.size; // it suits any ID
  /** @param {Event} event */
  function start(event) {
    event.preventDefault();
    if (!student.trim()) return;
    const keeps = new FormData(/** @type {HTMLFormElement} */ (event.target)).has("keep");
    // Her table keeps its words, whichever language she turns to later.
    const hers = { task, student: student.trim(), started: true, lang: lesson.lang };
    const earlier = furthestWork(hers);
    const { code, functions } = lesson;
    const here = isProgram ? { answer: code, functions } : { progress, answer };
    const homework = { ...earlier, ...(keeps && !hasWork(earlier) && here) };
    const change = isProgram && code ? moveOn : update; // what Code holds must not be lost
    change({ homework, ...programOf(homework) });
    set({ student: hers.student, name: name.trim() || earlier.name || "" });
  }
  /** @type {(field: "student" | "name", text: string) => unknown} */
  const box = (field, text) => html`
    <label class="field">
      <span>${say(field)}</span>
      <input id="student-${field === "student" ? "id" : field}" ?required=${field === "student"} maxlength=${LONGEST_NAME} autocomplete="off"
        .value=${live(text)} @input=${(/** @type {Event} */ event) => set({ [field]: typedIn(event) })} />
    </label>`;
  // While she types, Python loads what her table needs, and finds any fault in the task.
  const trial = ask("homework", { task, student: "", lang: lesson.lang, steps: [] });
  return html`
    ${problem(trial)}
    <form class="fields" @submit=${start}>
      ${box("student", student)} ${box("name", name)}
      ${canKeep ? html`<label class="check"><input id="keep-work" type="checkbox" name="keep" /><span>${say(isProgram ? "keep_program" : "keep_work")}</span></label>` : nothing}
      <button id="start-task" class="primary">${say("start")}</button>
    </form>
    <p class="quiet">${say(task.size ? "id_decides" : "id_names")}</p>
    <p class="quiet">${say(`scoring.${task.kind}`)}</p>`;
}

/** @param {Homework} work */
export function whose(work) {
  const { student, name } = work;
  const change = () =>
    moveOn({ homework: { ...work, ...lesson.homework, name: "", started: false } });
  return html`
    <p class="row quiet">
      <span id="whose">${say("whose", { student: [student, name].filter(Boolean).join(" · ") })}</span>
      <button class="link" id="change-student" @click=${change}>${say("change")}</button>
    </p>`;
}
