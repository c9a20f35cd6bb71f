// Set homework: a form, and the link and QR code that it makes.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { renderSVG } from "uqr";
import { LONG_LINK, LONGEST_LINK, lessonText, linkTo } from "../link.js";
import { ask } from "../queries.js";
import { KINDS, lesson, refresh, TABLES, update } from "../state.js";
import { copyable, download, picker, problem, prose, typedIn } from "../views/widgets.js";
import { t } from "../words.js";
import { say, withWords } from "./words.js";

/** @import { Scene } from "../scene.js" */
/** @import { Lesson, Task } from "../types" */

const LONGEST = { title: 100, instructions: 2000 };
const LONGEST_QR = 2900; // bytes, at the lowest level of error correction

/** @type {{task: Task | null, link: string, picture: string}} */
let made = { task: null, link: "", picture: "" };

/** @param {Scene} scene the task for the form as it stands; it needs a title */
export function askTask(scene) {
  const { title, table } = lesson.setting;
  if (table === "own" && scene.problem) return { error: scene.problem, fresh: true };
  return title.trim()
    ? ask("task", lesson.setting, { when: table !== "own" || scene.ready })
    : null;
}

/** @param {Scene} scene */
export const panel = (scene) =>
  withWords(() => html`<div class="setting">${form()}${result(scene)}</div>`);

function form() {
  const { title, instructions, kind, table } = lesson.setting;
  /** @param {Partial<Lesson["setting"]>} changes */
  const set = (changes) => update({ setting: { ...lesson.setting, ...changes } });
  /** @type {(group: string, names: string[]) => [string, string][]} */
  const choices = (group, names) => names.map((name) => [name, say(`${group}.${name}`)]);
  return html`
    <div class="form">
      <label class="field">
        <span>${say("title")}</span>
        <input id="task-title" maxlength=${LONGEST.title} .value=${live(title)} @input=${(/** @type {Event} */ event) => set({ title: typedIn(event) })} />
      </label>
      <label class="field">
        <span>${say("instructions")}</span>
        <textarea id="task-instructions" maxlength=${LONGEST.instructions} placeholder=${say("instructions_example")} .value=${live(instructions)}
          @input=${(/** @type {Event} */ event) => set({ instructions: typedIn(event) })}></textarea>
      </label>
      ${picker("task-table", say("table"), choices("table", TABLES), table, (chosen) => set({ table: chosen }))}
      <p class="quiet">${say(table === "own" ? "about.own" : "about.each")}</p>
      ${picker("task-kind", say("kind"), choices("kind", KINDS), kind, (chosen) => set({ kind: chosen }))}
      <p class="quiet">${say(`scoring.${kind}`)}</p>
      <p class="banner" id="not-for-exams">${say("not_for_exams")}</p>
    </div>`;
}

/** @param {Scene} scene */
function result(scene) {
  const reply = askTask(scene);
  if (!reply || reply.error)
    return html`<div>${reply ? problem(reply) : html`<p class="quiet">${say("needs_title")}</p>`}</div>`;
  const value = "value" in reply ? reply.value : undefined;
  if (!value) return html`<div></div>`;
  const task = /** @type {Task} */ (/** @type {unknown} */ (value.task));
  /** @type {Partial<Lesson>} it holds nothing of the teacher's but the task */
  const forStudents = { place: "practise", homework: { task } };
  makeLink(task, forStudents);
  // A link that is out of date must not be sent.
  const isFresh = reply.fresh && !!made.link;
  const link = isFresh ? made.link : "";
  const saveFile = async () => download("homework.id3py.json", await lessonText(forStudents));
  const fits = link.length <= LONGEST_LINK;
  return html`
    <div class="form" aria-busy=${!isFresh}>
      ${fits ? copyable("task-link", say("link"), link) : html`<p class="banner">${t("too_big_for_link")}</p>`}
      ${fits && link.length > LONG_LINK ? html`<p class="banner">${t("long_link", { length: link.length })}</p>` : nothing}
      ${made.picture ? html`<img id="task-qr" class=${isFresh ? "" : "outdated"} alt=${say("qr")} src="data:image/svg+xml,${encodeURIComponent(made.picture)}" />` : html`<p class="quiet">${isFresh ? say("no_qr") : ""}</p>`}
      <p class="row">
        ${link && fits ? html`<a class="button" id="try-task" href=${link} target="_blank" rel="noopener">${say("try")}</a>` : nothing}
        ${made.picture ? html`<button id="save-qr" ?disabled=${!isFresh} @click=${() => download("homework-qr.svg", made.picture)}>${say("save_qr")}</button>` : nothing}
        <button id="save-task" ?disabled=${!isFresh} @click=${saveFile}>${say("save_task")}</button>
      </p>
      <p class="quiet">${say("keep_link")}</p>
      <h3>${say(task.size ? "sample.each" : "sample.own")}</h3>
      ${prose(value.sample)}
    </div>`;
}

/** @type {(task: Task, forStudents: Partial<Lesson>) => void} */
function makeLink(task, forStudents) {
  if (made.task === task) return;
  made = { ...made, task, link: "" };
  linkTo(forStudents).then((link) => {
    if (made.task !== task) return;
    made = { task, link, picture: link.length > LONGEST_QR ? "" : renderSVG(link, { border: 4 }) };
    refresh();
  });
}
