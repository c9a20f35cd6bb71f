// How a class looks: one colour (Okabe and Ito's colour-blind-safe set) and one shape, everywhere.

import { html, nothing, svg } from "lit-html";

const COLORS = [
  "#e69f00",
  "#3a9ad9",
  "#009e73",
  "#cc79a7",
  "#d55e00",
  "#7d6fd6",
  "#b8ac1e",
  "#8c8c8c",
];
// Five shapes and eight colours give forty different marks.
const SHAPES = [
  "M-4-4h8v8h-8z",
  "M0-4.5a4.5 4.5 0 1 0 .01 0z",
  "M0-5 5 4h-10z",
  "M0-5 5 0 0 5-5 0z",
  "M0 5 5-4h-10z",
];

/** @param {number} index */
export const colorOf = (index) => COLORS[index % COLORS.length];

/** @type {(index: number, x: number, y: number, size?: number) => unknown} */
export const dot = (index, x, y, size = 1) =>
  svg`<path d=${SHAPES[index % SHAPES.length]} fill=${colorOf(index)} transform="translate(${x} ${y})${size === 1 ? "" : ` scale(${size})`}"/>`;

/** @type {(index: number, label?: string) => unknown} the class's shape, perhaps with a row's number on it */
export const swatch = (index, label) =>
  html`<svg class="swatch" viewBox="-5 -5 10 10" aria-hidden="true">${dot(index, 0, 0)}${label ? svg`<text y="1.6">${label}</text>` : nothing}</svg>`;

/** @type {(index: number, label: string) => unknown} */
export const classChip = (index, label) =>
  html`<span class="chip leaf" style="--class: ${colorOf(index)}">${swatch(index)}${label}</span>`;
