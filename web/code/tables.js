// The test tables: a way to check any program, by the trees that it prints somewhere else.

import { html, nothing } from "lit-html";
import { ask } from "../queries.js";
import { lesson, update, withEntry } from "../state.js";
import { copyButton, disclosure, download, problem, prose, typedIn } from "../views/widgets.js";
import { say } from "./course.js";
import { MARKS, TONES } from "./report.js";

/** @import { CodeTestTable } from "../types" */

export function tablesTab() {
  const result = ask("code_test_trees", { trees: lesson.testTrees });
  const found = result.value;
  if (!found) return problem(result);
  return html`
    <p>${say("tables.intro")}</p>
    ${problem(result)}
    ${lesson.testTrees.length ? html`<p id="tables-verdict" class="outcome ${TONES[found.verdict]}" role="status">${found.headline}</p>` : nothing}
    ${found.tables.map(testTable)}
    ${notebookAdvice()}`;
}

/** @param {CodeTestTable} table */
function testTable({ name, csv, status, said, html: explanation }) {
  const pasted = new Map(lesson.testTrees).get(name) ?? "";
  /** @param {Event} event */
  function edit(event) {
    update({ testTrees: withEntry(lesson.testTrees, name, typedIn(event) || null) });
  }
  const result = status === "missing" ? "" : `${MARKS[status] ?? ""} ${said}`;
  const title = html`${name} <b class="result ${status}">${result}</b>`;
  const content = () => html`
    <div class="test-table">
      <pre class="code" tabindex="0">${csv}</pre>
      <p class="row">
        ${copyButton(() => csv)}
        <button @click=${() => download(`${name}.csv`, csv)}>${say("tables.save", { name })}</button>
      </p>
      <label class="field">
        <span>${say("tables.tree", { name })}</span>
        <textarea spellcheck="false" .value=${pasted} @input=${edit}></textarea>
      </label>
      ${prose(explanation)}
    </div>`;
  return disclosure(`test-table-${name}`, title, content);
}

const notebookAdvice = () => html`
  <p class="quiet">${say("tables.pandas")}</p>
  <pre class="code" tabindex="0">import id3py; id3py.check_code(In)</pre>`;
