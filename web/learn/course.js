// The first lesson's data, as web/tools/learn.py writes it, and what its pages have in common.

import { html } from "lit-html";
import { refresh } from "../state.js";
import { filled } from "../words.js";

/** @import { FlatTree, Path, Pile, Regions, Stage } from "../types" */
/**
 * Some of the table's rows. `below` has, for each of its sortings, the node of each pile.
 * @typedef {Pick<Stage, "dots" | "heap" | "sortings" | "rows"> & {label: number, counts: number[], below: number[][]}} Rows
 *
 * @typedef {object} Course
 * @property {Record<string, string>} words
 * @property {FlatTree} tree
 * @property {Rows[]} nodes the first is the whole table
 * @property {string[]} averages the sum behind each of the first node's sortings
 * @property {Pile[]} mixes by the number of dots of the second class
 * @property {{cells: string[], path: Path}[]} days
 * @property {{tree: FlatTree, plane: Regions, best: number, accuracy: {seen: number, new: number, texts: string[]}[]}} orchard
 *
 * @typedef {{picture?: unknown, controls: unknown, reply?: string, isDone?: boolean}} Page
 */

/** @type {Record<string, string>} */
let words = {};

/** @param {Course} course */
export function use(course) {
  words = course.words;
}

/** @type {(key: string, slots?: Record<string, string | number>) => string} */
export const say = (key, slots = {}) => filled(words[`learn.${key}`], slots);

/** @type {<State extends object>(state: State, changes: Partial<State>) => void} */
export function change(state, changes) {
  Object.assign(state, changes);
  refresh();
}

/** @type {(id: string, label: string, value: number, most: number, set: (value: number) => void) => unknown} */
export const slider = (id, label, value, most, set) => html`
  <label class="slider">
    <span>${label}</span>
    <input id=${id} type="range" min="0" max=${most} .value=${String(value)}
      @input=${(/** @type {Event} */ event) => set(/** @type {HTMLInputElement} */ (event.target).valueAsNumber)} />
  </label>`;
