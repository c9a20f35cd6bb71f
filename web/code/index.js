// Code: an editor for a student's own ID3, and beside it the steps, the report and a run.

import { html, nothing } from "lit-html";
import { discard } from "../keeping.js";
import { toBase64 } from "../link.js";
import { packOnShow } from "../packs.js";
import { goTo } from "../places.js";
import { askOnce, isBusy } from "../queries.js";
import { start } from "../start.js";
import { CODE_TABS, lesson, update } from "../state.js";
import { grid } from "../views/grid.js";
import { disclosure, download, problem, switcher } from "../views/widgets.js";
import { t } from "../words.js";
import { openFile } from "../work.js";
import { course, say, use } from "./course.js";
import { editor, indent } from "./editor.js";
import { check, fail, last, run } from "./examining.js";
import { reportTab } from "./report.js";
import { runTab } from "./run.js";
import { stage, stop } from "./sandbox.js";
import { startButton, stepsTab } from "./steps.js";
import { tablesTab } from "./tables.js";

/** @import { Scene } from "../scene.js" */

const TABLE_FILE = /\.(csv|tsv|xlsx|arff|data|id3py\.json)$/i;

/** @param {Scene} scene */
export function panel(scene) {
  const { value, ...failure } = packOnShow("code");
  if (!value)
    return html`<main class="coding" tabindex="-1" aria-busy=${!failure.error}>${problem(failure)}</main>`;
  use(value);
  setTimeout(showNews);
  const tabs = {
    report: lesson.code.trim() ? reportTab : welcome,
    steps: stepsTab,
    run: runTab,
    tables: tablesTab,
  };
  return html`
    <link rel="stylesheet" href=${course.styles} />
    <main class="coding" tabindex="-1" aria-busy=${last.isBusy} @drop=${{ handleEvent: dropped, capture: true }}>
      ${programCard(scene)}
      <section class="card" id="code-results" aria-label=${say("results")}>
        ${switcher(
          "code",
          CODE_TABS,
          lesson.codeTab,
          (codeTab) => update({ codeTab }),
          (name) => say(`tab.${name}`),
        )}
        ${problem(last.failure && !(last.failure === "nothing" && lesson.code.trim()) ? { error: say(last.failure) } : null)}
        <div class="said ${last.isBusy ? "outdated" : ""}" tabindex="0">${tabs[/** @type {keyof typeof tabs} */ (lesson.codeTab)]()}</div>
      </section>
    </main>`;
}

/** @param {Scene} scene */
const programCard = (scene) => html`
  <section class="card" aria-labelledby="program-title">
    <div class="row spread">
      <h2 id="program-title">${say("title")}</h2>
      <div class="row">
        <label class="button">${t("open_file")}<input id="code-file" class="unseen" type="file" multiple @change=${picked} /></label>
        <button id="save-code" ?disabled=${!lesson.code} @click=${() => download("id3.py", lesson.code)}>${say("save")}</button>
      </div>
    </div>
    ${lesson.homework?.started && lesson.homework.task.kind === "program" ? html`<p><button class="link" id="to-homework" @click=${() => goTo("practise")}>${say("to_homework", { title: lesson.homework.task.title, student: lesson.homework.student ?? "" })}</button></p>` : nothing}
    <div class="editor">${editor(check)}</div>
    <div class="row">
      <button id="check-code" class="primary" aria-disabled=${last.isBusy} @click=${check}>${say("check")}</button>
      <button id="run-code" aria-disabled=${last.isBusy} @click=${run}>${say("run")}</button>
      <button class="for-touch" aria-label=${say("outdent")} @click=${() => indent(false)}>⇤</button>
      <button class="for-touch" aria-label=${say("indent")} @click=${() => indent(true)}>⇥</button>
      <span class="quiet" role="status">${stage ? say(stage) : ""}</span>
      ${stage ? html`<button id="stop-code" @click=${stop}>${say("stop")}</button>` : html`<span class="quiet for-keys">${say("keys")}</span>`}
    </div>
    ${scene.table ? disclosure("code-table", say("table", { size: scene.table.size }), () => html`<div>${scene.table && grid(scene, scene.table, null)}</div>`) : nothing}
  </section>`;

/** The verdict may be below the task or, on a phone, below the editor. */
function showNews() {
  if (!last.isUnseen || isBusy()) return;
  last.isUnseen = false;
  const news = document.querySelector(
    "#code-results :is([role=alert], #step-verdict, #code-verdict, #run-verdict)",
  );
  const isWide = matchMedia("(min-width: 900px)").matches;
  news?.scrollIntoView({ block: isWide ? "nearest" : "start" });
}

const welcome = () => html`
  <p>${say("intro.paste")}</p>
  <p>${say("intro.write")}</p>
  <p>${startButton()}</p>
  <p class="quiet">${say("intro.safe")}</p>`;

/** @param {Event} event */
async function picked(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  await open([...(input.files ?? [])]);
  input.value = ""; // so that the same file can be picked again after a change
}

/** @param {DragEvent} event anywhere else on the page, a file is taken for a table */
function dropped(event) {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  event.stopPropagation();
  open([...event.dataTransfer.files]);
}

/** @param {File[]} picked a program may have several files, and its table may come with them */
async function open(picked) {
  const programs = picked.filter((file) => !TABLE_FILE.test(file.name));
  if (!programs.length) return picked.length ? openFile("data", picked[0]) : undefined;
  const bytes = programs.reduce((sum, file) => sum + file.size, 0);
  if (bytes > start.maxBytes) return fail("too_long");
  const files = await Promise.all(programs.map(async (file) => [file.name, await toBase64(file)]));
  const code = await askOnce("code_text", { files });
  if (code !== undefined) (lesson.code.trim() ? discard : update)({ code, functions: [] });
}
