// Classifying: one row from a form, or many pasted rows.

import { html, nothing } from "lit-html";
import { askOnce } from "../queries.js";
import { RESULTS_PAGE, unblocked } from "../scene.js";
import { lesson, update, withEntry } from "../state.js";
import { t } from "../words.js";
import { classChip } from "./classes.js";
import { noticeList } from "./remarks.js";
import { dropInto, fileButton, sourceBox } from "./source.js";
import { startSteps } from "./stepper.js";
import { download, pager, picker, problem, typedIn } from "./widgets.js";

/** @import { Scene } from "../scene.js" */
/** @import { Answer, FormField, Lesson, Replies, RowAnswer } from "../types" */

const FORM_FIELDS = 80;

/** @param {Lesson["lit"]} lit */
const light = (lit) => update({ lit, step: null, folds: unblocked() });

/** @param {KeyboardEvent} event */
const lightOnTab = ({ key }) =>
  key === "Tab" && lesson.lit === null && !lesson.step && light("form");

/** @param {Scene} scene */
export function classifyPanel({
  tree,
  form,
  answers: { single, pasted },
  outdated,
  practice,
  isGrowing,
}) {
  const fields = tree?.form.slice(0, FORM_FIELDS) ?? [];
  const results = pasted?.error ? undefined : pasted?.value;
  return html`
    <section class="card classify" aria-labelledby="classify-title" ?hidden=${!!practice || isGrowing} @drop=${dropInto("rows")}>
      <div class="title"><h2 id="classify-title">${t("classify")}</h2></div>
      <div class="fields" id="form" @keyup=${lightOnTab}>${fields.map((field, at) => formField(field, at, form[at][1]))}</div>
      <div id="answer" class=${outdated ? "outdated" : ""} aria-live="polite">
        ${single.error ? problem(single) : single.value ? answerLine(single.value, "form", nothing) : nothing}
      </div>
      ${sourceBox("rows", t("rows_label"), t("rows_placeholder", { columns: tree?.inputs.join(", ") ?? "" }))}
      <div class="on-demand ${lesson.rows === "" ? "" : "wanted"}">${fileButton("rows")}</div>
      ${problem(pasted)}
      ${noticeList("rows-notices", results?.notices ?? [])}
      ${results ? summaryLine(results) : nothing}
      <div id="results" class=${outdated ? "outdated" : ""}>${results ? html`<ol>${results.answers.map(pastedRow)}</ol>` : nothing}</div>
      ${results ? pager(results.start, RESULTS_PAGE, results.total, "rows_shown", light) : nothing}
    </section>`;
}

/** @type {(field: FormField, at: number, value: string) => unknown} */
export function formField({ name, values, listed }, at, value) {
  /** @param {string} typed */
  function set(typed) {
    update({ form: withEntry(lesson.form, name, typed) });
    light("form");
  }
  if (listed) {
    const offered = [...new Set([...values, value])].filter((choice) => choice !== "?");
    return picker(
      `form-${at}`,
      name,
      [
        ...offered.map((choice) => /** @type {[string, string]} */ ([choice, choice])),
        ["?", t("missing")],
      ],
      value,
      set,
    );
  }
  return html`
    <label class="field">
      <span>${name}</span>
      <input id="form-${at}" size="8" autocomplete="off" .value=${value} @input=${(/** @type {Event} */ event) => set(typedIn(event))} />
    </label>`;
}

/** @param {RowAnswer} row */
const pastedRow = (row) => html`
  <li>${
    row.answer
      ? answerLine(row.answer, row.at, cellsOf(row))
      : html`<p class="banner bad" role="alert">${row.problem}</p>`
  }</li>`;

/** @param {RowAnswer} row the lit one shows which column each cell went to */
function cellsOf({ at, number, cells }) {
  const shown =
    lesson.lit === at
      ? cells.map(
          ([name, cell]) => html`<span class="cell"><small>${name}</small> ${cell || "?"}</span> `,
        )
      : cells.map(([, cell]) => cell).join(", ");
  return html`<span class="cells">${number}. ${shown} </span>`;
}

/** @type {(answer: Answer, row: number | "form", cells: unknown) => unknown} */
function answerLine({ label, color, route, notes, shares }, row, cells) {
  const isLit = lesson.lit === row;
  const stepThrough = () => {
    light(row);
    startSteps("classify");
  };
  const way = html`${classChip(color, label)}<span>${cells}<span class="route">${route}</span></span>`;
  // The form's answer is lit by using the form, until pasted rows compete for the light.
  const isOnly = row === "form" && lesson.rows === "";
  return html`
    <div class="answer ${isLit ? "lit" : ""}">
      ${isOnly ? html`<div class="way" @click=${() => light(row)}>${way}</div>` : html`<button class="way" aria-pressed=${isLit} title=${t("show_path")} @click=${() => light(row)}>${way}</button>`}
      ${isLit ? html`<button class="link" @click=${stepThrough}>${t("step_row")}</button>` : nothing}
      ${[...notes, shares].filter(Boolean).map((note) => html`<p class="note">${note}</p>`)}
    </div>`;
}

/** @param {Replies["classify"]} results */
function summaryLine({ summary, hasDoubts }) {
  async function save() {
    const text = await askOnce("export", { format: "csv" });
    if (text) download("classified.csv", text);
  }
  return html`
    <p class="row spread">
      <span class=${hasDoubts ? "doubtful" : "quiet"} id="results-summary">${summary}</span>
      <button id="save-csv" @click=${save}>${t("save_csv")}</button>
    </p>`;
}
