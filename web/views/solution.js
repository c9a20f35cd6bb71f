// The worked solution for the whole tree.

import { html } from "lit-html";
import { ask, askOnce, isLate } from "../queries.js";
import { t } from "../words.js";
import { fillSheet, printSheet } from "./paper.js";
import { download, problem, prose } from "./widgets.js";

/** @param {import("../scene.js").Scene} scene */
export function panel({ ready, outdated }) {
  const solution = ask("solution", {}, { when: ready });
  /** @type {(format: string, name: string) => Promise<void>} */
  async function save(format, name) {
    const text = await askOnce("export", { format });
    if (text) download(name, text);
  }
  function ownPrint() {
    if (solution.value) fillSheet(solution.value);
  }
  if (solution.error) return problem(solution);
  return html`
    <div class="row">
      <button id="print-solution" ?disabled=${!ready} @click=${() => printSheet(true)}>${t("print")}</button>
      <button id="save-markdown" ?disabled=${!ready} @click=${() => save("markdown", "solution.md")}>Markdown</button>
      <button id="save-latex" ?disabled=${!ready} @click=${() => save("latex", "solution.tex")}>LaTeX</button>
    </div>
    <div id="solution" class=${outdated || isLate(solution) ? "outdated" : ""} @printing=${ownPrint}>${prose(solution.value)}</div>`;
}
