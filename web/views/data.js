// The data panel: the text, the table as it was understood, and every guess that can be changed.

import { html, nothing } from "lit-html";
import { start } from "../start.js";
import { lesson, update, withEntry } from "../state.js";
import { t } from "../words.js";
import { grid } from "./grid.js";
import { noticeList } from "./remarks.js";
import { fileButton, fileText, sheetPicker, sourceBox } from "./source.js";
import { disclosure, named, picker, problem, toggled } from "./widgets.js";

/** @import { Scene } from "../scene.js" */
/** @import { Setting, TableReply } from "../types" */
/** @import { Choice } from "./widgets.js" */

// "Process" is any key that goes to an input method, as for Chinese.
const EDITING_KEYS = ["Enter", "Backspace", "Delete", "Process"];

/** @type {(scene: Scene, regions: unknown) => unknown} */
export function dataPanel(scene, regions) {
  const table = scene.reply.error ? undefined : scene.table;
  const notices = [
    ...(table?.notices ?? []),
    ...(scene.outdated ? [] : (scene.tree?.notices ?? [])),
  ];
  const fault = scene.inValidation ? undefined : scene.problem;
  // The roles come out when they are asked for, or when a message may call for a change.
  const showsRoles = areRolesOpen() || !!fault || notices.length > 0;
  const isNeeded = !table || !!fault;
  const isStrip =
    !isNeeded && !lesson.disclosed.includes("text") && typeof lesson.data === "string";
  return html`
    <section class="card data" aria-labelledby="data-title">
      <div class="title"><h2 id="data-title">${t("data")}</h2><span ?hidden=${isStrip}>${fileButton("data")}</span></div>
      ${textBox(isNeeded)}
      ${lesson.data === "" ? nothing : problem({ error: fault, retry: scene.reply.retry })}
      ${noticeList("notices", notices)}
      ${sheetPicker("sheet-name", scene.sheets, (name) => choose("sheet", name))}
      ${regions}
      ${disclosure("reading", table ? `${table.size} · ${t("reading_short")}` : t("reading"), () => readingChoices(table))}
      ${table && showsRoles ? classPicker(table) : nothing}
      ${table ? grid(scene, table, showsRoles ? (name, role) => pickRole(table, name, role) : null) : nothing}
      ${lesson.example ? html`<p class="quiet">${t(`source.${lesson.example}`)}</p>` : nothing}
    </section>`;
}

/**
 * The table is shown once, in the grid. Its text is a strip to paste on, which opens to be edited.
 * @param {boolean} isNeeded
 */
function textBox(isNeeded) {
  const isOpen = isNeeded || lesson.disclosed.includes("text");
  /** @param {boolean} open */
  function setOpen(open) {
    if (open !== lesson.disclosed.includes("text"))
      update({ disclosed: toggled(lesson.disclosed, "text") });
  }
  /** @param {Event} event whatever is pasted next takes the place of the whole table */
  function selectAll({ target }) {
    if (!isOpen && target instanceof HTMLTextAreaElement) {
      target.focus();
      target.setSelectionRange(0, target.value.length, "backward");
      target.scrollTop = 0;
    }
  }
  /** @param {Event} event */
  function clicked(event) {
    if (!(event.target instanceof HTMLTextAreaElement)) return;
    selectAll(event);
    setOpen(true);
  }
  /** @param {KeyboardEvent} event text that cannot be seen is added to, and not typed over */
  function pressed(event) {
    const box = event.target;
    const edits = event.key.length === 1 || EDITING_KEYS.includes(event.key);
    if (!(box instanceof HTMLTextAreaElement) || !edits || event.ctrlKey || event.metaKey) return;
    if (!isOpen) {
      box.selectionStart = box.selectionEnd = box.value.length;
      const isOnNewLine = event.key === "Enter" && box.value.endsWith("\n");
      if (isOnNewLine || event.key === "Backspace") event.preventDefault();
    }
    setOpen(true);
  }
  /** @param {ClipboardEvent} event */
  function pasted(event) {
    selectAll(event);
    const { selectionStart, selectionEnd, value } = /** @type {HTMLTextAreaElement} */ (
      event.target
    );
    if (selectionEnd - selectionStart === value.length) setTimeout(() => setOpen(false));
  }
  const done = html`<button id="hide-text" class="link" @click=${() => setOpen(false)}>${t("hide_text")}</button>`;
  return html`
    <div class="text ${isOpen ? "" : "strip"}" data-hint=${t("paste_here")} @focusin=${selectAll} @click=${clicked} @keydown=${pressed} @paste=${pasted}>
      ${sourceBox("data", t("data_label"), t("data_placeholder"))} ${isOpen && !isNeeded ? html`<p class="quiet">${t("text_help")} ${done}</p>` : nothing}
    </div>`;
}

/** @type {(name: string, value: Setting) => void} */
const choose = (name, value) => update({ reading: { ...lesson.reading, [name]: value } });

/** @type {(table: TableReply, name: string, role: string) => void} */
export function setRole(table, name, role) {
  let target = lesson.reading.target ?? null;
  if (role === "class") target = name;
  // A class is a category too, so Python would guess it again: name the one that takes its place.
  else if (name === table.target) target = role === "category" ? table.nextTarget : null;
  update({
    reading: { ...lesson.reading, target },
    // The class keeps its earlier role for later, since arrow keys pass through every column.
    roles: role === "class" ? lesson.roles : withEntry(lesson.roles, name, role),
  });
}

/** @type {(table: TableReply, name: string, role: string) => void} */
function pickRole(table, name, role) {
  setRole(table, name, role);
  // The menus stay, even if this choice ends the notice that brought them out.
  if (!areRolesOpen()) update({ disclosed: [...lesson.disclosed, "roles"] });
}

const areRolesOpen = () =>
  lesson.disclosed.includes("reading") || lesson.disclosed.includes("roles");

/** @param {TableReply} table */
function classPicker(table) {
  /** @type {Choice[]} */
  const columns = table.columns.map(({ name }) => [name, name]);
  return html`<div class="row spread">${picker("target", t("class_column"), columns, table.target, (name) => pickRole(table, name, "class"))}</div>`;
}

/** @param {TableReply} table */
function readAs(table) {
  const form = table.form === "text" ? t(`separator.${table.separator}`) : t(`form.${table.form}`);
  const guesses = [form, t(`header.${table.header}`), fileText("data")?.encoding];
  return t("read_as", { guesses: guesses.filter(Boolean).join(" · ") });
}

/** @param {TableReply | undefined} table */
function readingChoices(table) {
  /** @type {(name: string, choices: Choice[], parse?: (value: string) => Setting) => unknown} */
  const guessed = (name, choices, parse = String) =>
    picker(
      name,
      t(name),
      [["", t("guess")], ...choices],
      String(lesson.reading[name] ?? ""),
      (value) => choose(name, value ? parse(value) : null),
    );
  const isText = table?.form !== "xlsx";
  return html`
    ${table ? html`<p class="quiet" id="read-as">${readAs(table)}</p>` : nothing}
    <div class="fields">
      ${isText ? guessed("separator", named("separator", start.choices.separator)) : nothing}
      ${guessed("header", named("header", ["true", "false"]), (value) => value === "true")}
      ${guessed("decimal", [
        [".", "1,234.5"],
        [",", "1.234,5"],
      ])}
      ${isText && typeof lesson.data !== "string" ? guessed("encoding", named("encoding", start.choices.encoding)) : nothing}
    </div>`;
}
