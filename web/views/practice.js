// Practice on the open table, and fresh exercises.

import { html, nothing } from "lit-html";
import { discard } from "../keeping.js";
import { askOnce } from "../queries.js";
import { openTable } from "../sources.js";
import { lesson, update } from "../state.js";
import { t } from "../words.js";
import { printSheet } from "./paper.js";
import { FRESH, questions, summary } from "./questions.js";
import { checkbox, numberField, problem } from "./widgets.js";

/** @import { Scene } from "../scene.js" */
/** @import { Lesson, PracticeReply, Progress } from "../types" */

const UNSET = { book: "", options: {}, ownRules: false, rows: "", testRows: "", answer: "" };

/** @param {Progress} progress after an edit of the table, steps for later nodes may be waiting */
function setPractice(progress) {
  const steps = progress.steps.filter(([at]) => at <= progress.at);
  const change = steps.length < progress.steps.length ? discard : update;
  change({ practice: { ...progress, steps }, step: null });
}

/** @param {Progress | null} practice what takes the place of the student's work so far */
function leave(practice) {
  const hasWork = lesson.practice?.steps.length || lesson.practice?.typed.length;
  (hasWork ? discard : update)({ practice, step: null });
}

/** @param {Scene} scene */
export function panel(scene) {
  const reply = scene.practice?.error ? undefined : scene.practice?.value;
  const begin = html`
    <p>${t("practice_help")}</p>
    <p class="row">
      <button id="start-practice" class="primary" ?disabled=${!scene.table} @click=${() => setPractice(FRESH)}>${t("start_practice")}</button>
      <button id="print-open-question" class="link" ?disabled=${!scene.ready || !scene.table} @click=${() => printSheet(false)}>${t("print_open_question")}</button>
    </p>`;
  return html`
    ${
      lesson.practice
        ? html`
      <p class="row">
        <button class="link" @click=${() => leave(FRESH)}>${t("start_again")}</button>
        <button class="link" id="end-practice" @click=${() => leave(null)}>${t("end_practice")}</button>
      </p>
      ${problem(scene.practice)}
      <div id="practice" class=${scene.outdated ? "outdated" : ""}>${reply ? openNode(reply) : nothing}</div>`
        : begin
    }
    ${exercises()}`;
}

/** @param {PracticeReply} reply */
function openNode({ node, done, ...ending }) {
  if (!node) return summary(ending.summary ?? [], !!ending.faultless);
  return html`
    <h3 aria-live="polite">${node.rule}</h3>
    ${node.rows.map((sentence) => html`<p class="quiet">${sentence}</p>`)}
    ${questions(node, done, { get: () => lesson.practice, set: setPractice })}`;
}

function exercises() {
  const wishes = lesson.exercise;
  const set = (/** @type {Partial<Lesson["exercise"]>} */ changes) =>
    update({ exercise: { ...wishes, ...changes } });
  /** @type {(name: "seed" | "rows" | "columns" | "depth", min: number, max: number) => unknown} */
  const amount = (name, min, max) =>
    numberField(`exercise-${name}`, t(`exercise.${name}`), wishes[name], [min, max, 1], (value) =>
      set({ [name]: value ?? min }),
    );
  /** @param {MouseEvent} event */
  async function make(event) {
    if (event.detail > 1) return; // a second exercise would take the Undo from the first
    const text = await askOnce("exercise", wishes);
    // An exercise is a lesson of its own, and is set by the default rules.
    if (text) openTable(text, { practice: FRESH, ...UNSET });
  }
  return html`
    <h3 class="apart">${t("exercises")}</h3>
    <p class="quiet">${t("exercise_help")}</p>
    <div class="fields">${amount("seed", 0, 1e9)} ${amount("rows", 6, 30)} ${amount("columns", 2, 5)} ${amount("depth", 1, 4)}</div>
    <p class="row">
      ${checkbox("exercise-ties", t("exercise.ties"), wishes.ties, (ties) => set({ ties }))}
      ${checkbox("exercise-traps", t("exercise.traps"), wishes.traps, (traps) => set({ traps }))}
    </p>
    <p class="row">
      <button id="make-exercise" @click=${make}>${t("make_exercise")}</button>
      <button id="print-question" @click=${() => printSheet(false, wishes)}>${t("print_question")}</button>
      <button id="print-answer" @click=${() => printSheet(true, wishes)}>${t("print_answer")}</button>
    </p>`;
}
