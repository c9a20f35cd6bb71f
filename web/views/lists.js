// The tree as nested, collapsible lists. A node's children are drawn only while it is open.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { fold, select } from "../scene.js";
import { refresh } from "../state.js";
import { t } from "../words.js";
import { classChip, swatch } from "./classes.js";
import { briefWorking } from "./working.js";

/** @import { Picture } from "../scene.js" */
/** @typedef {ReturnType<Picture["node"]>} Node */

const PER_FRAME = 150; // nodes added in one go, so that the page never freezes
const UNASKED = 1500; // beyond this many, more are drawn only on request
const COUNTED_CLASSES = 8;

const room = { of: /** @type {unknown} */ (null), now: PER_FRAME, most: UNASKED, timer: 0 };
let lastSelected = -1;

/** @param {Picture} picture */
export function lists(picture) {
  if (room.of !== picture.drawing)
    Object.assign(room, { of: picture.drawing, now: PER_FRAME, most: UNASKED });
  let left = room.now;

  /** @type {(id: number) => unknown} */
  function item(id) {
    left--;
    const node = picture.node(id);
    const marks = [
      picture.lit.has(id) && "lit",
      node.grey && "grey",
      id === picture.selected && "selected",
    ];
    const classes = `node ${marks.filter(Boolean).join(" ")}`;
    const current = id === picture.selected ? "true" : nothing;
    // The lists are one stop for the Tab key, and the arrow keys move within them.
    const stop = id === picture.selected ? 0 : -1;
    const brief = id === picture.selected && id > 0 ? briefWorking(picture) : nothing;
    if (node.question === null) {
      return html`<li><div class=${classes} data-id=${id} tabindex=${stop} aria-current=${current}>${line(picture, node)}</div>${brief}</li>`;
    }
    const open = picture.isOpen(id);
    return html`<li>
      <details .open=${live(open)}>
        <summary class=${classes} data-id=${id} tabindex=${stop} aria-current=${current}>${line(picture, node)}</summary>
        ${brief}${open ? branches(id) : nothing}
      </details>
    </li>`;
  }

  /** @param {number} id */
  function branches(id) {
    const items = [];
    let skipped = 0;
    for (const child of picture.drawing.children(id)) {
      if (child > picture.newest) break;
      if (left > 0 || picture.needed.has(child)) items.push(item(child));
      else skipped++;
    }
    return html`<ul>${items}${skipped ? moreButton(skipped) : nothing}</ul>`;
  }

  const root = item(0);
  clearTimeout(room.timer);
  if (left <= 0 && room.now < room.most) room.timer = setTimeout(drawMore);
  if (picture.selected !== lastSelected) queueMicrotask(scrollToSelected);
  lastSelected = picture.selected;
  const clicked = (/** @type {MouseEvent} */ event) => onClick(picture, event);
  return html`<ul @click=${clicked} @keydown=${(/** @type {KeyboardEvent} */ event) => onKey(picture, event)}>${root}</ul>`;
}

function drawMore() {
  room.now += PER_FRAME;
  refresh();
}

/** @param {number} count */
function moreButton(count) {
  const more = () => {
    room.most = room.now + UNASKED;
    drawMore();
  };
  return html`<li><button class="link" @click=${more}>${t("more_branches", { count })}</button></li>`;
}

/** @type {(picture: Picture, node: Node) => unknown} */
function line(picture, node) {
  const answer = node.undecided
    ? html`<span class="chip">?</span>`
    : classChip(node.color, node.label);
  const question = html`<span class="chip fork ${node.pruned ? "pruned" : ""}">${node.question}</span>`;
  const counts = node.counts
    .slice(0, COUNTED_CLASSES)
    .map(
      ({ color, weight }) =>
        html`<span title=${picture.drawing.classes[color]}>${swatch(color)}<span class="unseen">${picture.drawing.classes[color]} </span>${weight} </span>`,
    );
  const tie = t("tie_with", {
    columns: node.tied
      .filter((name) => name !== node.question)
      .slice(0, 5)
      .join(t("comma")),
  });
  const isEmpty = !counts.length && picture.drawing.node(0).counts.length > 0;
  return html`${node.id ? html`<span class="branch">${node.branch} → </span>` : nothing}${
    node.question === null || node.pruned ? answer : nothing
  }${node.question === null ? nothing : question}
    <span class="counts">${counts}${node.counts.length > counts.length ? "…" : ""}${isEmpty ? t("no_rows") : ""}</span>
    ${node.tied.length ? html`<span class="badge">${tie}</span>` : nothing}
    ${node.forced ? html`<span class="badge forced">${t("forced")}</span>` : nothing}
    ${node.pruned ? html`<span class="badge">${t("pruned")}</span>` : nothing}`;
}

/** @param {Event} event */
const rowOf = (event) =>
  /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest(".node"));

/** @type {(picture: Picture, event: MouseEvent) => void} a fork's name selects it; the rest of its line folds it */
function onClick(picture, event) {
  const row = rowOf(event);
  if (!row) return;
  event.preventDefault();
  const id = Number(row.dataset.id);
  const onName = /** @type {Element} */ (event.target).closest(".chip, .badge");
  const byKeyboard = event.detail === 0;
  if (row.tagName === "SUMMARY" && (!onName || !picture.isOpen(id)))
    fold(picture, id, !picture.isOpen(id));
  if (row.tagName !== "SUMMARY" || onName || byKeyboard) select(picture, id);
}

/** @type {(picture: Picture, event: KeyboardEvent) => void} the arrow keys work as in a file tree */
function onKey(picture, event) {
  const row = rowOf(event);
  if (!row || !/^(Arrow|Home|End)/.test(event.key)) return;
  event.preventDefault();
  const id = Number(row.dataset.id);
  const open = event.key === "ArrowRight";
  if (
    row.tagName === "SUMMARY" &&
    (open || event.key === "ArrowLeft") &&
    picture.isOpen(id) !== open
  ) {
    return fold(picture, id, open);
  }
  const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#tree .node")]);
  const at = rows.indexOf(row);
  const parent = rows.findIndex((other) => Number(other.dataset.id) === picture.node(id).parent);
  const next =
    rows[
      { ArrowUp: at - 1, ArrowLeft: parent, Home: 0, End: rows.length - 1 }[event.key] ?? at + 1
    ];
  next?.focus();
  if (next) select(picture, Number(next.dataset.id));
}

/** Scrolls the lists alone: `scrollIntoView` would move the whole page too. */
function scrollToSelected() {
  const box = document.getElementById("tree");
  const row = box?.querySelector(".selected")?.getBoundingClientRect();
  if (!box || !row) return;
  const { top, bottom } = box.getBoundingClientRect();
  box.scrollTop += Math.min(0, row.top - top) + Math.max(0, row.bottom - bottom);
}
