// The open node of a practice or a homework: its figures to type, its choices, and help.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { ref } from "lit-html/directives/ref.js";
import { refresh, withEntry } from "../state.js";
import { t } from "../words.js";
import { classChip } from "./classes.js";
import { prose, typedIn } from "./widgets.js";

/** @import { Asked, OpenNode, Progress, Question, Step } from "../types" */
/** @typedef {{get: () => Progress | null | undefined, set: (progress: Progress) => void}} Store */
/** @typedef {{progress: Progress, change: (changes: (now: Progress) => Partial<Progress>) => void}} Work */
/** @typedef {{advice: string, warning: string, helpCosts: string[]}} Stakes what to say if the work is marked */

/** @type {Progress} */
export const FRESH = { steps: [], at: 0, typed: [], opened: null };
const LONGEST_FORMULA = 300;

/** The node at which she has been warned of empty boxes. */
let warnedAt = -1;

/** @type {(node: OpenNode, done: number, store: Store, stakes?: Stakes) => unknown} */
export function questions(node, done, store, stakes) {
  /** A right choice opens the next node, which starts with empty boxes. */
  function atOpenNode() {
    const stored = store.get() ?? FRESH;
    return stored.at === done ? stored : { ...FRESH, steps: stored.steps, at: done };
  }
  /** @type {Work} */
  const work = {
    progress: atOpenNode(),
    change: (changes) => store.set({ ...atOpenNode(), ...changes(atOpenNode()) }),
  };
  /** @type {(step?: Step, except?: unknown[]) => void} enters what is typed, and then takes the step */
  function take(step, except = []) {
    const waiting = unentered(atOpenNode()).filter(([, , id]) => !except.includes(id));
    const added = step ? [...waiting, step] : waiting;
    if (added.length) work.change((now) => ({ steps: [...now.steps, ...added] }));
  }
  const typed = new Map(work.progress.typed);
  const isMarked = !!stakes && node.questions.length > 1;
  const hasEmpty =
    isMarked && node.questions.some(({ whole }) => !(typed.get(whole.id) ?? whole.typed).trim());
  const isWarned = hasEmpty && warnedAt === done;
  /** @type {(kind: string, name: string) => (event: MouseEvent) => void} */
  const choose = (kind, name) => (event) => {
    if (hasEmpty && (!isWarned || event.detail > 1)) {
      warnedAt = done;
      refresh();
    } else take([done, kind, name, ""]);
  };
  /** @param {FocusEvent | KeyboardEvent} event a figure is entered by Enter, or by going to another box */
  function enter(event) {
    const box = event.target;
    if (!(box instanceof HTMLInputElement)) return;
    // While she works on its branches, a figure may well be half typed.
    const whole = box.closest(".parts") ? atOpenNode().opened : null;
    if (event instanceof FocusEvent) take(undefined, [box.dataset.id, whole]);
    else if (event.key === "Enter") take(undefined, [whole]);
  }
  /** @param {MouseEvent} event a double click on Hint must not give the working away */
  const help = (event) => event.detail < 2 && take([done, "help", "", ""]);
  const choices = work.progress.steps.filter(([, kind]) => kind === "split" || kind === "leaf");
  const hasNews = isWarned || node.mistake.length > 0;
  const said = [...node.slips, ...node.mistake];
  return keyed(
    done,
    html`
    <div class="questions" @focusin=${enter} @keydown=${enter}>${node.questions.map((asked) => withParts(asked, work))}</div>
    ${isMarked ? html`<p class="quiet">${stakes.advice}</p>` : nothing}
    <p class="row" id="practice-splits">
      <span>${t("split_on")}</span>${node.columns.map((name) => html`<button @click=${choose("split", name)}>${name}</button>`)}
    </p>
    <p class="row" id="practice-leaves">
      <span>${t("make_leaf")}</span>
      ${node.classes.map((name, at) => html`<button class="bare" @click=${choose("leaf", name)}>${classChip(at, name)}</button>`)}
    </p>
    <div class="feedback" aria-live="polite">
      ${isWarned ? html`<p class="banner" id="empty-boxes">${stakes?.warning}</p>` : nothing}
      ${said.length ? html`<div class="outcome wrong">${said.map((sentence) => html`<p>${sentence}</p>`)}</div>` : nothing}
      ${hasNews ? keyed(choices.length, html`<span ${ref(scrollDownTo)}></span>`) : nothing}
      ${node.hint ? html`<div class="outcome"><p>${node.hint}</p></div>` : nothing}
    </div>
    ${
      node.html
        ? prose(node.html)
        : html`<p class="row">
      <button id="help" @click=${help}>${t(node.help ? "show_working" : "hint")}</button>
      <span class="quiet">${stakes?.helpCosts[node.help]}</span>
    </p>`
    }`,
  );
}

/** @param {Element | undefined} end of what is said about a choice; on a phone it is out of view */
function scrollDownTo(end) {
  queueMicrotask(() => end?.scrollIntoView({ block: "nearest" }));
}

/** @type {(sentences: string[], isFaultless: boolean) => unknown} */
export const summary = (sentences, isFaultless) => html`
  <div class="outcome ${isFaultless ? "good" : ""}" id="summary" role="status">
    <p><b>${t("practice_done")}</b></p>
    ${sentences.map((sentence) => html`<p>${sentence}</p>`)}
  </div>`;

/** @type {(progress: Progress) => Step[]} a step for each figure that has been typed since its last */
export function unentered({ steps, at, typed }) {
  const here = steps.filter(([node, kind]) => node === at && kind === "figure");
  const last = new Map(here.map(([, , id, text]) => [id, text]));
  return typed
    .filter(([id, text]) => text.trim() && last.get(id) !== text)
    .map(([id, text]) => [at, "figure", id, text]);
}

/** @type {(asked: Asked, work: Work) => unknown} */
function withParts({ whole, parts }, work) {
  const isOpen = work.progress.opened === whole.id;
  const toggle = () => work.change(() => ({ opened: isOpen ? null : whole.id }));
  const opener = html`<button class="link" aria-expanded=${isOpen} @click=${toggle}>${t("by_branch")}</button>`;
  return html`
    ${question(whole, work, parts.length ? opener : nothing)}
    ${isOpen ? html`<div class="parts">${parts.map((part) => question(part, work))}</div>` : nothing}`;
}

/** @type {(question: Question, work: Work, aside?: unknown) => unknown} */
function question({ id, label, note, typed, mark, value, slip }, work, aside = nothing) {
  const text = new Map(work.progress.typed).get(id) ?? typed;
  /** @param {Event} event */
  const type = (event) =>
    work.change((now) => ({ typed: withEntry(now.typed, id, typedIn(event)) }));
  const shown = text === typed ? mark : ""; // what is still being typed has no mark
  const verdict = slip ? t("mark.slip", { slip }) : t(`mark.${shown}`);
  return html`
    <div class="question">
      <label>
        <span>${label}${note ? html` <small>${note}</small>` : nothing}</span>
        <input data-id=${id} maxlength=${LONGEST_FORMULA} autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="done"
          placeholder=${id ? nothing : t("figure_or_formula")} .value=${live(text)} @input=${type} />
      </label>
      <span>${aside}</span>
      <span class="mark ${shown}" aria-live="polite">${shown ? `${value && `= ${value} `}${verdict}` : ""}</span>
    </div>`;
}
