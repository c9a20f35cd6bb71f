// The diagram as large as its room allows, for Present and Learn. It scrolls before its text gets small.

import { html } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { t } from "../words.js";
import { figure, ON_SCREEN } from "./figure.js";
import { layOut, SIZE } from "./layout.js";

/** @import { Picture } from "../scene.js" */

const MOST_BOXES = 80;

/** @type {(picture: Picture, smallest?: number) => unknown} `smallest` is the least size of its text, in em */
export function poster(picture, smallest = 0.88) {
  const layout = layOut(picture, MOST_BOXES);
  const perEm = layout.width / SIZE.small;
  const fitting = `min(100cqw - 4px, (100cqh - 4px) * ${layout.width / layout.height})`;
  const width = `clamp(${perEm * smallest}em, ${fitting}, ${perEm * 1.4}em)`;
  /** @param {Element | undefined} room */
  const showSelected = (room) =>
    room &&
    queueMicrotask(() => {
      const box = room.querySelector(`[data-id="${picture.selected}"]`)?.getBoundingClientRect();
      const view = room.getBoundingClientRect();
      if (!box) return;
      room.scrollLeft += box.x + box.width / 2 - (view.x + view.width / 2);
      room.scrollTop += box.y + box.height / 2 - (view.y + view.height / 2);
    });
  return html`
    <div class="poster" tabindex="0" role="group" aria-label=${t("diagram")} ${ref(showSelected)}>
      <div style="width: ${width}">${figure(picture, layout, ON_SCREEN)}</div>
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
