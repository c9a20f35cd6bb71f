// Writing ID3 here: six steps, each with its task, an example, hints, and its own verdict.

import { html, nothing } from "lit-html";
import { discard } from "../keeping.js";
import { lesson, refresh, update } from "../state.js";
import { problem } from "../views/widgets.js";
import { course, say } from "./course.js";
import { goToLine } from "./editor.js";
import { askReport, last } from "./examining.js";
import { changedSince, finding, MARKS } from "./report.js";

/** @import { CodeJob, CodeReport } from "../types" */

/** @type {Map<string, number>} how many hints each step shows */
const hintsShown = new Map();

export function stepsTab() {
  const at = Math.min(Math.max(Math.trunc(lesson.codeStep), 0), course.steps.length - 1);
  const { role, task, example, hints } = course.steps[at];
  const result = askReport();
  const report = result?.error ? undefined : result?.value;
  const shown = hintsShown.get(role) ?? 0;
  function hint() {
    hintsShown.set(role, shown + 1);
    refresh();
  }
  return html`
    ${lesson.code.includes(`def ${role}(`) ? nothing : html`<p>${startButton()}</p>`}
    <div class="row six">
      ${course.steps.map((step, place) => {
        const status = report?.jobs[place].status ?? "";
        return html`<button id="code-step-${place}" class=${status} aria-pressed=${place === at} @click=${() => goToStep(place)}>${place + 1} ${step.role} ${MARKS[status] ?? ""}</button>`;
      })}
    </div>
    <h3>${say("step", { number: at + 1, role })}</h3>
    <p>${task}</p>
    <pre class="code" tabindex="0" role="group" aria-label=${say("example")}>${example}</pre>
    <ol id="hints" aria-live="polite">${hints.slice(0, shown).map((text) => html`<li>${text}</li>`)}</ol>
    ${shown < hints.length ? html`<p><button id="code-hint" @click=${hint}>${say("hint")}</button></p>` : nothing}
    ${problem(result)}
    <div id="step-verdict" aria-live="polite">${report ? html`${changedSince(last.check)}${verdict(report.jobs[at], report, at)}` : nothing}</div>`;
}

/** @type {(job: CodeJob, report: CodeReport, at: number) => unknown} */
function verdict({ status, error, reason }, { jobs, first, verdict: whole, headline }, at) {
  if (error) return finding(error);
  // An error outside the six functions, such as a line that Python cannot read, has no step.
  if (first && !jobs.some((job) => job.error)) return finding(first);
  if (status !== "right") return html`<p class="outcome">${reason || say("step_missing")}</p>`;
  const next = jobs.findIndex((job, place) => place !== at && job.status !== "right");
  if (next < 0 && whole === "right") return html`<p class="outcome good">${say("all_right")}</p>`;
  if (next < 0) return html`<p class="outcome">${headline}</p>`;
  return html`
    <div class="outcome good">
      <p>${say("step_right")} <button id="code-next" class="primary" @click=${() => goToStep(next)}>${say("next")}</button></p>
    </div>
    ${whole === "wrong" ? html`<p class="outcome wrong">${headline}</p>` : nothing}`;
}

export function startButton() {
  function begin() {
    const change = lesson.code.trim() ? discard : update;
    change({ code: course.starter, functions: [], codeTab: "steps" });
    last.check = null;
    goToStep(0);
  }
  return html`<button id="start-steps" @click=${begin}>${say("intro.start")}</button>`;
}

/** @param {number} codeStep the cursor goes to where that function waits to be written */
function goToStep(codeStep) {
  update({ codeStep });
  const lines = lesson.code.split("\n");
  const start = lines.findIndex((line) => line.startsWith(`def ${course.steps[codeStep].role}(`));
  const isEmpty = start >= 0 && lines[start + 2]?.trim() === "";
  // On a phone, that would take her away from a task that she has not read yet.
  if (isEmpty && matchMedia("(min-width: 900px)").matches) setTimeout(() => goToLine(start + 3));
}
