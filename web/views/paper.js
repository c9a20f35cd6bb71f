// The tree away from the screen: as an SVG or PNG file, and on a printed sheet.

import { html, nothing, render } from "lit-html";
import { askOnce } from "../queries.js";
import { drawingOf, pictureOf } from "../scene.js";
import { figure, ON_PAPER } from "./figure.js";
import { layOut } from "./layout.js";
import { prose } from "./widgets.js";

/** @import { TreeReply } from "../types" */

const MOST_BOXES = 600; // a bigger tree is drawn down to the level where this many are reached
const LONGEST_SIDE = 12_000; // pixels; browsers refuse a much larger canvas

/** @param {TreeReply} tree the whole tree, whatever is folded on the screen */
function onPaper(tree) {
  const picture = { ...pictureOf(drawingOf(tree), [], []), isOpen: () => true };
  const layout = layOut(picture, MOST_BOXES);
  return { layout, template: figure(picture, layout, ON_PAPER) };
}

/** @param {TreeReply} tree */
export function toSvg(tree) {
  const holder = document.createElement("div");
  render(onPaper(tree).template, holder);
  const markup = new XMLSerializer().serializeToString(
    /** @type {Element} */ (holder.firstElementChild),
  );
  return markup.replace(/<!--.*?-->/g, ""); // lit's markers; users' text has its < escaped
}

/** @type {(tree: TreeReply) => Promise<Blob | null>} */
export async function toPng(tree) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(toSvg(tree))}`;
  await image.decode();
  const scale = Math.min(2, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width * scale,
    height: image.height * scale,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @type {(tree: TreeReply, worked: boolean) => Promise<void>} the question, with its solution if `worked` */
export async function printSheet(tree, worked) {
  const text = await askOnce("solution", { worked });
  if (!text) return;
  const sheet = /** @type {HTMLElement} */ (document.getElementById("sheet"));
  render(html`${prose(text)}${worked ? onPaper(tree).template : nothing}`, sheet);
  document.body.classList.add("printing");
  window.addEventListener("afterprint", () => document.body.classList.remove("printing"), {
    once: true,
  });
  window.print();
}
