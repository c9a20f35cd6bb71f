// The diagram as large as its room allows, for Present and Learn. It scrolls before its text gets small.

import { html } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { t } from "../words.js";
import { figure } from "./figure.js";
import { layOut, SIZE } from "./layout.js";

/** @import { Picture } from "../scene.js" */

const MOST_BOXES = 80;

/** @param {Picture} picture */
export const fitsPoster = (picture) =>
  layOut(picture, MOST_BOXES).boxes.size === picture.drawing.nodes.length;

/** @param {Picture} picture */
export function poster(picture) {
  const layout = layOut(picture, MOST_BOXES);
  /** @param {string} text the width at which its labels have this size */
  const widthFor = (text) => `${layout.width / SIZE.small} * ${text}`;
  const fitting = `min(100cqw - 4px, (100cqh - 4px) * ${layout.width / layout.height})`;
  const width = `clamp(${widthFor("max(12px, 0.66em)")}, ${fitting}, ${widthFor("1.4em")})`;
  /** @param {Element | undefined} room */
  const showSelected = (room) =>
    room &&
    queueMicrotask(() => {
      const node = room.querySelector(`[data-id="${Math.max(picture.selected, 0)}"]`);
      const box = node?.getBoundingClientRect();
      const view = room.getBoundingClientRect();
      if (!box) return;
      room.scrollLeft += box.x + box.width / 2 - (view.x + view.width / 2);
      room.scrollTop += box.y + box.height / 2 - (view.y + view.height / 2);
    });
  return html`
    <div class="poster" tabindex="0" role="group" aria-label=${t("diagram")} ${ref(showSelected)}>
      <div style="width: ${width}">${figure(picture, layout)}</div>
    </div>`;
}

/**
 * The tree while it grows: nodes up to `last` are decided, and their children stand as questions.
 * @type {(picture: Picture, last: number) => Picture}
 */
export const grownUpTo = (picture, last) => ({
  ...picture,
  isOpen: (id) => id <= last && (picture.needed.has(id) || picture.isOpen(id)),
  node(id) {
    const node = { ...picture.node(id), pruned: false, grey: false };
    return id <= last ? node : { ...node, undecided: true, question: null };
  },
});
