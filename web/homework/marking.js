// Mark: the teacher drops the hand-ins, and gets the class's marks and mistakes.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { offerUndo } from "../keeping.js";
import { fromBase64 } from "../link.js";
import { packOnShow } from "../packs.js";
import { python } from "../python.js";
import { ask, askOnce } from "../queries.js";
import { disclosure, download, problem, typedIn } from "../views/widgets.js";
import { t } from "../words.js";
import { opening, openPicked } from "./opening.js";
import { changePile, isStored, NO_HAND_INS, pile } from "./pile.js";
import { running, runPrograms, stopRunning } from "./running.js";
import { askTask } from "./setting.js";
import { say, withWords } from "./words.js";

/** @import { Scene } from "../scene.js" */
/** @import { MarksReply } from "../types" */

/** @type {(part: "link" | "pasted" | "classList") => (event: Event) => void} */
const typeInto = (part) => (event) => changePile({ [part]: typedIn(event) });

/** @param {Scene} scene */
export const panel = (scene) => withWords(() => marking(scene));

/** @param {Scene} scene */
function marking(scene) {
  const { link, found, pasted, leftOut, runs, classList } = pile;
  const asSet = link.trim() ? null : askTask(scene);
  const task =
    link.trim() || (asSet?.fresh && !asSet.error && "value" in asSet && asSet.value?.task);
  const args = { task, pile: { found, pasted, leftOut, runs, classList } };
  // A program's result does not stop the marking in hand, or results could come too fast to show.
  const how = { when: !!task, slow: !running.total };
  const reply = task || asSet ? ask("marks", args, how) : null;
  const marks = reply?.error || asSet?.error ? undefined : reply?.value;
  const hasHandIns = found.length > 0 || pasted.trim() !== "";
  const isFresh = !opening && !!reply?.fresh;
  const isMarking = hasHandIns && !!reply && !reply.fresh && !asSet?.error && !running.total;
  const isBusy = opening > 0 || isMarking;
  return html`
    <div class="marking form">
      <label class="field">
        <span>${say("which_task")}</span>
        <input id="mark-link" placeholder=${asSet ? say("as_set") : ""} .value=${live(link)} @input=${typeInto("link")} />
      </label>
      ${problem(asSet)} ${problem(reply)}
      ${!reply && hasHandIns ? problem({ error: say("needs_task") }) : nothing}
      ${pile.wasLost ? problem({ error: say("was_lost") }) : nothing}
      ${hasHandIns && !isStored ? problem({ error: say("not_stored") }) : nothing}
      <div class="dropping">
        <p class="row">
          <label class="button">${say("pick_files")}<input id="hand-ins-file" class="unseen" type="file" multiple @change=${openPicked} /></label>
          <label class="button">${say("pick_folder")}<input id="hand-ins-folder" class="unseen" type="file" webkitdirectory @change=${openPicked} /></label>
          <span>${say("drop")}</span>
          ${hasHandIns ? html`<button class="link" id="clear-hand-ins" @click=${clear}>${say("clear")}</button>` : nothing}
        </p>
        <textarea id="hand-ins" spellcheck="false" aria-label=${say("paste")} placeholder=${say("paste")} .value=${pasted}
          @input=${typeInto("pasted")}></textarea>
      </div>
      ${disclosure("class-list-box", say("class_list"), classListBox)}
      ${isBusy ? progressBar(t("computing"), python.progress) : nothing}
      ${marks ? html`<div id="marks" class="form ${isBusy ? "outdated" : ""}">${results(marks, isFresh, () => saveWorkbook(args))}</div>` : nothing}
    </div>`;
}

const classListBox = () => html`
  <textarea id="class-list" spellcheck="false" aria-label=${say("class_list")} placeholder=${say("class_list_help")}
    .value=${pile.classList} @input=${typeInto("classList")}></textarea>`;

function clear() {
  const { found, pasted, leftOut, runs } = pile;
  changePile(NO_HAND_INS);
  offerUndo("cleared", () =>
    changePile({
      found: [...found, ...pile.found],
      pasted: [pasted, pile.pasted].filter(Boolean).join("\n"),
      leftOut,
      runs,
    }),
  );
}

/** @param {object} args those that the marks on show were asked with */
async function saveWorkbook(args) {
  const base64 = await askOnce("marks_workbook", args);
  if (base64) download("marks.xlsx", fromBase64(base64));
}

/** @type {(label: string, share: number | null) => unknown} */
const progressBar = (label, share) => html`
  <p class="row" id="marking-progress" role="status">
    ${share === null ? html`<progress aria-label=${label}></progress>` : html`<progress aria-label=${label} value=${share}></progress>`}
    <span>${label}</span>
  </p>`;

/** @type {(marks: MarksReply, isFresh: boolean, saveWorkbook: () => void) => unknown} */
function results(marks, isFresh, saveWorkbook) {
  const { title, kind, header, rows, rivals, slips, problems, notes, missing, waiting } = marks;
  const saving = html`
    <p class="row">
      <button id="save-workbook" class="primary" ?disabled=${!isFresh} @click=${saveWorkbook}>${say("save_workbook")}</button>
      <button id="save-marks" ?disabled=${!isFresh} @click=${() => download("marks.csv", marks.csv)}>${say("save_marks")}</button>
      <span class="quiet">${say("about_saving")}</span>
    </p>`;
  return html`
    <h3>${say("marked", { title, count: rows.length })}</h3>
    <p class="quiet">${say("kind")} · ${say(`kind.${kind}`)}</p>
    ${waiting.length ? programs(waiting) : nothing}
    ${rows.length ? saving : nothing}
    ${warnings("mark-missing", say("missing", { count: missing.length }), missing)}
    ${warnings("mark-problems", say("problems", { count: problems.length }), problems)}
    ${notes.length ? html`<div id="mark-notes" class="quiet">${notes.map((note) => html`<p>${note}</p>`)}</div>` : nothing}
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

/** @type {(id: string, heading: string, lines: string[]) => unknown} */
function warnings(id, heading, lines) {
  if (!lines.length) return nothing;
  return html`
    <div class="outcome wrong" id=${id} tabindex="0" role="group" aria-label=${heading}>
      <b>${heading}</b>${lines.map((line) => html`<p>${line}</p>`)}
    </div>`;
}

/** @type {(cells: string[], rival: string) => unknown} `rival` is its code, if its ID has others */
function line(cells, rival) {
  /** @param {MouseEvent} event another row's button may have taken this one's place */
  function leaveOut(event) {
    if (event.detail > 1) return;
    changePile({ leftOut: [...pile.leftOut, rival] });
    offerUndo("left_out", () =>
      changePile({ leftOut: pile.leftOut.filter((code) => code !== rival) }),
    );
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
