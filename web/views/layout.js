// Where each box of the diagram goes. d3-hierarchy does the tidy placing; this measures the boxes.

import { hierarchy, tree } from "d3-hierarchy";
import { t } from "../words.js";

/** @import { Picture } from "../scene.js" */
/** @typedef {ReturnType<typeof measure>} Measured */
/** @typedef {Measured & {children: Item[], hidden: number}} Item */
/** @typedef {Item & {x: number, y: number, parent: Box | null}} Box */

export const FONT = 'system-ui, "Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", sans-serif';
export const SIZE = { text: 15, small: 14, line: 18, dots: 12, dotsPerLine: 9, mostDots: 18 };
const WIDEST_TEXT = 170;
const MOST_LINES = 4;
const GAP = { across: 10, down: 26 };
const MARGIN = 14;
// A line may break between these: words, however long a real one is, and single characters of CJK.
const PIECES = /[^\s\u2e80-\u9fff\uf900-\uffef]{1,36}|./gsu;

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
let rulerFont = "";

/** @param {string} text @param {string} font */
function widthOf(text, font) {
  if (font !== rulerFont) ruler.font = font; // setting it is slow
  rulerFont = font;
  return ruler.measureText(text).width;
}

/** @param {string} text with a space for each character that an SVG file may not hold */
export const printable = (text) => text.replace(/\p{Cc}|\p{Cs}|[\ufffe\uffff]/gu, " ");

/**
 * The open nodes, level by level, up to `most` of them.
 * @param {Picture} picture
 * @param {number} most
 */
export function layOut(picture, most) {
  /** @type {(id: number) => Item} */
  const itemOf = (id) => ({ ...measure(picture, id), children: [], hidden: 0 });
  const items = [itemOf(0)];
  for (const item of items) {
    const all = picture.drawing.children(item.id);
    const room = Math.min(most / 4, most - items.length);
    const shown = picture.isOpen(item.id)
      ? all.filter((id, at) => at < room || picture.needed.has(id))
      : [];
    item.children = shown.map(itemOf);
    item.hidden = all.length - shown.length;
    items.push(...item.children);
  }
  /** @type {import("d3-hierarchy").TreeLayout<Item>} */
  const tidy = tree();
  tidy
    .nodeSize([1, 1])
    .separation((one, other) => (one.data.span + other.data.span) / 2 + GAP.across);
  const placed = tidy(hierarchy(items[0])).descendants();

  const tops = [MARGIN];
  for (let depth = 0; depth <= placed[0].height; depth++) {
    /** @type {(level: number, size: (item: Item) => number) => number} */
    const tallest = (level, size) =>
      Math.max(
        0,
        ...placed.filter((point) => point.depth === level).map((point) => size(point.data)),
      );
    const labels = tallest(depth + 1, (item) => item.branchLines.length * SIZE.line);
    tops.push(
      tops[depth] + tallest(depth, (item) => item.height) + (labels ? labels + GAP.down : MARGIN),
    );
  }
  const left = Math.min(...placed.map(({ x, data }) => x - data.span / 2)) - MARGIN;
  const right = Math.max(...placed.map(({ x, data }) => x + data.span / 2)) + MARGIN;
  /** @type {Map<number, Box>} */
  const boxes = new Map();
  for (const { data, x, depth, parent } of placed) {
    boxes.set(data.id, {
      ...data,
      x: x - left,
      y: tops[depth],
      parent: boxes.get(parent?.data.id ?? -1) ?? null,
    });
  }
  return { boxes, width: Math.ceil(right - left), height: tops[tops.length - 1] };
}

/** @param {Picture} picture @param {number} id */
function measure(picture, id) {
  const { question, color, counts, branch, tied, forced } = picture.drawing.node(id);
  const label = picture.drawing.classes[color] ?? "?";
  // A box is measured for its final text, so that the diagram holds still while the steps play.
  const titles =
    question === null ? [label] : picture.node(id).pruned ? [label, question] : [question];
  const title = titles.map((text) => wrap(text, `600 ${SIZE.text}px ${FONT}`));
  const above = wrap(id ? branch : "", `${SIZE.small}px ${FONT}`);
  const weight = counts.reduce((sum, count) => sum + count.weight, 0);
  const asDots = weight <= SIZE.mostDots && counts.every((count) => Number.isInteger(count.weight));
  const rowsWidth = asDots ? Math.min(weight, SIZE.dotsPerLine) * SIZE.dots : 56;
  const rowsHeight = asDots ? Math.ceil(weight / SIZE.dotsPerLine) * SIZE.dots : SIZE.dots;
  const lines = title.flatMap((part) => part.lines);
  const marks = [tied.length && t("tie"), forced && t("forced")].filter(Boolean).join(" · ");
  const below = wrap(marks, `${SIZE.small}px ${FONT}`);
  const width = Math.max(...[...title, below].map((part) => part.width + 20), rowsWidth + 12, 40);
  const height = (lines.length + below.lines.length) * SIZE.line + rowsHeight + 12;
  const span = Math.max(width, above.width + 6);
  return {
    id,
    lines,
    answerLines: title[0].lines.length,
    branchLines: above.lines,
    marks,
    weight,
    asDots,
    width,
    height,
    span,
  };
}

/** @type {Map<string, ReturnType<typeof breakLines>>} measuring text is the slow part of a layout */
const wrapped = new Map();

/** @param {string} text @param {string} font */
function wrap(text, font) {
  if (wrapped.size > 2000) wrapped.clear();
  const lines = wrapped.get(font + text) ?? breakLines(text, font);
  wrapped.set(font + text, lines);
  return lines;
}

/** @param {string} text @param {string} font breaks at spaces where it can, and anywhere in Chinese */
function breakLines(text, font) {
  /** @type {string[]} */
  const lines = [];
  for (const piece of text.slice(0, 300).match(PIECES) ?? []) {
    const longer = (lines.at(-1) ?? "") + printable(piece);
    if (lines.length && widthOf(longer.trimEnd(), font) <= WIDEST_TEXT)
      lines[lines.length - 1] = longer;
    else lines.push(longer.slice(lines.at(-1)?.length ?? 0));
  }
  if (lines.length > MOST_LINES)
    lines.splice(MOST_LINES - 1, Infinity, `${lines[MOST_LINES - 1]}…`);
  return { lines, width: Math.max(0, ...lines.map((line) => widthOf(line, font))) };
}
