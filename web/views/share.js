// Sharing the lesson: as a link, as a frame for a course page, or as a file.

import { html, nothing } from "lit-html";
import { LONGEST_LINK, lessonText, linkTo } from "../link.js";
import { lesson, PANELS, refresh, SOURCES, update } from "../state.js";
import { t } from "../words.js";
import { checkbox, copyButton, download, toggled } from "./widgets.js";

/** @import { Lesson } from "../types" */

const HOPELESS = 3_000_000; // bytes that no compression will fit in a link

/** @type {{of: Lesson | null, links: string[] | null}} the page's link and the embedded one */
let made = { of: null, links: null };

/** @param {Lesson} of */
async function makeLinks(of) {
  made = { ...made, of };
  const size = SOURCES.map((field) => of[field]).reduce(
    (sum, it) => sum + (typeof it === "string" ? it.length : it.blob.size),
    0,
  );
  const links =
    size > HOPELESS
      ? []
      : await Promise.all([false, true].map((embed) => linkTo({ ...of, embed })));
  if (made.of === of) made = { of, links: links.filter((link) => link.length <= LONGEST_LINK) };
  refresh();
}

export function panel() {
  if (made.of !== lesson) makeLinks(lesson);
  const [link, embedded] = made.links ?? ["", ""];
  const frame =
    embedded && `<iframe src="${embedded}" width="100%" height="640" title="id3py"></iframe>`;
  /** @param {string} name */
  const toggle = (name) => () =>
    update({ panels: PANELS.filter((it) => toggled(lesson.panels, name).includes(it)) });
  const saveFile = async () => download("lesson.id3py.json", await lessonText(lesson));
  return html`
    <section class="card share" aria-label=${t("share")}>
      ${embedded === undefined ? html`<p class="banner">${t("too_big_for_link")}</p>` : html`${copyable("link", link)}${copyable("embed", frame)}`}
      <div class="row">
        <span>${t("panels")}</span>
        ${PANELS.map((name) => checkbox(`panel-${name}`, t(`panel.${name}`), lesson.panels.includes(name), toggle(name)))}
        <button id="save-lesson" @click=${saveFile}>${t("save_lesson")}</button>
      </div>
      ${embedded === undefined ? nothing : html`<p class="quiet">${t("share_help")}</p>`}
    </section>`;
}

/** @type {(id: string, text: string) => unknown} */
const copyable = (id, text) => html`
  <div class="row copyable">
    <label class="field wide">
      <span>${t(id)}</span>
      <input id=${id} readonly .value=${text} @focus=${(/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select()} />
    </label>
    ${copyButton(() => text)}
  </div>`;
