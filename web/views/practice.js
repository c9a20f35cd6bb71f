// Practice on the open table, and fresh exercises.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { discard } from "../keeping.js";
import { askOnce } from "../queries.js";
import { openTable } from "../sources.js";
import { lesson, update, withEntry } from "../state.js";
import { t } from "../words.js";
import { classChip } from "./classes.js";
import { printSheet } from "./paper.js";
import { checkbox, numberField, problem, prose, typedIn } from "./widgets.js";

/** @import { Scene } from "../scene.js" */
/** @import { Lesson, Replies } from "../types" */
/** @typedef {NonNullable<Lesson["practice"]>} Progress */

/** @type {Progress} */
const FRESH = { choices: [], at: 0, typed: [], help: 0 };
const UNSET = { book: "", options: {}, ownRules: false, rows: "", testRows: "", answer: "" };
/** @type {string | null} the figure that is being typed; it is not marked until it is entered */
let typing = null;

/** @param {Progress | null} practice */
function setPractice(practice) {
  update({ practice, step: null });
}

/** @param {Progress | null} practice what takes the place of the student's work so far */
function leave(practice) {
  const hasWork = lesson.practice?.choices.length || lesson.practice?.typed.length;
  (hasWork ? discard : update)({ practice, step: null });
}

/** @param {Scene} scene */
export function panel(scene) {
  const reply = scene.practice?.error ? undefined : scene.practice?.value;
  const stored = lesson.practice;
  // A right choice opens the next node, which starts with empty boxes and no help.
  const progress =
    stored && reply && reply.done !== stored.at
      ? { ...FRESH, choices: stored.choices, at: reply.done }
      : stored;
  const begin = html`
    <p>${t("practice_help")}</p>
    <button id="start-practice" class="primary" ?disabled=${!scene.table} @click=${() => setPractice(FRESH)}>${t("start_practice")}</button>`;
  return html`
    ${
      progress
        ? html`
      <p class="row">
        <button class="link" @click=${() => leave(FRESH)}>${t("start_again")}</button>
        <button class="link" id="end-practice" @click=${() => leave(null)}>${t("end_practice")}</button>
      </p>
      ${problem(scene.practice)}
      <div id="practice" class=${scene.outdated ? "outdated" : ""}>${reply ? keyed(reply.done, openNode(reply, progress)) : nothing}</div>`
        : begin
    }
    ${exercises(scene)}`;
}

/** @type {(reply: Replies["practice"], progress: Progress) => unknown} */
function openNode({ node, done }, progress) {
  if (!node)
    return html`<div class="outcome good" role="status"><p>${t("practice_done")}</p></div>`;
  /** @type {(kind: string, name: string) => () => void} */
  const choose = (kind, name) => () => {
    /** @type {Progress} */
    const practice = { ...progress, choices: [...progress.choices.slice(0, done), [kind, name]] };
    // After an edit of the table, more than one mistaken choice may be waiting here.
    (progress.choices.length > done + 1 ? discard : update)({ practice, step: null });
  };
  const more = () => setPractice({ ...progress, help: progress.help + 1 });
  return html`
    <h3 aria-live="polite">${node.rule}</h3>
    ${node.rows.map((sentence) => html`<p class="quiet">${sentence}</p>`)}
    <div class="questions">${node.questions.map((asked) => question(asked, progress))}</div>
    <p class="row" id="practice-splits">
      <span>${t("split_on")}</span>${node.columns.map((name) => html`<button @click=${choose("split", name)}>${name}</button>`)}
    </p>
    <p class="row" id="practice-leaves">
      <span>${t("make_leaf")}</span>
      ${node.classes.map((name, at) => html`<button class="bare" @click=${choose("leaf", name)}>${classChip(at, name)}</button>`)}
    </p>
    <div aria-live="polite">
      ${node.mistake.length ? html`<div class="outcome wrong">${node.mistake.map((sentence) => html`<p>${sentence}</p>`)}</div>` : nothing}
      ${node.hint ? html`<div class="outcome"><p>${node.hint}</p></div>` : nothing}
    </div>
    ${progress.help < 2 ? html`<button id="help" @click=${more}>${t(progress.help ? "show_working" : "hint")}</button>` : prose(node.html)}`;
}

/** @type {(question: import("../types").Question, progress: Progress) => unknown} */
function question({ id, label, mark }, progress) {
  /** @type {(entered: boolean) => (event: Event) => void} */
  const type = (entered) => (event) => {
    typing = entered ? null : id;
    setPractice({ ...progress, typed: withEntry(progress.typed, id, typedIn(event)) });
  };
  const shown = typing === id ? "" : mark;
  return html`
    <label>
      <span>${label}</span>
      <input inputmode="decimal" size="6" autocomplete="off" .value=${live(new Map(progress.typed).get(id) ?? "")}
        @input=${type(false)} @change=${type(true)} />
    </label>
    <span class="mark ${shown}" aria-live="polite">${shown ? t(`mark.${shown}`) : ""}</span>`;
}

/** @param {Scene} scene */
function exercises({ ready, table }) {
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
  const canPrint = ready && !!table;
  return html`
    <h3 class="apart">${t("exercises")}</h3>
    <p class="quiet">${t("exercise_help")}</p>
    <div class="fields">${amount("seed", 0, 1e9)} ${amount("rows", 6, 30)} ${amount("columns", 2, 5)} ${amount("depth", 1, 4)}</div>
    ${checkbox("exercise-ties", t("exercise.ties"), wishes.ties, (ties) => set({ ties }))}
    <p class="row">
      <button id="make-exercise" @click=${make}>${t("make_exercise")}</button>
      <button id="print-question" ?disabled=${!canPrint} @click=${() => printSheet(false)}>${t("print_question")}</button>
      <button id="print-answer" ?disabled=${!canPrint} @click=${() => printSheet(true)}>${t("print_answer")}</button>
    </p>`;
}
