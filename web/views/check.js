// Check my tree.

import { html, nothing } from "lit-html";
import { ask, isLate } from "../queries.js";
import { lesson, update } from "../state.js";
import { t } from "../words.js";
import { problem, prose, typedIn } from "./widgets.js";

/** @param {import("../scene.js").Scene} scene */
export function panel({ ready, outdated }) {
  const { answer } = lesson;
  const result = answer.trim() ? ask("check", { answer }, { when: ready }) : null;
  const verdict = result?.error ? undefined : result?.value;
  return html`
    <label class="field wide">
      <span>${t("check_label")}</span>
      <textarea id="answer-tree" spellcheck="false" placeholder="{'Outlook': {'Sunny': …}}" .value=${answer}
        @input=${(/** @type {Event} */ event) => update({ answer: typedIn(event) })}></textarea>
    </label>
    ${problem(result)}
    <div id="verdict" class=${outdated || (result && isLate(result)) ? "outdated" : ""} aria-live="polite">
      ${
        verdict
          ? html`
        <div class="outcome ${verdict.correct ? "good" : "wrong"}">${verdict.sentences.map((sentence) => html`<p>${sentence}</p>`)}</div>
        ${prose(verdict.html)}`
          : nothing
      }
    </div>
    <p class="quiet">${t("check_help")}</p>`;
}
