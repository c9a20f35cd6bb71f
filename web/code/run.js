// Her program on the open table: what it prints, its tree, and its calls.

import { html, nothing } from "lit-html";
import { drawingOf, pictureOf } from "../scene.js";
import { lesson } from "../state.js";
import { poster } from "../views/poster.js";
import { problem } from "../views/widgets.js";
import { say } from "./course.js";
import { askRun, last } from "./examining.js";
import { changedSince, finding, lineButton } from "./report.js";

/** @import { CodeCall, FlatTree } from "../types" */

const DEEPEST = 12; // deeper calls are indented no further

export function runTab() {
  const result = askRun();
  const run = result?.value;
  if (!run || result.error) return result ? problem(result) : html`<p>${say("intro.run")}</p>`;
  return html`
    ${changedSince(last.run)}
    ${last.run?.data === lesson.data ? nothing : html`<p class="banner">${say("other_table")}</p>`}
    <p id="run-verdict" class="outcome ${run.correct ? "good" : "wrong"}" role="status">${run.headline}</p>
    ${run.calls.length ? html`<p class="quiet">${say("as_text")}</p>` : nothing}
    ${run.notes.map(([line, text]) => html`<p class="note">${text} ${lineButton(line)}</p>`)}
    ${run.printed ? html`<h3>${say("printed")}</h3><pre id="printed" class="code" tabindex="0">${run.printed}</pre>` : nothing}
    ${run.dict ? html`<h3>${say("tree")}</h3>${run.tree ? picture(run.tree) : nothing}<pre id="her-tree" class="code" tabindex="0">${run.dict}</pre>` : nothing}
    ${run.calls.length ? html`<h3>${say("calls")}</h3><ol id="calls">${run.calls.map(call)}</ol>` : nothing}
    ${run.leftOut ? html`<p class="quiet">${run.leftOut}</p>` : nothing}
    ${run.departure ? finding(run.departure) : nothing}`;
}

/** @param {FlatTree} tree */
const picture = (tree) =>
  html`<div class="her-picture">${poster({ ...pictureOf(drawingOf(tree), [], []), selected: -1 })}</div>`;

/** @param {CodeCall} made */
function call({ depth, text, answer, rows, departs }) {
  const line = html`<code>${text} <span>→ ${answer}</span></code> ${departs ? html`<b>${say("departs")}</b>` : nothing}`;
  return html`
    <li class=${departs ? "departs" : ""} style="--depth: ${Math.min(depth, DEEPEST)}">
      ${rows ? html`<details><summary>${line}</summary><pre class="code">${rows}</pre></details>` : line}
    </li>`;
}
