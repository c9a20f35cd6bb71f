// The homework as a student sees it: the table beside the question, and the handing in.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import { discard } from "../keeping.js";
import { linkTo } from "../link.js";
import { goTo } from "../places.js";
import { ask, askOnce } from "../queries.js";
import { drawingOf, pictureOf } from "../scene.js";
import { BLANK, fieldsThatLast, lesson } from "../state.js";
import { poster } from "../views/poster.js";
import { FRESH, questions, summary, unentered } from "../views/questions.js";
import { copyButton, disclosure, download, problem, prose, typedIn } from "../views/widgets.js";
import { t } from "../words.js";
import { precheck } from "./precheck.js";
import { isWorkUnsaved, signOutEverywhere } from "./signed-in.js";
import { moveOn, set, signInForm, whose } from "./student.js";
import { say, withWords } from "./words.js";

/** @import { Homework, HomeworkReply, PracticeReply } from "../types" */

export function panel() {
  const work = /** @type {Homework} */ (lesson.homework);
  const { title, instructions } = work.task;
  return html`
    <main class="homework" tabindex="-1">
      <section class="card" id="task">
        <h2>${title}</h2>
        ${instructions ? html`<p class="instructions">${instructions}</p>` : nothing}
        ${withWords(() => (work.started ? whose(work) : signInForm(work)))}
        ${withWords(() => problem(isWorkUnsaved() ? { error: say("work_not_stored") } : null))}
      </section>
      ${work.started ? withWords(() => assignment(work)) : nothing} ${withWords(() => waysOut(work))}
    </main>`;
}

/** @param {Homework} work */
function assignment(work) {
  const { task, student, lang, progress = FRESH } = work;
  const args = { task, student, lang, steps: progress.steps };
  // With a slot of its own, no other student's table is shown while hers is on its way.
  const reply = ask("homework", args, { slot: JSON.stringify([task, student, lang]) });
  const { value } = reply;
  if (reply.error) return problem(reply);
  if (!value) return html`<p class="quiet" role="status">${say("waiting")}</p>`;
  if (value.practice) return byHand(work, value, value.practice);
  return html`
    <div class="beside">
      <section class="card">
        <h3>${say("your_table")}</h3>
        ${rowsOf(value)}
        <p class="row">
          ${copyButton(() => value.csv)}
          <button id="save-table" @click=${() => download("table.csv", value.csv)}>${say("save_table")}</button>
        </p>
        ${prose(value.rules)}
      </section>
      <section class="card">
        <p>${say(`scoring.${task.kind}`)}</p>
        ${task.kind === "tree" ? pastedTree(work) : program(work, value)}
      </section>
    </div>`;
}

/** @type {(work: Homework, reply: HomeworkReply, practice: PracticeReply) => unknown} */
function byHand(work, reply, { node, done, tree, faultless }) {
  const store = {
    get: () => lesson.homework?.progress,
    set: (/** @type {typeof FRESH} */ next) => set({ progress: next }),
  };
  const handing = () => handIn(work);
  const stakes = {
    advice: say("figures_first"),
    warning: say("figures_open"),
    helpCosts: [say("hint_costs"), say("working_costs")],
  };
  const picture = pictureOf(drawingOf(tree), node?.path ?? [], [], undefined, true);
  const atNode =
    node &&
    html`
    ${done ? html`<p id="was-right" role="status">${say("was_right", { name: reply.chosen })}</p>` : nothing}
    <h3 aria-live="polite">${node.rule}</h3>
    <div class="beside">
      ${rowsOf(reply)}
      <div id="practice">${questions(node, done, store, stakes)}</div>
    </div>`;
  const finished = () => html`
    ${summary([...reply.summary, say("your_mark", { mark: reply.mark })], !!faultless)}
    <h3>${say("hand_in")}</h3>
    ${handing()}`;
  return html`
    ${keyed(done, html`<section class="card" ${ref(done ? bringIntoView : undefined)}>${atNode || finished()}</section>`)}
    <section class="card">
      ${done ? html`<h3>${say("your_tree")}</h3><div class="so-far">${poster(picture)}</div>` : nothing}
      ${disclosure("task-rules", say("rules"), () => html`${prose(reply.rules)}<p>${say("scoring.hand")}</p>`)}
      ${node ? disclosure("hand-in-early", say("hand_in_early"), () => html`<div class="form">${handing()}</div>`) : nothing}
    </section>`;
}

/** @param {HomeworkReply} reply */
const rowsOf = ({ rows }) =>
  html`<div id="task-rows">${prose(rows)}<p class="quiet if-wide">${say("scroll")}</p></div>`;

