// Sharing the lesson: as a link, as a frame for a course page, or as a file.

import { html, nothing } from "lit-html";
import { LONG_LINK, LONGEST_LINK, lessonText, linkTo } from "../link.js";
import { python } from "../python.js";
import { ask } from "../queries.js";
import { BLANK, fieldsInView, lesson, PANELS, refresh, SOURCES, same, update } from "../state.js";
import { t } from "../words.js";
import { checkbox, copyable, download, problem, toggled } from "./widgets.js";

/** @import { Scene } from "../scene.js" */
/** @import { Lesson } from "../types" */

const HOPELESS = 3_000_000; // bytes that no compression will fit in a link
/** @type {(keyof Lesson)[]} what Share names, if the lesson has it */
const LISTED = [
  "rows",
  "form",
  "validation",
  "testRows",
  "answer",
  "labels",
  "practice",
  "force",
  "code",
];

/** @type {{of: unknown[], links: string[] | null}} the page's link and the embedded one */
let made = { of: [], links: null };

/** @param {Scene} scene */
export function panel(scene) {
  const inView = fieldsInView(!!scene.table);
  const fields = SOURCES.filter((field) => field in inView);
  const uses = [lesson.rows, lesson.testRows];
  const asRead = ask(
    "share",
    { fields, example: lesson.example },
    { when: scene.reply.fresh, uses },
  );
  const shared =
    asRead.fresh && !asRead.error
      ? { ...BLANK, ...inView, ...onShow(scene, inView), ...asRead.value }
      : null;
  const [link, embedded] = (shared && linksTo(shared, [lesson, asRead.value])) ?? ["", ""];
  const frame =
    embedded &&
    `<iframe src="${embedded}" width="100%" height="640" title="id3py" allow="clipboard-write"></iframe>`;
  /** @param {string} name */
  const toggle = (name) => () =>
    update({ panels: PANELS.filter((other) => toggled(lesson.panels, name).includes(other)) });
  const saveFile = async () => shared && download("lesson.id3py.json", await lessonText(shared));
  const boxes = PANELS.map((name) =>
    checkbox(`panel-${name}`, t(`panel.${name}`), lesson.panels.includes(name), toggle(name)),
  );
  const fits = embedded !== undefined;
  return html`
    <section class="card share" aria-label=${t("share")}>
      ${problem(asRead)} ${python.status === "ready" ? nothing : html`<p class="quiet">${t("share_waiting")}</p>`}
      ${fits ? html`${copyable("link", t("link"), link)}${copyable("embed", t("embed"), frame)}` : html`<p class="banner">${t("too_big_for_link")}</p>`}
      ${fits && link.length > LONG_LINK ? html`<p class="banner" id="long-link">${t("long_link", { length: link.length })}</p>` : nothing}
      <div class="row">
        ${lesson.place === "code" ? nothing : html`<span>${t("panels")}</span> ${boxes}`}
        <button id="save-lesson" ?disabled=${!shared} @click=${saveFile}>${t("save_lesson")}</button>
      </div>
      ${shared ? contents(shared, scene) : nothing}
      ${fits ? html`<p class="quiet">${t("share_help")}</p>` : nothing}
    </section>`;
}

/**
 * A selection, a fold or a form's cell can outlive an edit of the table, and would quote the old one.
 * @param {Scene} scene
 * @param {Partial<Lesson>} inView
 * @returns {Partial<Lesson>}
 */
function onShow({ picture, tree }, { form = [] }) {
  const isDrawn = (/** @type {Lesson["selected"]} */ at) =>
    picture?.drawing.trail(at).length === at.length + 1;
  return {
    selected: isDrawn(lesson.selected) ? lesson.selected : [],
    folds: lesson.folds.filter(([at]) => isDrawn(at)),
    opened: lesson.opened?.filter((name) => tree?.columns.includes(name)) ?? null,
    form: form.filter(([name]) => tree?.form.some((field) => field.name === name)),
  };
}

/** @type {(shared: Lesson, of: unknown[]) => string[] | null} null until they are made */
function linksTo(shared, of) {
  if (of.some((part, at) => part !== made.of[at])) {
    made = { of, links: null };
    const sizes = SOURCES.map((field) => shared[field]).map((source) =>
      typeof source === "string" ? source.length : source.blob.size,
    );
    const forms = sizes.reduce((sum, size) => sum + size) > HOPELESS ? [] : [false, true];
    Promise.all(forms.map((embed) => linkTo({ ...shared, embed }))).then((links) => {
      if (made.of === of) made.links = links.filter((link) => link.length <= LONGEST_LINK);
      refresh();
    });
  }
  return made.links;
}

/** @type {(shared: Lesson, scene: Scene) => unknown} what goes with the lesson, and what stays here */
function contents(shared, { table }) {
  /** @param {Lesson} of */
  const partsOf = (of) => LISTED.filter((field) => !same(of[field], BLANK[field]));
  const names = (/** @type {string[]} */ fields) => fields.map((field) => t(`holds.${field}`));
  const { data } = shared;
  const whole = typeof data === "string" ? t("holds.data") : t("holds.file", { name: data.name });
  const first = data === "" ? [] : [table ? `${whole} (${table.size})` : whole];
  const held = [...first, t("holds.choices"), ...names(partsOf(shared))];
  const left = names(partsOf(lesson).filter((field) => !partsOf(shared).includes(field)));
  if (typeof lesson.data !== "string" && typeof data === "string")
    left.unshift(t("holds.workbook"));
  return html`
    <p id="share-holds">${t("holds", { parts: held.join(t("comma")) })}</p>
    ${left.length ? html`<p class="quiet" id="share-leaves">${t("leaves_out", { parts: left.join(t("comma")) })}</p>` : nothing}`;
}
