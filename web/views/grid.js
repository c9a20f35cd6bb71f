// The table as it was understood. Only the rows in view are fetched and drawn.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { ask } from "../queries.js";
import { start } from "../start.js";
import { lesson, refresh } from "../state.js";
import { t } from "../words.js";
import { cellEditor, editCell, isCursor, onCellKey } from "./cells.js";
import { swatch } from "./classes.js";
import { checkbox, named, optionList, pager, typedIn } from "./widgets.js";

/** @import { Scene } from "../scene.js" */
/** @import { GridRow, TableReply } from "../types" */
/** @typedef {(name: string, role: string) => void} SetRole */

const ROW_HEIGHT = 26; // as in data.css
const DRAWN = 44; // rows: a screenful, and a few on either side
const IN_VIEW = 17; // rows; the steps show only their own rows of a longer table
const MARGIN = 8;
const BLOCK = 50; // three blocks of rows are fetched at a time
const COLUMNS = 30;
const TALLEST = 8_000_000; // browsers cannot scroll much further than this many pixels

const view = { scrollTop: 0, clientHeight: 0, firstColumn: 0, onlyLit: false };

/** @param {Partial<typeof view>} changes */
function change(changes) {
  Object.assign(view, changes);
  refresh();
}

// The position is noted when it changes: reading it while drawing would force a layout each time.
/** @param {Event} event */
function scrolled({ target }) {
  const { scrollTop, clientHeight } = /** @type {Element} */ (target);
  change({ scrollTop, clientHeight });
}

/** @param {Element | undefined} element a new grid starts at the top */
function reset(element) {
  if (element && view.scrollTop) change({ scrollTop: 0 });
}

/** @type {(scene: Scene, table: TableReply, setRole: SetRole | null) => unknown} */
export function grid(scene, table, setRole) {
  const first = view.firstColumn < table.columns.length ? view.firstColumn : 0;
  const columns = table.columns.slice(first, first + COLUMNS);
  const path = scene.outdated ? [] : scene.path;
  const { value: last } = ask("grid", {}, { when: false });
  const place = placeOf(last?.total ?? table.rows);
  const from = Math.max(0, Math.floor(place.row / BLOCK) - 1) * BLOCK;
  const args = {
    start: from,
    count: 3 * BLOCK,
    first,
    width: COLUMNS,
    path,
    only: table.rows > IN_VIEW && (view.onlyLit || scene.isGrowing),
    steps: lesson.practice?.steps,
  };
  const { value } = ask("grid", args, { when: scene.reply.fresh });

  const rows = Array.from(
    { length: place.count },
    (_, at) => value?.rows[place.row + at - value.start],
  );
  const used = (/** @type {string} */ name) =>
    !!scene.step?.recursion && !scene.step.recursion.columns.includes(name);
  const dim = columns.map(
    ({ name, role }) => role === "ignored" || (role !== "class" && used(name)),
  );
  const classAt = columns.findIndex(({ role }) => role === "class");
  return html`
    <div class="grid ${value?.lit ? "has-lit" : ""}" id="grid" tabindex="0" role="region" aria-label=${t("grid")} ${ref(reset)} @scroll=${scrolled}
      @keydown=${onCellKey}>
      <table aria-rowcount=${(value?.total ?? 0) + 1}>
        <thead>
          <tr><th scope="col">#</th>${columns.map((column, at) => head(column, dim[at], setRole))}</tr>
        </thead>
        <tbody>
          <tr aria-hidden="true" style="height: ${place.above}px"></tr>
          ${rows.map((row) => line(row, columns, dim, classAt))}
          <tr aria-hidden="true" style="height: ${place.below}px"></tr>
        </tbody>
      </table>
    </div>
    ${pager(first, COLUMNS, table.columns.length, "columns_shown", (firstColumn) => change({ firstColumn }))}
    ${value?.lit && table.rows > IN_VIEW && !scene.isGrowing ? checkbox("only-lit", t("only_lit"), view.onlyLit, (onlyLit) => change({ onlyLit })) : nothing}`;
}

/**
 * The first row to draw, and the empty space that stands in for the others.
 * @param {number} total
 */
function placeOf(total) {
  const { scrollTop, clientHeight } = view;
  const height = Math.min(total * ROW_HEIGHT, TALLEST);
  const top = Math.min(scrollTop, height);
  const stretch =
    height < TALLEST ? 1 : (total * ROW_HEIGHT - clientHeight) / (height - clientHeight);
  const count = Math.min(DRAWN, total);
  const row = Math.max(
    0,
    Math.min(Math.floor((top * stretch) / ROW_HEIGHT) - MARGIN, total - count),
  );
  const above = Math.max(
    0,
    Math.min(top - (top * stretch - row * ROW_HEIGHT), height - count * ROW_HEIGHT),
  );
  return { row, count, above, below: height - above - count * ROW_HEIGHT };
}

/** @type {(column: TableReply["columns"][0], dim: boolean, setRole: SetRole | null) => unknown} */
function head({ name, role }, dim, setRole) {
  const menu =
    setRole &&
    html`
    <select aria-label=${t("role_of", { name })} @change=${(/** @type {Event} */ event) => setRole(name, typedIn(event))}>
      ${optionList(named("role", start.choices.role), role)}
    </select>`;
  return html`<th scope="col" class=${role === "class" ? "target" : dim ? "dim" : ""}><span title=${name}>${name}</span>${menu ?? nothing}</th>`;
}

/** @type {(row: GridRow | undefined, columns: TableReply["columns"], dim: boolean[], classAt: number) => unknown} */
function line(row, columns, dim, classAt) {
  if (!row) return html`<tr class="row-line"><td colspan=${dim.length + 1}></td></tr>`;
  const weight = row.weight && row.weight !== "1" ? html`<small> ×${row.weight}</small>` : nothing;
  /** @type {(column: TableReply["columns"][0], at: number) => unknown} */
  function cell({ name }, at) {
    const [spot, text] = [{ row: row?.number ?? 0, column: name }, row?.cells[at] ?? ""];
    const isGap = row?.gaps.includes(at);
    const mark = at === classAt && row && row.label >= 0 ? swatch(row.label) : nothing;
    const kind = at === classAt ? "target" : dim[at] ? "dim" : "";
    return html`<td class="${kind} ${isGap ? "gap" : ""} ${isCursor(spot) ? "cursor" : ""}" data-row=${spot.row} data-column=${name}
      @click=${() => editCell(spot, text)}>${mark}${text || (isGap ? "?" : "")}${cellEditor(spot, text)}</td>`;
  }
  return html`
    <tr class="row-line ${row.weight ? "lit" : ""} ${row.label < 0 ? "aside" : ""}" aria-rowindex=${row.number + 1}>
      <th scope="row">${row.number}${weight}</th>${columns.map(cell)}
    </tr>`;
}
