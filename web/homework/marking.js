// Mark: the teacher drops the hand-ins, and gets the class's marks and slips.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { offerUndo } from "../keeping.js";
import { isLessonFile, toBase64 } from "../link.js";
import { packOnShow } from "../packs.js";
import { python } from "../python.js";
import { ask, askOnce } from "../queries.js";
import { start } from "../start.js";
import { lesson, refresh, update } from "../state.js";
import { download, problem, typedIn } from "../views/widgets.js";
import { t } from "../words.js";
import { EMPTY, keep, pile } from "./pile.js";
import { running, runPrograms, stopRunning } from "./running.js";
import { askTask } from "./setting.js";
import { say, withWords } from "./words.js";

/** @import { Scene } from "../scene.js" */
/** @import { Lesson, MarksReply } from "../types" */

/** How many drops of files are being read. */
let reading = 0;

/** @param {Partial<Lesson["marking"]>} changes */
const set = (changes) => update({ marking: { ...lesson.marking, ...changes } });

/** @param {Scene} scene */
export const panel = (scene) => withWords(() => marking(scene));

/** @param {Scene} scene */
function marking(scene) {
  const { link, pasted } = lesson.marking;
  const asSet = link.trim() ? null : askTask(scene);
  const task =
    link.trim() || (asSet?.fresh && !asSet.error && "value" in asSet && asSet.value?.task);
  const args = { task, found: pile.found, pasted, left_out: pile.leftOut, runs: pile.runs };
  const reply = task || asSet ? ask("marks", args, { when: !!task, slow: true }) : null;
  const marks = reply?.error || asSet?.error ? undefined : reply?.value;
  const hasHandIns = pile.found.length > 0 || pasted.trim() !== "";
  const isBusy = reading > 0 || (hasHandIns && !!reply && !reply.fresh && !asSet?.error);
  function clear() {
    const before = pile;
    keep(EMPTY);
    set({ pasted: "" });
    offerUndo("cleared", () => {
      keep({ ...before, found: [...before.found, ...pile.found] });
      set({ pasted: pasted + lesson.marking.pasted });
    });
  }
  return html`
    <div class="marking form">
      <label class="field">
        <span>${say("which_task")}</span>
        <input id="mark-link" placeholder=${asSet ? say("as_set") : ""} .value=${live(link)} @input=${(/** @type {Event} */ event) => set({ link: typedIn(event) })} />
      </label>
      ${problem(asSet)} ${problem(reply)}
      ${!reply && hasHandIns ? problem({ error: say("needs_task") }) : nothing}
      <div class="dropping">
        <p class="row">
          <label class="button">${say("pick_files")}<input id="hand-ins-file" class="unseen" type="file" multiple @change=${picked} /></label>
          <span>${say("drop")}</span>
          ${hasHandIns ? html`<button class="link" id="clear-hand-ins" @click=${clear}>${say("clear")}</button>` : nothing}
        </p>
        <textarea id="hand-ins" spellcheck="false" aria-label=${say("paste")} placeholder=${say("paste")} .value=${pasted}
          @input=${(/** @type {Event} */ event) => set({ pasted: typedIn(event) })}></textarea>
      </div>
      ${isBusy ? progressBar(t("computing"), reading ? null : python.progress) : nothing}
      ${marks ? html`<div id="marks" class="form ${isBusy ? "outdated" : ""}">${results(marks, hasHandIns && !isBusy)}</div>` : nothing}
    </div>`;
}

/** @type {(label: string, share: number | null) => unknown} */
const progressBar = (label, share) => html`
  <p class="row" id="marking-progress" role="status">
    ${share === null ? html`<progress aria-label=${label}></progress>` : html`<progress aria-label=${label} value=${share}></progress>`}
    <span>${label}</span>
  </p>`;

