// The report: the verdict, the one thing to fix first, and then the details.

import { html, nothing } from "lit-html";
import { lesson, update, withEntry } from "../state.js";
import { optionList, problem, prose, typedIn } from "../views/widgets.js";
import { say } from "./course.js";
import { goToLine } from "./editor.js";
import { askReport, check, last } from "./examining.js";

/** @import { CodeFinding, CodeJob, CodeReport } from "../types" */

export const MARKS = /** @type {Record<string, string>} */ ({ right: "✓", error: "✗", wrong: "✗" });
export const TONES = /** @type {Record<string, string>} */ ({
  right: "good",
  wrong: "wrong",
  unchecked: "",
});

export function reportTab() {
  const result = askReport();
  const report = result?.value;
  if (!report || result.error) return result ? problem(result) : html`<p>${say("intro.check")}</p>`;
  return html`
    <p id="code-verdict" class="outcome ${toneOf(report.verdict, last.check)}" role="status">${report.headline}</p>
    ${changedSince(last.check)}
    ${report.first ? finding(report.first) : nothing}
    ${report.details.length ? html`<p id="code-details" class="quiet">${report.details.join(" ")}</p>` : nothing}
    ${report.offersTables ? html`<p><button id="offer-tables" class="primary" @click=${() => update({ codeTab: "tables" })}>${say("tables.offer")}</button></p>` : nothing}
    ${report.defined.length ? html`<h3>${say("jobs")}</h3><ul class="jobs">${report.jobs.map((job) => jobLine(job, report))}</ul>` : nothing}
    ${laterErrors(report).map((found) => html`<details class="later"><summary>${found.opening}</summary>${evidence(found)}</details>`)}
    ${report.weaknesses.length ? html`<h3>${say("weaknesses")}</h3>` : nothing}
    ${report.weaknesses.map((found) => html`<details class="weakness"><summary>${found.opening}</summary>${evidence(found)}</details>`)}
    ${report.notes.length ? html`<h3>${say("notes")}</h3>` : nothing}
    ${report.notes.map(([line, text]) => html`<p class="note">${text} ${lineButton(line)}</p>`)}`;
}

/** @param {CodeReport} report */
const laterErrors = ({ jobs, first }) =>
  jobs.flatMap(({ error }) => (error && error.opening !== first?.opening ? [error] : []));

/** @type {(verdict: string, result: {code: string} | null) => string} no colour once it is out of date */
export const toneOf = (verdict, result) => (result?.code === lesson.code ? TONES[verdict] : "");

/** @param {{code: string} | null} result */
export const changedSince = (result) =>
  result && result.code !== lesson.code ? html`<p class="banner">${say("changed")}</p>` : nothing;

/** @type {(job: CodeJob, report: CodeReport) => unknown} with a menu to correct the match */
function jobLine({ role, name, status, said, reason }, { defined }) {
  /** @param {Event} event */
  function choose(event) {
    const picked = typedIn(event);
    update({ functions: withEntry(lesson.functions, role, picked === "?" ? null : picked) });
    check();
  }
  const isChosen = lesson.functions.some(([other]) => other === role);
  /** @type {[string, string][]} */
  const choices = [
    ["", say("none")],
    ...defined.map((own) => /** @type {[string, string]} */ ([own, own])),
  ];
  if (isChosen) choices.push(["?", say("guess")]);
  return html`
    <li id="job-${role}" class=${status}>
      <code>${role}</code>
      <select aria-label=${say("match", { role })} ?disabled=${last.isBusy} @change=${choose}>${optionList(choices, name)}</select>
      <b>${MARKS[status] ?? ""} ${said}</b>
      ${reason ? html`<small>${reason}</small>` : nothing}
    </li>`;
}

/** @param {CodeFinding} found */
export const finding = (found) =>
  html`<section class="finding"><h3>${found.opening}</h3>${evidence(found)}</section>`;

/** @param {CodeFinding} found */
const evidence = ({ html: input, causes, line, working }) => html`
  ${causes.length ? html`<div class="outcome">${causes.map((cause) => html`<p>${cause}</p>`)}${line ? html`<p>${lineButton(line)}</p>` : nothing}</div>` : nothing}
  ${line && !causes.length ? html`<p>${lineButton(line)}</p>` : nothing}
  ${prose(input)}
  ${working ? html`<h4>${say("working")}</h4>${prose(working)}` : nothing}`;

/** @param {number} line */
export const lineButton = (line) =>
  html`<button class="link" @click=${() => goToLine(line)}>${say("line", { line })}</button>`;
