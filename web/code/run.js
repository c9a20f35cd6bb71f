// The program on the open table: what it prints, its tree, and its calls.

import { html, nothing } from "lit-html";
import { drawingOf, pictureOf } from "../scene.js";
import { fitsPoster, poster } from "../views/poster.js";
import { problem } from "../views/widgets.js";
import { say } from "./course.js";
import { askRun, last, tableKey } from "./examining.js";
import { changedSince, finding, lineButton, toneOf } from "./report.js";

/** @import { CodeCall, FlatTree } from "../types" */

const DEEPEST = 12; // deeper calls are indented no further

export function runTab() {
  if (last.run && last.run.table !== tableKey())
    return html`<p class="banner">${say("other_table")}</p>`;
  const result = askRun();
  const run = result?.value;
  if (!run || result.error) return result ? problem(result) : html`<p>${say("intro.run")}</p>`;
  return html`
    ${changedSince(last.run)}
    <p id="run-verdict" class="outcome ${toneOf(run.verdict, last.run)}" role="status">${run.headline}</p>
    ${run.calls.length ? html`<p class="quiet">${say("as_text")}</p>` : nothing}
    ${run.notes.map(([line, text]) => html`<p class="note">${text} ${lineButton(line)}</p>`)}
    ${run.printed ? html`<h3>${say("printed")}</h3><pre id="printed" class="code" tabindex="0">${run.printed}</pre>` : nothing}
    ${run.dict ? html`<h3>${say("tree")}</h3>${run.tree ? picture(run.tree) : nothing}<pre id="her-tree" class="code" tabindex="0">${run.dict}</pre>` : nothing}
    ${run.calls.length ? html`<h3>${say("calls")}</h3><ol id="calls">${run.calls.map(call)}</ol>` : nothing}
    ${run.leftOut ? html`<p class="quiet">${run.leftOut}</p>` : nothing}
    ${run.departure ? finding(run.departure) : nothing}`;
}

/** @param {FlatTree} tree nothing here can be clicked open, so it is drawn whole or not at all */
function picture(tree) {
  const whole = { ...pictureOf(drawingOf(tree), [], []), selected: -1, isOpen: () => true };
  return fitsPoster(whole) ? html`<div class="her-picture">${poster(whole)}</div>` : nothing;
}

/** @param {CodeCall} made */
function call({ depth, text, answer, rows, departs }) {
  const line = html`<code>${text} <span>→ ${answer}</span></code> ${departs ? html`<b>${say("departs")}</b>` : nothing}`;
  return html`
    <li class=${departs ? "departs" : ""} style="--depth: ${Math.min(depth, DEEPEST)}">
      ${rows ? html`<details><summary>${line}</summary><pre class="code">${rows}</pre></details>` : line}
    </li>`;
}
