// Line charts. Python gives the points; this only places them.

import { html, svg } from "lit-html";

/** @import { Plot } from "../types" */
/** @typedef {{x: (value: number) => number, y: (value: number) => number}} Scale */

export const AREA = { left: 48, right: 306, top: 26, bottom: 146 };

/**
 * Axes for the given spans, around whatever `draw` puts on them.
 * @param {{x: string, y: string, across: [number, number], marks?: number[], up: [number, number], tick?: (value: number) => string}} axes
 * @param {(scale: Scale) => unknown} draw
 * @param {string} [role]
 */
export function chart({ x, y, across, marks, up, tick = short }, draw, role = "img") {
  /** @type {(span: [number, number], from: number, to: number) => (value: number) => number} */
  const along =
    ([low, high], from, to) =>
    (value) =>
      from + (high > low ? (value - low) / (high - low) : 0.5) * (to - from);
  const scale = {
    x: along(across, AREA.left + 8, AREA.right - 8),
    y: along(up, AREA.bottom, AREA.top),
  };
  return html`
    <svg class="plot" viewBox="0 0 320 186" role=${role} aria-label="${y} / ${x}">
      ${[up[0], (up[0] + up[1]) / 2, up[1]].map(
        (value) => svg`
        <path class="rule" d="M${AREA.left} ${scale.y(value)}H${AREA.right}" />
        <text x=${AREA.left - 5} y=${scale.y(value) + 4} text-anchor="end">${tick(value)}</text>`,
      )}
      ${
        marks?.map(
          (value) =>
            svg`<text x=${scale.x(value)} y=${AREA.bottom + 16} text-anchor="middle">${value}</text>`,
        ) ??
        across.map(
          (value, at) =>
            svg`<text x=${scale.x(value) + (at ? 6 : -6)} y=${AREA.bottom + 16} text-anchor=${at ? "end" : "start"}>${value}</text>`,
        )
      }
      <text x=${(AREA.left + AREA.right) / 2} y="180" text-anchor="middle">${x}</text>
      <text x="2" y="13">${y}</text>
      ${draw(scale)}
    </svg>`;
}

/** @type {(scale: Scale, points: [number, number][], kind: string) => unknown} */
export const curve = (scale, points, kind) =>
  svg`<polyline class="curve ${kind}" points=${points.map(([x, y]) => `${scale.x(x)},${scale.y(y)}`).join(" ")} />`;

/** @param {Plot} plot one curve, with one point marked */
export function markedCurve({ x, y, points, marked, note }) {
  /** @type {[number, number]} */
  const across = [points[0][0], points[points.length - 1][0]];
  const top = Math.ceil(Math.max(0.01, ...points.map((point) => point[1])) * 50 - 1e-9) / 50;
  return chart({ x, y, across, up: [0, top] }, (scale) => {
    const [left, height] = [scale.x(marked[0]), scale.y(marked[1])];
    const side = left > (AREA.left + AREA.right) / 2 ? -1 : 1;
    return svg`${curve(scale, points, "")}
      <path class="rule" d="M${left} ${AREA.bottom}V${height}" />
      <circle class="point" cx=${left} cy=${height} r="5" />
      <text class="note" x=${left + 9 * side} y=${Math.min(height + 16, AREA.bottom - 6)} text-anchor=${side < 0 ? "end" : "start"}>${note}</text>`;
  });
}

/** @param {number} value */
const short = (value) => String(Number(value.toPrecision(3)));
