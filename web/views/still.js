// The finished tree as a still picture, in the form that stays readable in the room it has.

import { render } from "lit-html";
import { drawingOf, pictureOf } from "../scene.js";
import { figure, ON_PAPER } from "./figure.js";
import { layOut } from "./layout.js";
import { sideways } from "./sideways.js";

/** @import { FlatTree } from "../types" */
/** @typedef {{width: number, height: number}} Size */

const UPRIGHT = { nodes: 150, width: 2400 }; // past this, a tree from the top down is a thin strip
const MOST_NODES = 5000;
const SMALLEST_SCALE = 0.6; // its text is then about 9 pixels high
const LONGEST_SIDE = 12_000; // pixels; browsers refuse a much larger canvas
const MOST_PIXELS = 16_777_216; // and iOS refuses this one
const PAGE = { width: 680, height: 860 }; // inside the margins of A4 and of US Letter

/** @param {Size} size */
const scaleOnCanvas = ({ width, height }) =>
  Math.min(2, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));

/** @param {Size} size */
const scaleOnPage = ({ width, height }) => Math.min(PAGE.width / width, PAGE.height / height);

/** @param {FlatTree} tree */
export const forPrint = (tree) => still(tree, scaleOnPage).template;

/** @param {FlatTree} tree */
export const toSvg = (tree) => markupOf(still(tree, () => 1).template);

/** @type {(tree: FlatTree) => Promise<Blob | null>} null if the browser cannot make it */
export async function toPng(tree) {
  const picture = still(tree, scaleOnCanvas);
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markupOf(picture.template))}`;
  const canvas = document.createElement("canvas");
  canvas.width = Math.floor(picture.width * scaleOnCanvas(picture));
  canvas.height = Math.floor(picture.height * scaleOnCanvas(picture));
  try {
    await image.decode();
    const context = canvas.getContext("2d");
    context?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return context && (await new Promise((resolve) => canvas.toBlob(resolve)));
  } catch {
    return null;
  }
}

/**
 * The first that is readable of: the diagram, the tree sideways, and less and less of its top.
 * @param {FlatTree} tree
 * @param {(size: Size) => number} scaleOf how much a picture of this size would be scaled by
 */
function still(tree, scaleOf) {
  const drawing = drawingOf(afterPruning(tree));
  if (drawing.nodes.length <= UPRIGHT.nodes) {
    const picture = { ...pictureOf(drawing, [], []), isOpen: () => true };
    const layout = layOut(picture, Infinity);
    if (layout.width <= UPRIGHT.width && scaleOf(layout) >= SMALLEST_SCALE)
      return { ...layout, template: figure(picture, layout, ON_PAPER) };
  }
  for (let most = Math.min(drawing.nodes.length, MOST_NODES); ; most = Math.floor(most * 0.8)) {
    const picture = sideways(drawing, most);
    if (most === 1 || scaleOf(picture) >= SMALLEST_SCALE) return picture;
  }
}

/** @type {(tree: FlatTree) => FlatTree} without the nodes that the screen shows greyed */
function afterPruning(tree) {
  /** @type {FlatTree["nodes"]} */
  const nodes = [];
  const newIds = new Map([[-1, -1]]); // of the forks that stay
  for (const [
    id,
    [parent, key, branch, column, label, counts, marks = "", tied = []],
  ] of tree.nodes.entries()) {
    const above = newIds.get(parent);
    if (above === undefined) continue;
    if (marks.includes("p")) {
      nodes.push([above, key, branch, -1, label, counts]);
    } else {
      newIds.set(id, nodes.length);
      nodes.push([above, key, branch, column, label, counts, marks, tied]);
    }
  }
  return { ...tree, nodes };
}

/** @param {unknown} template */
function markupOf(template) {
  const holder = document.createElement("div");
  render(template, holder);
  const markup = new XMLSerializer().serializeToString(
    /** @type {Element} */ (holder.firstElementChild),
  );
  return markup.replace(/<!--.*?-->/g, ""); // lit's markers; users' text has its < escaped
}
