// The top of the page: the places, the menu of examples and earlier work, and passing messages.

import { html, nothing } from "lit-html";
import { earlierWork } from "../keeping.js";
import { isLink, linkTo } from "../link.js";
import { notices, notify } from "../notices.js";
import { goTo, isAtHomework, isTeaching } from "../places.js";
import { python, restart } from "../python.js";
import { isSlow } from "../queries.js";
import { start } from "../start.js";
import { lesson, refresh } from "../state.js";
import { t } from "../words.js";
import { followLink, openDraft, openExample, switchLanguage } from "../work.js";
import { named, optionList, problem, switcher, typedIn } from "./widgets.js";

let sharing = false;

export const isSharing = () => sharing && hasTable() && !isTeaching();

const hasTable = () => lesson.place !== "learn" && !isAtHomework();

/** @param {unknown} sharePanel */
export function header(sharePanel) {
  const share = () => {
    sharing = !sharing;
    refresh();
  };
  const languages = Object.keys(start.words);
  const other = languages[(languages.indexOf(lesson.lang) + 1) % languages.length];
  const aboutTable = html`
    ${workMenu("examples", t("examples"), start.groups)} ${presentButton()}
    ${isTeaching() ? nothing : html`<button id="share" aria-expanded=${sharing} @click=${share}>${t("share")}</button>`}`;
  return html`
    <header>
      <div class="top">
        <h1 title=${t("tagline")}>id3py</h1>
        ${switcher("place", ["explore", "learn", "code", "practise"], lesson.place, goTo)}
        ${isNewcomer() ? html`<p class="invite">${t("invite")}</p>` : nothing}
        ${lesson.place === "learn" ? nothing : activity()}
        ${hasTable() ? html`<div class="row actions">${aboutTable}</div>` : nothing}
        <button id="language" lang=${start.words[other].language_tag} @click=${() => switchLanguage(other)}>${start.words[other].language}</button>
      </div>
      ${sharePanel}
    </header>`;
}

const isNewcomer = () =>
  lesson.place === "explore" && !lesson.learnt && !earlierWork.length && !!lesson.example;

const presentButton = () =>
  lesson.place === "explore" && !lesson.practice && lesson.panels.includes("tree")
    ? html`<button id="present" class="primary" @click=${() => goTo("present")}>${t("present")}</button>`
    : nothing;

export function embedHeader() {
  const openWhole = async () =>
    window.open(await linkTo({ ...lesson, embed: false }), "_blank", "noopener");
  return html`
    <header class="top embedded">
      <h1>id3py</h1>
      ${activity()}
      <div class="row">
        ${earlierWork.length ? workMenu("earlier", t("earlier_work"), {}) : nothing}
        ${isLink(location.hash) ? html`<button id="start-over" @click=${followLink}>${t("reset_lesson")}</button>` : nothing}
        ${presentButton()}
        <button @click=${openWhole}>${t("open_whole")}</button>
      </div>
    </header>`;
}

/** @type {(id: string, label: string, groups: Record<string, string[]>) => unknown} with the user's earlier work */
function workMenu(id, label, groups) {
  /** @param {Event} event */
  function open(event) {
    const value = typedIn(event);
    if (value.startsWith("draft:")) openDraft(value.slice("draft:".length));
    else if (value) openExample(value);
  }
  /** @type {[string, string][]} */
  const drafts = earlierWork.map((draft) => [`draft:${draft.id}`, nameOf(draft)]);
  return html`
    <select id=${id} aria-label=${label} @change=${open}>
      ${optionList([["", label]], id === "examples" ? lesson.example : "")}
      ${Object.entries(groups).map(([group, names]) => html`<optgroup label=${t(`group.${group}`)}>${optionList(named("example", names), lesson.example)}</optgroup>`)}
      ${drafts.length ? html`<optgroup class="earlier" label=${t("earlier_work")}>${optionList(drafts, "")}</optgroup>` : nothing}
    </select>`;
}

/** @param {import("../drafts.js").Draft} draft */
function nameOf({ title, savedAt, lesson: kept }) {
  const when = new Date(savedAt).toLocaleString(lesson.lang, {
    dateStyle: "short",
    timeStyle: "medium",
  });
  const task = kept?.place === "practise" && kept.homework?.task.title;
  if (task) return `${task} (${when})`;
  const table = kept?.example ? t(`example.${kept.example}`) : title || t("no_title");
  const doing = kept?.place === "code" ? t("place.code") : kept?.practice && t("practising");
  return `${table}${doing ? ` · ${doing}` : ""} (${when})`;
}

/** Python's start, or a job that is long enough to notice. */
function activity() {
  const loading = python.status === "loading";
  const label = t(loading ? (python.progress === 1 ? "starting" : "loading") : "computing");
  const content = html`
    <span>${label}</span>
    ${python.progress === null ? html`<progress aria-label=${label}></progress>` : html`<progress aria-label=${label} value=${python.progress}></progress>`}
    ${loading ? nothing : html`<button id="cancel" @click=${() => restart()}>${t("cancel")}</button>`}`;
  const active = loading || isSlow();
  return html`<div class="activity ${active ? "active" : ""}" role="status">${active ? content : nothing}</div>`;
}

export function messages() {
  const failure = python.tooOld
    ? { error: t("old_browser") }
    : { error: t("python_failed"), retry: () => restart() };
  const failed = python.status === "failed" ? failure : null;
  const banners = [...notices].map(
    ([topic, { text, bad, undo }]) => html`
      <p class="banner ${bad ? "bad" : ""}" role=${bad ? "alert" : "status"}>
        <span>${text()}</span>
        ${undo ? html`<button id="undo" @click=${undo}>${t("undo")}</button>` : nothing}
        <button aria-label=${t("dismiss")} @click=${() => notify(topic, null)}>×</button>
      </p>`,
  );
  return html`<aside class="messages" aria-label=${t("messages")}>${problem(failed)}${banners}</aside>`;
}
