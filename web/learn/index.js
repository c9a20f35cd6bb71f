// Learn: a first lesson, for someone who has never heard of entropy. The build worked out its figures.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { packOnShow } from "../packs.js";
import { goTo } from "../places.js";
import { drawingOf, pictureOf } from "../scene.js";
import { lesson, update } from "../state.js";
import { poster } from "../views/poster.js";
import { problem } from "../views/widgets.js";
import { t } from "../words.js";
import { building } from "./building.js";
import { say, use } from "./course.js";
import { days, gain, mixing, sorting } from "./sorting.js";
import { overfitting, walking } from "./using.js";

/** @import { Course, Page } from "./course.js" */

/** @type {[name: string, page: (course: Course) => Page][]} */
const PAGES = [
  ["days", days],
  ["sort", sorting],
  ["mix", mixing],
  ["gain", gain],
  ["build", building],
  ["walk", walking],
  ["overfit", overfitting],
  ["end", ending],
];

export function panel() {
  const { value, ...failure } = packOnShow("learn");
  return html`<main class="learn" tabindex="-1" aria-busy=${!value && !failure.error}>${value ? page(value) : problem(failure)}</main>`;
}

/** @param {Course} course */
function page(course) {
  use(course);
  const at = Math.min(Math.max(Math.trunc(lesson.learnt), 0), PAGES.length - 1);
  const [name, make] = PAGES[at];
  const { picture, controls, reply, isDone } = make(course);
  /** @param {number} learnt */
  const turn = (learnt) => () => {
    update({ learnt });
    window.scrollTo(0, 0);
    setTimeout(() => document.getElementById("learn-title")?.focus({ preventScroll: true }));
  };
  return keyed(
    name,
    html`
    <div class="telling">
      <label class="row quiet"><progress max=${PAGES.length} value=${at + 1}></progress>${t("step_of", { step: at + 1, total: PAGES.length })}</label>
      <h2 id="learn-title" tabindex="-1">${say(`${name}.title`)}</h2>
      ${say(`${name}.text`, { all: course.nodes[0].heap.figure })
        .split("\n")
        .map((text) => html`<p>${text}</p>`)}
      <p class="task">${say(`${name}.task`)}</p>
    </div>
    <div class="doing" @click=${keepInView} @change=${keepInView}>
      <div class="picture ${name}">${picture}</div>
      <div class="row choices">${controls}</div>
      <p id="learn-reply" class="reply ${isDone ? "good" : ""}" aria-live="polite">${reply}</p>
    </div>
    <div class="row spread turning">
      ${at > 0 ? html`<button id="learn-back" @click=${turn(at - 1)}>${t("step_back")}</button>` : html`<span></span>`}
      ${at + 1 < PAGES.length ? html`<button id="learn-next" class=${isDone ? "primary" : ""} @click=${turn(at + 1)}>${say("next")}</button>` : nothing}
    </div>`,
  );
}

/** @param {Event} event on a phone, the reply to a tap may be below the screen's edge */
function keepInView({ currentTarget }) {
  setTimeout(() => /** @type {Element} */ (currentTarget).scrollIntoView({ block: "nearest" }));
}

/** @type {(course: Course) => Page} */
function ending({ tree }) {
  function ownTable() {
    goTo("explore", { tool: "working" });
    setTimeout(() => document.getElementById("data")?.click());
  }
  return {
    picture: poster({ ...pictureOf(drawingOf(tree), [], []), selected: -1 }),
    controls: html`
      <button id="to-explore" class="primary" @click=${ownTable}>${say("end.explore")}</button>
      <button id="to-practise" @click=${() => goTo("practise")}>${say("end.practise")}</button>
      <button id="to-code" @click=${() => goTo("code")}>${say("end.code")}</button>
      <button @click=${() => update({ learnt: 0 })}>${t("start_again")}</button>`,
  };
}
