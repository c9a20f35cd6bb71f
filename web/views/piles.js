// Rows as dots, which move from one heap into a column's piles. Present and Learn both show this.

import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { swatch } from "./classes.js";

/** @import { Pile, Sorting, Stage } from "../types" */
/** @typedef {Pick<Stage, "dots" | "heap" | "sortings">} Rows */
/** @typedef {Pick<Sorting, "title" | "figure" | "length" | "best">} Score */

const BREADTH = { narrow: 1.6, wide: 3 }; // roughly, of all the bins to their height
const NUMBERED = 24; // more dots than this are too small to carry their row's number

/**
 * @param {Rows} rows
 * @param {Sorting | undefined} sorting
 * @param {{figures?: string, marked?: number, isNarrow?: boolean}} [show] `figures` names the impurity,
 *   to give it as a number; the piles are narrow if something stands beside them
 */
export function piles(rows, sorting, { figures, marked, isNarrow } = {}) {
  const breadth =
    isNarrow || window.innerWidth < window.innerHeight ? BREADTH.narrow : BREADTH.wide;
  const shown = sorting?.piles ?? [rows.heap];
  const places = sorting?.places ?? rows.dots.map(() => 0);
  const { across } = packing(places, shown.length, breadth);
  const filled = shown.map(() => 0);
  const dots = rows.dots.map(([number, color, weight], at) => {
    const [pile, turn] = [places[at], filled[places[at]]++];
    const x = `calc(${((pile + 0.5) * 100) / shown.length}cqw + ${(turn % across) - across / 2} * var(--dot))`;
    const y = `calc(96cqh - ${Math.floor(turn / across) + 1} * var(--dot))`;
    const style = `transform: translate(${x}, ${y}) scale(${Math.max(0.4, Math.sqrt(weight))})`;
    const label = rows.dots.length <= NUMBERED && weight === 1 && number ? String(number) : "";
    return html`<span class="dot ${number === marked ? "marked" : ""}" style=${style}>${swatch(color, label)}</span>`;
  });
  return html`
    <div class="piles" style="--piles: ${shown.length}; --dot: ${dotSize(rows, breadth)}">
      <div class="names">${shown.map(({ name }) => html`<b>${name}</b>`)}</div>
      <div class="bins" aria-hidden="true">${shown.map(() => html`<i></i>`)}${dots}</div>
      <div class="gauges">${shown.map((pile) => gauge(pile, figures))}</div>
    </div>`;
}

/** @type {(pile: Pile, figures: string | undefined) => unknown} */
const gauge = ({ name, counts, words, level, figure }, figures) => html`
  <div>
    <span class="unseen">${name} ${counts}.</span>
    ${figure ? html`<span class="gauge"><span style="transform: scaleX(${level})"></span></span>` : nothing}
    <span>${words}</span>
    ${figures && figure ? html`<b title=${figures}>${figure}</b>` : nothing}
  </div>`;

/** @type {(places: number[], count: number, breadth: number) => {across: number, up: number}} for the fullest pile */
function packing(places, count, breadth) {
  const sizes = Array(count).fill(0);
  for (const place of places) sizes[place]++;
  const fullest = Math.max(1, ...sizes);
  const across = Math.min(fullest, Math.max(1, Math.round(Math.sqrt((fullest * breadth) / count))));
  return { across, up: Math.ceil(fullest / across) };
}

/** @type {(rows: Rows, breadth: number) => string} one size that suits every column, so that the dots only move */
function dotSize({ dots, sortings }, breadth) {
  const heap = { places: dots.map(() => 0), piles: [0] };
  let [width, height] = [100, 30];
  for (const sorting of [heap, ...sortings]) {
    const { across, up } = packing(sorting.places, sorting.piles.length, breadth);
    width = Math.min(width, 84 / sorting.piles.length / across);
    height = Math.min(height, 92 / up);
  }
  return `min(${width}cqw, ${height}cqh)`;
}

/** @type {(classes: string[]) => unknown} which shape is which class */
export const legend = (classes) => html`
  <span class="key">${classes.slice(0, 10).map((name, at) => html`<span>${swatch(at)}${name}</span>`)}</span>`;

/** @type {(rows: NonNullable<Stage["rows"]>, lit?: {column?: string, row?: number}) => unknown} */
export const rowTable = ({ names, lines }, { column, row } = {}) => html`
  <table class="stage-rows" style="--lines: ${lines.length + 2}" ${ref((table) => queueMicrotask(() => showLit(table)))}>
    <tr><th scope="col">#</th>${names.map((name) => html`<th scope="col" class=${name === column ? "lit" : ""}>${name}</th>`)}</tr>
    ${lines.map(
      ([number, times, color, cells]) => html`
      <tr class=${number === row ? "lit" : ""}>
        <th scope="row">${number} ${times}</th>
        ${cells.map((cell, at) => html`<td class=${names[at] === column ? "lit" : ""}>${at === cells.length - 1 ? swatch(color) : nothing}${cell}</td>`)}
      </tr>`,
    )}
  </table>`;

/** @param {Element | undefined} table a wide one scrolls, to put the column that is being tried in view */
function showLit(table) {
  const room = table?.parentElement;
  const heading = table?.querySelector("th.lit");
  const numbers = table?.querySelector("th");
  if (!room || !numbers || !heading) return;
  // Starting at a column's edge leaves no word cut in half beside the rows' numbers.
  const before = heading.previousElementSibling;
  const first = before && before !== numbers ? before : heading;
  room.scrollLeft += first.getBoundingClientRect().left - numbers.getBoundingClientRect().right;
}

/** @param {Score[]} sortings the columns' scores, side by side */
export const scores = (sortings) => html`
  <div class="scores">
    ${sortings.map(
      ({ title, figure, length, best }) => html`
      <div class=${best ? "best" : ""}>
        <span>${title}</span><span class="track"><span style="width: ${100 * length}%"></span></span><span class="value">${figure}</span>
      </div>`,
    )}
  </div>`;
