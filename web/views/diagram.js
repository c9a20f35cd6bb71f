// The diagram on the page, with pan, zoom and fit.

import Panzoom from "@panzoom/panzoom";
import { html } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { fold, select } from "../scene.js";
import { lesson } from "../state.js";
import { t } from "../words.js";
import { figure, ON_SCREEN } from "./figure.js";
import { layOut, SIZE } from "./layout.js";

/** @import { Picture } from "../scene.js" */

const MOST_BOXES = 160;
const READABLE = 12 / SIZE.small; // on a phone the text is never scaled under 12 px unasked
const TALLEST = 400;
const TALLEST_IN_STEPS = 300; // leaves room for the sentence and the pseudocode

/** @type {import("@panzoom/panzoom").PanzoomObject | undefined} */
let panzoom;
/** @type {HTMLElement | undefined} */
let frame;
/** @type {ReturnType<typeof layOut>} */
let layout;
let shown = { shape: "", selected: -1 };
let pressedAt = [0, 0];

/** @param {Picture} picture */
export function diagram(picture) {
  layout = layOut(picture, MOST_BOXES);
  const now = {
    shape: `${layout.width} ${layout.height} ${layout.boxes.size}`,
    selected: picture.selected,
  };
  if (now.shape !== shown.shape) queueMicrotask(() => fit(true));
  else if (now.selected !== shown.selected) queueMicrotask(keepSelectedInView);
  shown = now;

  /** @param {MouseEvent} event */
  function clicked(event) {
    const target = /** @type {Element} */ (event.target);
    const box = layout.boxes.get(
      Number(target.closest("[data-id]")?.getAttribute("data-id") ?? -1),
    );
    const dragged = Math.hypot(event.clientX - pressedAt[0], event.clientY - pressedAt[1]) > 4;
    if (!box || dragged) return;
    if (target.closest(".fold")) fold(picture, box.id, !picture.isOpen(box.id));
    else select(picture, box.id);
  }
  return html`
    <div class="diagram" id="diagram" style="height: ${Math.max(170, Math.min(layout.height, lesson.step ? TALLEST_IN_STEPS : TALLEST))}px">
      <div class="frame" tabindex="0" role="group" aria-label=${t("diagram_keys")} ${ref(attach)} @click=${clicked} @keydown=${onKey}>
        <div class="canvas">${figure(picture, layout, ON_SCREEN)}</div>
      </div>
      <div class="zoom">
        <button aria-label=${t("zoom_out")} @click=${() => panzoom?.zoomOut({ animate: false })}>−</button>
        <button aria-label=${t("zoom_in")} @click=${() => panzoom?.zoomIn({ animate: false })}>+</button>
        <button id="fit" @click=${() => fit(false)}>${t("fit")}</button>
      </div>
    </div>`;
}

/** @param {Element | undefined} element */
function attach(element) {
  panzoom?.destroy();
  panzoom = undefined;
  frame = /** @type {HTMLElement | undefined} */ (element);
  resizes.disconnect();
  if (frame) resizes.observe(frame);
}

// This also fires when the frame first gets a size, which is when it can be set up.
const resizes = new ResizeObserver(() => {
  if (!frame?.clientWidth) return;
  if (!panzoom) {
    const canvas = /** @type {HTMLElement} */ (frame.firstElementChild);
    const options = {
      canvas: true,
      minScale: 0.02,
      maxScale: 4,
      cursor: "grab",
      touchAction: "pan-y",
    };
    panzoom = Panzoom(canvas, options);
    frame.addEventListener(
      "pointerdown",
      (event) => (pressedAt = [event.clientX, event.clientY]),
      true,
    );
    // A plain wheel has to keep scrolling the page.
    frame.addEventListener(
      "wheel",
      (event) => (event.ctrlKey || event.metaKey) && panzoom?.zoomWithWheel(event),
    );
    setTimeout(() => fit(true)); // Panzoom resets its position just after it starts
  }
  fit(true);
});

/** @param {boolean} readable whether to stop shrinking while the text can still be read */
function fit(readable) {
  if (!frame?.clientWidth || !panzoom) return;
  const whole = Math.min(
    frame.clientWidth / layout.width,
    frame.clientHeight / layout.height,
    1.15,
  );
  const scale = readable ? Math.max(whole, window.innerWidth < 700 ? READABLE : 0.6) : whole;
  panzoom.zoom(scale, { animate: false });
  panzoom.pan(0, Math.max(0, (layout.height - frame.clientHeight / scale) / 2), { animate: false });
  keepSelectedInView();
}

function keepSelectedInView() {
  const box = layout.boxes.get(shown.selected);
  if (!frame || !panzoom || !box) return;
  const [scale, { x, y }] = [panzoom.getScale(), panzoom.getPan()];
  /** @type {(pan: number, centre: number, size: number, view: number) => number} */
  const nearest = (pan, centre, size, view) => {
    const slack = Math.max(0, (view / scale - size) / 2 - 8);
    return Math.min(Math.max(pan, -centre - slack), -centre + slack);
  };
  panzoom.pan(
    nearest(x, box.x - layout.width / 2, box.width, frame.clientWidth),
    nearest(y, box.y + (box.height - layout.height) / 2, box.height, frame.clientHeight),
    { animate: false },
  );
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const move = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[
    event.key
  ];
  if (!move) return;
  event.preventDefault();
  panzoom?.pan(move[0], move[1], { relative: true });
}
