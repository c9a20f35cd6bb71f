// Small parts that several panels use.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { copyText } from "../clipboard.js";
import { lesson, update } from "../state.js";
import { t } from "../words.js";

/** @typedef {[value: string, label: string]} Choice */

/** @param {Event} event */
export const typedIn = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * Formulas and tables from id3py/teach/document.py, which escapes every piece of the user's text.
 * @param {string | null | undefined} markup
 */
export const prose = (markup) =>
  markup ? html`<div class="prose">${unsafeHTML(markup)}</div>` : nothing;

/** @param {{error?: string, retry?: () => void} | null | undefined} result */
export const problem = (result) =>
  result?.error
    ? html`<p class="banner bad" role="alert">
        <span>${result.error}</span>
        ${result.retry ? html`<button @click=${result.retry}>${t("retry")}</button>` : nothing}
      </p>`
    : nothing;

/** @type {(choices: Choice[], chosen: string) => unknown} */
export const optionList = (choices, chosen) =>
  choices.map(
    ([value, label]) =>
      html`<option value=${value} .selected=${live(value === chosen)}>${label}</option>`,
  );

/** @type {(id: string, label: string, choices: Choice[], chosen: string, onPick: (value: string) => void) => unknown} */
export const picker = (id, label, choices, chosen, onPick) => html`
  <label class="field">
    <span>${label}</span>
    <select id=${id} @change=${(/** @type {Event} */ event) => onPick(typedIn(event))}>
      ${optionList(choices, chosen)}
    </select>
  </label>`;

/** @type {(prefix: string, values: string[]) => Choice[]} each value with its name in the catalogue */
export const named = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);

/**
 * @param {string} id
 * @param {string} label
 * @param {unknown} value
 * @param {[min: number, max: number, step: number | "any"]} range
 * @param {(value: number | null) => void} onInput gets null for an empty box
 */
export function numberField(id, label, value, [min, max, step], onInput) {
  /** @param {Event} event */
  const read = (event) => onInput(typedIn(event) === "" ? null : Number(typedIn(event)));
  // While the box has the focus it is left alone, or typing "0.0" would snap back to "0".
  const box = /** @type {HTMLInputElement | null} */ (document.getElementById(id));
  const shown = box && box === document.activeElement ? box.value : String(value ?? "");
  return html`
    <label class="field">
      <span>${label}</span>
      <input id=${id} type="number" min=${min} max=${max} step=${step} .value=${live(shown)} @input=${read} />
    </label>`;
}

/** @type {(id: string, label: string, checked: boolean, onToggle: (checked: boolean) => void) => unknown} */
export const checkbox = (id, label, checked, onToggle) => html`
  <label class="check">
    <input id=${id} type="checkbox" .checked=${live(checked)} @change=${() => onToggle(!checked)} />
    <span>${label}</span>
  </label>`;

/** @type {(toggle: () => void) => (event: Event) => void} the lesson, not the browser, opens a <details> */
export const toggling = (toggle) => (event) => {
  event.preventDefault();
  toggle();
};

/** @type {<Item>(items: Item[], item: Item) => Item[]} */
export const toggled = (items, item) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

/** @type {(id: string, title: unknown, content: () => unknown) => unknown} drawn only while open */
export function disclosure(id, title, content) {
  const open = lesson.disclosed.includes(id);
  const toggle = toggling(() => update({ disclosed: toggled(lesson.disclosed, id) }));
  return html`
    <details class="disclosure" id=${id} .open=${live(open)}>
      <summary @click=${toggle}>${title}</summary>
      ${open ? content() : nothing}
    </details>`;
}

/**
 * A row of things to go to. The present one is a heading, and not a control.
 * @type {(group: string, names: string[], chosen: string, onPick: (name: string) => void, labelOf?: (name: string) => string) => unknown}
 */
export function switcher(group, names, chosen, onPick, labelOf) {
  /** @param {string} name */
  function item(name) {
    const [id, label] = [`${group}-${name}`, labelOf?.(name) ?? t(`${group}.${name}`)];
    if (name === chosen)
      return html`<span id=${id} aria-current="true" tabindex="-1">${label}</span>`;
    function pick() {
      onPick(name);
      setTimeout(() => document.getElementById(id)?.focus({ preventScroll: true }));
    }
    return html`<button id=${id} @click=${pick}>${label}</button>`;
  }
  return html`<nav class="tabs" aria-label=${t(`switcher.${group}`)}>${names.map(item)}</nav>`;
}

/** @type {(start: number, size: number, total: number, label: string, go: (start: number) => void) => unknown} */
export const pager = (start, size, total, label, go) =>
  total <= size
    ? nothing
    : html`<div class="row pager">
        <button ?disabled=${start === 0} @click=${() => go(start - size)}>${t("previous")}</button>
        <span>${t(label, { from: start + 1, to: Math.min(start + size, total), total })}</span>
        <button ?disabled=${start + size >= total} @click=${() => go(start + size)}>${t("next")}</button>
      </div>`;

/** @type {(name: string, content: Blob | string) => void} */
export function download(name, content) {
  const url = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** @type {(text: () => string | Promise<string | undefined>) => unknown} */
export function copyButton(text) {
  /** @param {Event} event */
  async function copy(event) {
    const { dataset } = /** @type {HTMLElement} */ (event.currentTarget);
    try {
      await copyText(text());
      dataset.said = t("copied");
    } catch {
      dataset.said = t("copy_failed");
    }
    setTimeout(() => delete dataset.said, 2500);
  }
  return html`<button class="copy" @click=${copy}>${t("copy")}</button>`;
}

/** @type {(id: string, label: string, text: string) => unknown} */
export const copyable = (id, label, text) => html`
  <div class="row copyable">
    <label class="field wide">
      <span>${label}</span>
      <input id=${id} readonly .value=${text} @focus=${(/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).select()} />
    </label>
    ${copyButton(() => text)}
  </div>`;