/** @param {Element | undefined} card on a phone, the next node starts above the button just pressed */
function bringIntoView(card) {
  queueMicrotask(() => {
    if (card && card.getBoundingClientRect().top < 0) card.scrollIntoView();
  });
}

/** @param {Homework} work */
function pastedTree(work) {
  const text = work.answer ?? "";
  return html`
    <label class="field">
      <span>${t("check_label")}</span>
      <textarea id="task-answer" spellcheck="false" .value=${text} @input=${(/** @type {Event} */ event) => set({ answer: typedIn(event) })}></textarea>
    </label>
    <p class="quiet">${t("check_help")}</p>
    ${text.trim() ? html`<h3>${say("hand_in")}</h3>${handIn(work)}` : nothing}`;
}

/** @type {(work: Homework, reply: HomeworkReply) => unknown} */
function program(work, { csv, roles }) {
  const { code } = lesson;
  function openEditor() {
    const target = roles.find(([, role]) => role === "class")?.[0] ?? null;
    const table = {
      data: csv,
      reading: { target, header: true },
      roles: roles.filter(([name]) => name !== target),
    };
    if (lesson.data !== csv) moveOn({ ...BLANK, ...fieldsThatLast("browser"), ...table });
    goTo("code");
  }
  return html`
    <p>${say("write_program")}</p>
    <p><button id="open-editor" class=${code.trim() ? "" : "primary"} @click=${openEditor}>${say("open_editor")}</button></p>
    ${
      code.trim()
        ? html`
      <pre class="code" id="task-program" tabindex="0">${code}</pre>
      <h3>${say("hand_in")}</h3>
      ${handIn(work)}`
        : nothing
    }`;
}

/** @param {Homework} work as Python takes it, to make the hand-in's code */
function handInRequest({ task, student, name, lang, progress = FRESH, answer, functions = [] }) {
  const steps = [...progress.steps, ...unentered(progress)];
  const given = { steps, text: answer ?? "", functions: Object.fromEntries(functions) };
  return { task, work: { student, name, lang, ...given } };
}

/** @type {(work: Homework, code: string) => void} */
const saveHandIn = ({ task, student, name }, code) =>
  download(`${student}.id3py.txt`, `${task.title}\n${student} ${name}\n\n${code}\n`);

/** @param {Homework} work */
function handIn(work) {
  const { task } = work;
  const reply = ask("hand_in", handInRequest(work));
  if (reply.error) return problem(reply);
  const code = (reply.fresh && reply.value?.code) || "";
  const save = () => saveHandIn(work, code);
  return html`
    ${problem({ error: reply.value?.problem })}
    ${task.kind === "tree" && reply.value?.problem === "" ? html`<p id="readable">${say("readable")}</p>` : nothing}
    ${task.kind === "program" ? precheck(reply.fresh ? reply.value?.wishes : undefined) : nothing}
    <p class="quiet">${say("send")}</p>
    <textarea id="hand-in-code" readonly aria-label=${say("code")} .value=${code}
      @focus=${(/** @type {Event} */ event) => /** @type {HTMLTextAreaElement} */ (event.target).select()}></textarea>
    <fieldset ?disabled=${!code}>
      <p class="row"><button id="save-hand-in" class="primary" @click=${save}>${say("save_hand_in")}</button>${copyButton(() => code)}</p>
    </fieldset>`;
}

/** @param {Homework} work */
function waysOut(work) {
  const { task, started } = work;
  async function mark() {
    const link = await linkTo({ homework: { task } });
    moveOn({ homework: null, tool: "mark", marking: { ...lesson.marking, link } });
  }
  async function saveCopy() {
    const reply = await askOnce("hand_in", handInRequest(lesson.homework ?? work));
    if (reply) saveHandIn(work, reply.code);
  }
  function leave() {
    const key = isWorkUnsaved() ? "left_unsaved" : "left_homework";
    signOutEverywhere();
    discard({ homework: null }, key);
  }
  return html`
    ${started && !isWorkUnsaved() ? html`<p class="quiet" id="where-kept">${say("kept")}</p>` : nothing}
    <p class="row quiet">
      ${started ? html`<button id="save-work" @click=${saveCopy}>${say("save_work")}</button>` : nothing}
      <button class="link" id="leave-task" @click=${leave}>${say("leave")}</button>
      ${started ? nothing : html`<button class="link" id="to-marking" @click=${mark}>${say("to_marking")}</button>`}
    </p>`;
}
