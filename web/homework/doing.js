// The homework as a student sees it: her ID, her table beside the question, and the handing in.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { ref } from "lit-html/directives/ref.js";
import { discard, newDraft, open } from "../keeping.js";
import { linkTo } from "../link.js";
import { goTo } from "../places.js";
import { ask } from "../queries.js";
import { furthestWork } from "../resuming.js";
import { drawingOf, pictureOf } from "../scene.js";
import { BLANK, fieldsThatLast, lesson, update } from "../state.js";
import { poster } from "../views/poster.js";
import { FRESH, questions, summary, unentered } from "../views/questions.js";
import { copyButton, disclosure, download, problem, prose, typedIn } from "../views/widgets.js";
import { t } from "../words.js";
import { say, withWords } from "./words.js";

/** @import { Homework, HomeworkReply, Lesson, PracticeReply } from "../types" */

const LONGEST_NAME = 100;

/** @param {Partial<Homework>} changes */
function set(changes) {
  if (lesson.homework)
    update({ homework: { ...lesson.homework, ...changes, changedAt: Date.now() } });
}

/** @param {Partial<Lesson>} changes made in a new draft, so that the present one stays as it is */
const moveOn = (changes) => open({ ...lesson, ...changes }, newDraft(true));

/** @param {Homework} work */
const hasWork = ({ progress, answer }) => !!(progress?.steps.length || answer);

export function panel() {
  const work = /** @type {Homework} */ (lesson.homework);
  const { title, instructions } = work.task;
  return html`
    <main class="homework" tabindex="-1">
      <section class="card" id="task">
        <h2>${title}</h2>
        ${instructions ? html`<p class="instructions">${instructions}</p>` : nothing}
        ${withWords(() => (work.started ? whose(work) : signIn(work)))}
      </section>
      ${work.started ? withWords(() => assignment(work)) : nothing} ${withWords(() => waysOut(work))}
    </main>`;
}

/** @param {Homework} work */
function signIn(work) {
  const { task, student = "", name = "", progress, answer } = work;
  const canKeep = hasWork(work) && (!task.size || task.kind === "program"); // it suits any ID
  /** @param {Event} event */
  function start(event) {
    event.preventDefault();
    if (!student.trim()) return;
    const keeps = new FormData(/** @type {HTMLFormElement} */ (event.target)).has("keep");
    // Her table keeps its words, whichever language she turns to later.
    const earlier = furthestWork({
      task,
      student: student.trim(),
      started: true,
      lang: lesson.lang,
    });
    const carried = keeps &&
      !hasWork(earlier) && { progress: progress ?? FRESH, answer: answer ?? "" };
    const found = { ...earlier, ...carried };
    const swapsProgram = task.kind === "program" && answer !== undefined && found.answer !== answer;
    update({ homework: found, ...(swapsProgram && { code: found.answer ?? "", functions: [] }) });
    set({ name: name.trim() || found.name || "" });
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
      ${canKeep ? html`<label class="check"><input id="keep-work" type="checkbox" name="keep" checked /><span>${say("keep_work")}</span></label>` : nothing}
      <button id="start-task" class="primary">${say("start")}</button>
    </form>
    <p class="quiet">${say(task.size ? "id_decides" : "id_names")}</p>
    <p class="quiet">${say(`scoring.${task.kind}`)}</p>`;
}

/** @param {Homework} work */
function whose(work) {
  const { task, student, name } = work;
  function change() {
    if (task.kind === "program") set({ answer: lesson.code });
    moveOn({ homework: { ...work, ...lesson.homework, started: false } });
  }
  return html`
    <p class="row quiet">
      <span id="whose">${say("whose", { student: [student, name].filter(Boolean).join(" · ") })}</span>
      <button class="link" id="change-student" @click=${change}>${say("change")}</button>
    </p>`;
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
  const progress = work.progress ?? FRESH;
  const store = {
    get: () => lesson.homework?.progress,
    set: (/** @type {typeof FRESH} */ next) => set({ progress: next }),
  };
  const handing = () => handIn(work, { steps: [...progress.steps, ...unentered(progress)] });
  const stakes = {
    advice: say("figures_first"),
    warning: say("figures_open"),
    helpCosts: [say("hint_costs"), say("working_costs")],
  };
  const picture = pictureOf(drawingOf(tree), node?.path ?? [], [], undefined, true);
  const atNode =
    node &&
    html`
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
      <h3>${say("your_tree")}</h3>
      <div class="so-far">${poster(picture)}</div>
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
    ${text.trim() ? html`<h3>${say("hand_in")}</h3>${handIn(work, { text })}` : nothing}`;
}

/** @type {(work: Homework, reply: HomeworkReply) => unknown} */
function program(work, { csv, roles }) {
  const { code, functions } = lesson;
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
      ${handIn(work, { text: code, functions: Object.fromEntries(functions) })}`
        : nothing
    }`;
}

/** @type {(work: Homework, answer: object) => unknown} */
function handIn({ task, student, name, lang }, answer) {
  const reply = ask("hand_in", { task, work: { student, name, lang, ...answer } });
  if (reply.error) return problem(reply);
  const code = (reply.fresh && reply.value?.code) || "";
  const save = () =>
    download(`${student}.id3py.txt`, `${task.title}\n${student} ${name}\n\n${code}\n`);
  return html`
    ${problem({ error: reply.value?.problem })}
    <p class="quiet">${say("send")}</p>
    <textarea id="hand-in-code" readonly aria-label=${say("code")} .value=${code}
      @focus=${(/** @type {Event} */ event) => /** @type {HTMLTextAreaElement} */ (event.target).select()}></textarea>
    <fieldset ?disabled=${!code}>
      <p class="row"><button id="save-hand-in" class="primary" @click=${save}>${say("save_hand_in")}</button>${copyButton(() => code)}</p>
    </fieldset>`;
}

/** @param {Homework} work */
function waysOut({ task, started }) {
  async function mark() {
    const link = await linkTo({ homework: { task } });
    moveOn({ homework: null, tool: "mark", marking: { ...lesson.marking, link } });
  }
  return html`
    <p class="row quiet">
      <span>${say("kept")}</span>
      <button class="link" id="leave-task" @click=${() => discard({ homework: null })}>${say("leave")}</button>
      ${started ? nothing : html`<button class="link" id="to-marking" @click=${mark}>${say("to_marking")}</button>`}
    </p>`;
}
