// The diagram as SVG, for the screen. Python draws the still picture, in id3py/picture.

import { html, nothing, svg } from "lit-html";
import { t } from "../words.js";
import { colorOf, dot } from "./classes.js";
import { FONT, printable, SIZE } from "./layout.js";

/** @import { Picture } from "../scene.js" */
/** @import { Box, layOut } from "./layout.js" */

const INK = {
  text: "var(--text)",
  paper: "var(--card)",
  line: "var(--edge)",
  accent: "var(--accent)",
  mark: "var(--warn)",
};

/** @type {(picture: Picture, layout: ReturnType<typeof layOut>) => unknown} */
export function figure(picture, { boxes, width, height }) {
  const shown = [...boxes.values()].filter(({ id }) => id <= picture.newest);
  const whole = boxes.get(0)?.weight || 1;
  return html`
    <svg xmlns="http://www.w3.org/2000/svg" width=${width} height=${height} viewBox="0 0 ${width} ${height}"
      role="img" aria-label=${t("diagram")} font-family=${FONT} text-anchor="middle" fill=${INK.text}>
      <rect width=${width} height=${height} fill=${INK.paper} />
      ${shown.map((box) => edge(picture, box, whole))} ${shown.map((box) => node(picture, box))}
    </svg>`;
}

/** @type {(picture: Picture, box: Box, whole: number) => unknown} as wide as its rows are many */
function edge(picture, { id, parent, x, y, weight, branchLines }, whole) {
  if (!parent) return nothing;
  const [from, to] = [parent.y + parent.height, y - branchLines.length * SIZE.line - 1];
  const middle = (from + to) / 2;
  const isEmpty = !weight && parent.weight > 0;
  return svg`<path d="M${parent.x} ${from}C${parent.x} ${middle} ${x} ${middle} ${x} ${to}" fill="none"
    stroke=${picture.lit.has(id) ? INK.accent : INK.line} stroke-width=${1.2 + (9 * weight) / whole}
    stroke-dasharray=${isEmpty ? "3 3" : nothing} opacity=${picture.node(id).grey ? 0.3 : 0.8} />`;
}

/** @type {(picture: Picture, box: Box) => unknown} */
function node(picture, box) {
  const { id, width, height, branchLines } = box;
  const about = picture.node(id);
  const isLeaf = !about.undecided && (about.question === null || about.pruned);
  const isSelected = id === picture.selected;
  const stroke =
    isSelected || picture.lit.has(id) ? INK.accent : isLeaf ? colorOf(about.color) : INK.line;
  const shape = { x: -width / 2, rx: isLeaf ? 14 : 5 };
  const lines = about.undecided ? ["?"] : box.lines;
  const counts = about.counts.map(
    ({ color, weight }) => `${picture.drawing.classes[color]}: ${weight}`,
  );
  return svg`
    <g data-id=${id} transform="translate(${box.x} ${box.y})" opacity=${about.grey ? 0.4 : 1}>
      <title>${printable(counts.slice(0, 20).join(", "))}</title>
      ${branchLines.map((line, at) => svg`<text y=${(at - branchLines.length + 1) * SIZE.line - 5} font-size=${SIZE.small}>${line}</text>`)}
      <rect x=${shape.x} width=${width} height=${height} rx=${shape.rx} fill=${INK.paper} />
      <rect x=${shape.x} width=${width} height=${height} rx=${shape.rx} fill=${isLeaf ? colorOf(about.color) : INK.line}
        fill-opacity=${isLeaf ? 0.16 : 0.06} stroke=${stroke} stroke-width=${isSelected ? 3 : 1.5}
        stroke-dasharray=${about.undecided ? "5 3" : nothing} />
      ${lines.map(
        (
          line,
          at,
        ) => svg`<text y=${(at + 1) * SIZE.line + 1} font-size=${SIZE.text} font-weight="600"
        text-decoration=${at >= box.answerLines ? "line-through" : nothing} opacity=${at >= box.answerLines ? 0.55 : 1}>${line}</text>`,
      )}
      <g transform="translate(0 ${box.lines.length * SIZE.line + 13})">${box.asDots ? dots(about.counts, box.weight) : bar(about.counts, box)}</g>
      ${box.marks && !about.undecided ? svg`<text y=${height - 9} font-size=${SIZE.small} fill=${INK.mark}>${box.marks}</text>` : nothing}
      ${about.question !== null ? foldMark(box) : nothing}
    </g>`;
}

/** @type {(counts: {color: number, weight: number}[], total: number) => unknown} one for each row */
function dots(counts, total) {
  const across = Math.min(total, SIZE.dotsPerLine);
  const colors = counts.flatMap(({ color, weight }) => Array(weight).fill(color));
  return colors.map((color, at) =>
    dot(color, ((at % across) - (across - 1) / 2) * SIZE.dots, Math.floor(at / across) * SIZE.dots),
  );
}

/** @type {(counts: {color: number, weight: number}[], box: Box) => unknown} */
function bar(counts, box) {
  const length = box.width - 20;
  let x = -length / 2;
  return counts.slice(0, 60).map(({ color, weight }) => {
    const width = (length * weight) / box.weight;
    x += width;
    return svg`<rect x=${x - width} y="-5" width=${Math.max(width - 1, 0.5)} height="8" fill=${colorOf(color)} />`;
  });
}

/** @type {(box: Box) => unknown} */
const foldMark = ({ height, hidden }) => svg`
  <g class="fold ${hidden ? "folded" : ""}" transform="translate(0 ${height + 3})" stroke=${INK.line} stroke-width="1.5">
    <circle r="6.5" fill=${INK.paper} /><path d="M-3.5 0h7${hidden ? "M0-3.5v7" : ""}" stroke=${INK.text} />
  </g>`;
