// The steps, under the diagram.

import { html, nothing } from "lit-html";
import { onReply } from "../queries.js";
import { unblocked } from "../scene.js";
import { lesson, refresh, update } from "../state.js";
import { t } from "../words.js";

/** @import { Scene } from "../scene.js" */

const PLAY_MS = 1400;

let player = 0;
let total = Infinity;
onReply("step", (step) => {
  total = step.total;
});

/** @param {string} mode "grow", "prune" or "classify" */
export function startSteps(mode) {
  total = Infinity;
  update({ step: { mode, index: 0 }, folds: unblocked(), opened: null });
  // The button that started the steps may be gone, and the keyboard needs somewhere to be.
  setTimeout(() => document.getElementById("step-next")?.focus());
}

/** @param {number} index */
function go(index) {
  if (lesson.step)
    update({
      step: { ...lesson.step, index: Math.max(0, Math.min(index, total - 1)) },
      opened: null,
    });
}

function pause() {
  clearInterval(player);
  player = 0;
  refresh();
}

function play() {
  const advance = () =>
    lesson.step && lesson.step.index < total - 1 ? go(lesson.step.index + 1) : pause();
  player = setInterval(advance, PLAY_MS);
  go(lesson.step?.index === total - 1 ? 0 : (lesson.step?.index ?? 0) + 1);
}

window.addEventListener("keydown", (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const typing = /** @type {Element} */ (event.target).closest?.("input, textarea, select");
  if (!lesson.step || !move || typing || event.defaultPrevented || event.altKey) return;
  event.preventDefault();
  go(lesson.step.index + move);
});

/** @param {Scene} scene */
export function stepper({ step, isStepping, table, tree, practice }) {
  if (lesson.step && isStepping) return steps(lesson.step.index, step);
  const canGrow = table && !practice;
  return html`
    <div class="row">
      ${canGrow ? html`<button id="step-grow" @click=${() => startSteps("grow")}>${t("step_grow")}</button>` : nothing}
      ${tree?.pruned && !practice ? html`<button id="step-prune" @click=${() => startSteps("prune")}>${t("step_prune")}</button>` : nothing}
    </div>`;
}

/** @param {number} index @param {Scene["step"]} step */
function steps(index, step) {
  /** @type {(name: string, to: number, sign: string) => unknown} */
  const button = (name, to, sign) =>
    html`<button id="step-${name}" aria-label=${t(`step_${name}`)} title=${t(`step_${name}`)} @click=${() => go(to)}>${sign}</button>`;
  const stop = () => {
    update({ step: null });
    setTimeout(() => document.getElementById("step-grow")?.focus());
  };
  return html`
    <div class="steps">
      <div class="row spread">
        <span class="row">
          ${button("first", 0, "|‹")} ${button("back", index - 1, "‹")} ${button("next", index + 1, "›")}
          ${button("last", step?.total ?? index, "›|")}
          <button id="step-play" @click=${player ? pause : play}>${t(player ? "pause" : "play")}</button>
        </span>
        <span class="quiet" id="step-number">${step ? t("step_of", { step: step.index + 1, total: step.total }) : ""}</span>
        <button id="step-stop" @click=${stop}>${t("step_stop")}</button>
      </div>
      <p id="step-sentence" aria-live="polite">${step?.sentence}</p>
    </div>`;
}

/** @param {import("../types").Recursing} step */
export const recursion = ({ line, remaining, returned, soFar }) => html`
  <p class="quiet">${remaining}</p>
  <ol class="code pseudocode" aria-label=${t("pseudocode")}>
    ${t("code")
      .split("\n")
      .map((text, at) => html`<li aria-current=${at === line ? "step" : nothing}>${text}</li>`)}
  </ol>
  <dl class="built">
    <dt>${t("returns")}</dt><dd><code id="step-returned">${returned ?? "–"}</code></dd>
    <dt>${t("so_far")}</dt><dd><code id="step-so-far">${soFar}</code></dd>
  </dl>`;