/** @type {(marks: MarksReply, isFresh: boolean) => unknown} */
function results({ title, kind, header, rows, rivals, slips, problems, waiting, csv }, isFresh) {
  return html`
    <div class="row spread">
      <h3>${say("marked", { title, count: rows.length })}</h3>
      ${rows.length ? html`<button id="save-marks" class="primary" ?disabled=${!isFresh} @click=${() => download("marks.csv", csv)}>${say("save_marks")}</button>` : nothing}
    </div>
    <p class="quiet">${say("kind")} · ${say(`kind.${kind}`)}</p>
    ${waiting.length ? programs(waiting) : nothing}
    ${problems.length ? html`<div class="outcome wrong" id="mark-problems"><b>${say("problems", { count: problems.length })}</b>${problems.map((sentence) => html`<p>${sentence}</p>`)}</div>` : nothing}
    ${
      slips.length
        ? html`
      <div class="outcome" id="class-slips">
        <b>${say("slips")}</b>
        ${slips.map(([slip, count]) => html`<p>${say("slip_count", { slip, count })}</p>`)}
      </div>`
        : nothing
    }
    ${
      rows.length
        ? html`
      <div class="scroll" tabindex="0" role="group" aria-label=${title}>
        <table class="marks">
          <thead><tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
          <tbody>${rows.map((row, at) => line(row, rivals[at]))}</tbody>
        </table>
      </div>`
        : nothing
    }`;
}

/** @type {(cells: string[], rival: string) => unknown} `rival` is its code, if its ID has others */
function line(cells, rival) {
  /** @param {MouseEvent} event another row's button may have taken this one's place */
  function leaveOut(event) {
    if (event.detail > 1) return;
    keep({ leftOut: [...pile.leftOut, rival] });
    offerUndo("left_out", () => keep({ leftOut: pile.leftOut.filter((code) => code !== rival) }));
  }
  const note = cells.at(-1);
  return html`
    <tr>
      ${cells.slice(0, -1).map((cell) => html`<td>${cell}</td>`)}
      ${rival ? html`<td>${note} <button class="link" @click=${leaveOut}>${say("leave_out")}</button></td>` : html`<td>${note}</td>`}
    </tr>`;
}

/** @param {MarksReply["waiting"]} waiting */
function programs(waiting) {
  const { value: setup, ...failure } = packOnShow("code");
  const { done, total } = running;
  if (total)
    return html`${progressBar(say("running", { done, total }), done / total)}
      <p><button id="stop-programs" @click=${stopRunning}>${say("stop")}</button></p>`;
  return html`
    ${problem(running.failed ? { error: setup?.words.failed } : failure)}
    <p class="row">
      <button id="run-programs" class="primary" ?disabled=${!setup} @click=${() => runPrograms(setup, waiting)}>${say("run", { count: waiting.length })}</button>
      <span class="quiet">${say("about_running")}</span>
    </p>`;
}

/** @param {Event} event */
async function picked(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  await add([...(input.files ?? [])]);
  input.value = "";
}

// While Mark is on show, a file that is dropped anywhere is a hand-in, and not a table.
window.addEventListener(
  "drop",
  (event) => {
    if (!document.querySelector(".marking") || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    add([...event.dataTransfer.files]);
  },
  true,
);

/** @param {File[]} dropped one that cannot be read, such as a folder, is named as holding nothing */
async function add(dropped) {
  reading++;
  refresh();
  /** @type {[string, string][]} */
  const contents = [];
  for (const file of dropped) {
    const isTask = await isLessonFile(file).catch(() => false);
    // A student could send a task of her own, so one among the hand-ins replaces none.
    if (isTask && dropped.length === 1 && file.size <= start.maxBytes)
      set({ link: await file.text() });
    else
      contents.push([
        file.name,
        file.size > start.maxBytes ? "" : await toBase64(file).catch(() => ""),
      ]);
  }
  const found = await askOnce("codes", { files: contents });
  // To open a file again is to take back its leaving out.
  const again = new Set(found?.map(([, code]) => code));
  const leftOut = pile.leftOut.filter((code) => !again.has(code));
  keep({ found: [...pile.found, ...(found ?? [])], leftOut });
  reading--;
  refresh();
}
