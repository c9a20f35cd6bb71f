// Mending a cell where it stands in the grid, by mouse or by keyboard.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { mend } from "../mending.js";
import { refresh, same } from "../state.js";
import { t } from "../words.js";

/** @typedef {{row: number, column: string}} Spot */

const WHOLE_CELL = 200; // the grid gets no more of a cell than this, so a longer one is edited as text

/** @type {{spot: Spot | null, isEditing: boolean}} */
const cursor = { spot: null, isEditing: false };

/** @param {Spot} spot */
export const isCursor = (spot) => same(spot, cursor.spot);

/** @type {(spot: Spot | null, isEditing: boolean) => void} */
function moveTo(spot, isEditing) {
  Object.assign(cursor, { spot, isEditing });
  refresh();
}

/** @type {(spot: Spot, text: string) => void} */
export const editCell = (spot, text) => moveTo(spot, text.length < WHOLE_CELL);

/** @param {Element | undefined} box */
function takeFocus(box) {
  if (!(box instanceof HTMLInputElement)) return;
  queueMicrotask(() => {
    box.focus();
    box.select();
  });
}

/** @type {(spot: Spot, text: string) => unknown} the box that lies over a cell while it is edited */
export function cellEditor(spot, text) {
  if (!cursor.isEditing || !isCursor(spot)) return nothing;
  const shown = text.replace(/[\r\n]/g, ""); // as a one-line box holds it
  /** @param {FocusEvent} event */
  function finish({ target }) {
    const { value } = /** @type {HTMLInputElement} */ (target);
    if (value !== shown) mend(spot.row, [[spot.column, value]]);
    if (isCursor(spot)) moveTo(spot, false);
  }
  /** @param {KeyboardEvent} event */
  function pressed(event) {
    event.stopPropagation();
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    if (event.key === "Escape") /** @type {HTMLInputElement} */ (event.target).value = shown;
    document.getElementById("grid")?.focus();
  }
  return html`<input id="cell" aria-label=${t("cell_at", spot)} autocomplete="off" .value=${shown} ${ref(takeFocus)}
    @blur=${finish} @keydown=${pressed} />`;
}

/** @param {KeyboardEvent} event the arrows move among the cells, and Enter edits one */
export function onCellKey(event) {
  const grid = /** @type {HTMLElement} */ (event.currentTarget);
  const now = /** @type {HTMLTableCellElement | null} */ (grid.querySelector("td.cursor"));
  const line = /** @type {HTMLTableRowElement | undefined} */ (now?.parentElement);
  /** @param {Element | null | undefined} other */
  const inLine = (other) => other?.children[now?.cellIndex ?? 0];
  /** @type {Record<string, Element | null | undefined>} */
  const neighbours = {
    ArrowLeft: now?.previousElementSibling,
    ArrowRight: now?.nextElementSibling,
    ArrowUp: inLine(line?.previousElementSibling),
    ArrowDown: inLine(line?.nextElementSibling),
    Enter: now,
  };
  if (event.target !== grid || !Object.hasOwn(neighbours, event.key)) return;
  event.preventDefault();
  const next = now ? neighbours[event.key] : grid.querySelector("td[data-row]");
  if (!(next instanceof HTMLElement) || !next.dataset.row) return;
  if (event.key === "Enter") return next.click();
  moveTo({ row: Number(next.dataset.row), column: next.dataset.column ?? "" }, false);
  next.scrollIntoView({ block: "nearest", inline: "nearest" });
}
