// A tree drawn from left to right, one line for each leaf. A broad tree stays readable this way.

import { html, nothing, svg } from "lit-html";
import { t } from "../words.js";
import { dot } from "./classes.js";
import { ON_PAPER } from "./figure.js";
import { FONT, printable, widthOf } from "./layout.js";

/** @import { Drawing } from "../drawing.js" */
/** @typedef {ReturnType<typeof wordsOf> & {x: number, y: number, parent: Line | null}} Line */

const TEXT = 14;
const PLAIN = `${TEXT}px ${FONT}`;
const BOLD = `600 ${PLAIN}`;
const LINE = 20;
const ELBOW = 22; // the room for the lines between two levels
const SPACE = 8;
const MARK = 14; // the room for a class's shape
const MARGIN = 14;
const LONGEST_TEXT = 60;

/**
 * The levels that fit in `most` nodes, under a caption if that is not all of them.
 * @param {Drawing} drawing
 * @param {number} most
 */
export function sideways(drawing, most) {
  const shown = topOf(drawing, most);
  const sizes = subtreeSizes(drawing);
  const counts = { shown: shown.size.toLocaleString("en"), count: sizes[0].toLocaleString("en") };
  const caption = shown.size < sizes[0] ? t("picture_top", counts) : "";
  /** @type {Line[]} */
  const lines = [];
  let y = MARGIN + LINE / 2 + (caption ? 1.5 * LINE : 0);

  /** @type {(id: number, x: number, parent: Line | null) => void} a fork stands beside its first branch */
  function place(id, x, parent) {
    const children = drawing.children(id).filter((child) => shown.has(child));
    const absent = drawing.children(id).filter((child) => !shown.has(child));
    const hidden = absent.reduce((sum, child) => sum + sizes[child], 0);
    const line = { ...wordsOf(drawing, id, hidden), x, y, parent };
    lines.push(line);
    for (const child of children) place(child, x + line.width + ELBOW, line);
    if (!children.length) y += LINE;
  }
  place(0, MARGIN, null);

  const right = Math.max(
    MARGIN + widthOf(caption, PLAIN),
    ...lines.map((line) => line.x + line.width),
  );
  const [width, height] = [Math.ceil(right + MARGIN), y - LINE / 2 + MARGIN];
  const template = html`
    <svg xmlns="http://www.w3.org/2000/svg" width=${width} height=${height} viewBox="0 0 ${width} ${height}"
      role="img" aria-label=${t("diagram")} font-family=${FONT} font-size=${TEXT} fill=${ON_PAPER.text}>
      <rect width=${width} height=${height} fill=${ON_PAPER.paper} />
      ${caption ? svg`<text x=${MARGIN} y=${MARGIN + TEXT} fill=${ON_PAPER.mark}>${caption}</text>` : nothing}
      <path d=${lines.map(elbow).join("")} fill="none" stroke=${ON_PAPER.line} />
      ${lines.map(node)}
    </svg>`;
  return { width, height, template };
}

/** @type {(drawing: Drawing, most: number) => Set<number>} a fork shows all of its branches or none, except the root */
function topOf(drawing, most) {
  const shown = new Set([0]);
  for (const id of shown) {
    const children = drawing.children(id);
    const room = most - shown.size;
    if (children.length > room && id > 0) continue;
    for (const child of children.slice(0, room)) shown.add(child);
  }
  return shown;
}

/** @type {(drawing: Drawing) => number[]} how many nodes each node's subtree has */
function subtreeSizes({ nodes }) {
  const sizes = nodes.map(() => 1);
  for (let id = nodes.length - 1; id > 0; id--) sizes[nodes[id][0]] += sizes[id];
  return sizes;
}

/** @param {Drawing} drawing @param {number} id @param {number} hidden how many nodes below it are left out */
function wordsOf(drawing, id, hidden) {
  const { branch, question, color } = drawing.node(id);
  const isLeaf = question === null;
  const lead = id ? `${shortened(branch)} →` : "";
  const title = shortened(question ?? drawing.classes[color]);
  const note = hidden ? t("picture_below", { count: hidden.toLocaleString("en") }) : "";
  const titleAt = (lead ? widthOf(lead, PLAIN) + SPACE : 0) + (isLeaf ? MARK : 0);
  const noteAt = titleAt + widthOf(title, BOLD) + SPACE / 2;
  const width = noteAt + widthOf(note, PLAIN);
  return { id, isLeaf, color, lead, title, note, titleAt, noteAt, width };
}

/** @param {string} text */
function shortened(text) {
  const letters = [...printable(text)];
  return letters.slice(0, LONGEST_TEXT).join("") + (letters.length > LONGEST_TEXT ? "…" : "");
}

/** @param {Line} line */
const elbow = ({ x, y, parent }) =>
  parent ? `M${x - ELBOW} ${parent.y}h${ELBOW / 2}V${y}H${x - 3}` : "";

/** @param {Line} line */
const node = ({ id, x, y, isLeaf, color, lead, title, note, titleAt, noteAt }) => svg`
  <g data-id=${id} transform="translate(${x} ${y + 5})">
    ${lead ? svg`<text>${lead}</text>` : nothing}${isLeaf ? dot(color, titleAt - MARK / 2 - 2, -5) : nothing}
    <text x=${titleAt} font-weight="600" fill=${isLeaf ? ON_PAPER.text : ON_PAPER.accent}>${title}</text>
    ${note ? svg`<text x=${noteAt} fill=${ON_PAPER.mark}>${note}</text>` : nothing}
  </g>`;
