// The diagram on the page, with pan, zoom and fit.

import Panzoom from "@panzoom/panzoom";
import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { fold, select } from "../scene.js";
import { lesson, refresh } from "../state.js";
import { t } from "../words.js";
import { figure } from "./figure.js";
import { layOut, SIZE } from "./layout.js";

/** @import { Picture } from "../scene.js" */

const MOST_BOXES = 160;
const READABLE = 12 / SIZE.small; // the text is never scaled under 12 px unasked
const LARGEST = 1.5;
const TALLEST = 620;

/** @type {import("@panzoom/panzoom").PanzoomObject | undefined} */
let panzoom;
/** @type {HTMLElement | undefined} */
let frame;
/** @type {ReturnType<typeof layOut>} */
let layout;
let shown = { shape: "", selected: -1 };
let frameWidth = Infinity;
let pressedAt = [0, 0];

/** @param {Picture} picture */
export function diagram(picture) {
  layout = fitting(picture);
  const scale = Math.max(READABLE, Math.min(frameWidth / layout.width, 1));
  const overflows = layout.width * READABLE > frameWidth || layout.height * scale > TALLEST;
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
    if (target.closest(".fold")) fold(picture, box.id, box.children.length === 0);
    else select(picture, box.id);
  }
  const zoom = html`
    <div class="zoom">
      <button aria-label=${t("zoom_out")} @click=${() => panzoom?.zoomOut({ animate: false })}>−</button>
      <button aria-label=${t("zoom_in")} @click=${() => panzoom?.zoomIn({ animate: false })}>+</button>
      <button id="fit" @click=${() => fit(false)}>${t("fit")}</button>
    </div>`;
  // A tree that fits needs no zooming, and stays where it is.
  panzoom?.setOptions({ disablePan: !overflows, cursor: overflows ? "grab" : "default" });
  return html`
    <div class="diagram" id="diagram" style="--needed: ${Math.max(150, Math.min(layout.height * READABLE, TALLEST))}px; --natural: ${Math.min(layout.height * scale, TALLEST)}px">
      <div class="frame" tabindex=${overflows ? 0 : nothing} role="group" aria-label=${t("diagram_keys")} ${ref(attach)} @click=${clicked} @keydown=${onKey}>
        <div class="canvas">${figure(picture, layout)}</div>
      </div>
      ${overflows ? zoom : nothing}
    </div>`;
}

/** @param {Picture} picture as many levels as can be read whole, beside those that the user opened */
function fitting(picture) {
  const { drawing } = picture;
  let found = layOut(picture, MOST_BOXES);
  if (lesson.unfold !== "some") return found;
  const opened = new Set(lesson.folds.map(([path]) => drawing.find(path)));
  let levels = Math.max(...[...found.boxes.keys()].map((id) => drawing.depths[id]));
  const isTooBig = () => found.width * READABLE > frameWidth || found.height * READABLE > TALLEST;
  while (isTooBig() && --levels > 0) {
    /** @param {number} id */
    const isWanted = (id) =>
      drawing.depths[id] < levels || opened.has(id) || picture.needed.has(id);
    found = layOut({ ...picture, isOpen: (id) => isWanted(id) && picture.isOpen(id) }, MOST_BOXES);
  }
  return found;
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
  if (frameWidth !== frame.clientWidth || !panzoom) refresh();
  frameWidth = frame.clientWidth;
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
    LARGEST,
  );
  const scale = readable ? Math.max(whole, READABLE) : whole;
  panzoom.zoom(scale, { animate: false });
  const down = Math.max(0, (layout.height - frame.clientHeight / scale) / 2);
  panzoom.pan(0, down, { animate: false, force: true });
  keepSelectedInView();
}

function keepSelectedInView() {
  const box = layout.boxes.get(shown.selected);
  if (!frame || !panzoom || !box) return;
  const [scale, { x, y }] = [panzoom.getScale(), panzoom.getPan()];
  /** @type {(pan: number, centre: number, size: number, view: number) => number} */
  const nearest = (pan, centre, size, view) => {
    const slack = Math.max(0, (view / scale - size) / 2);
    return Math.min(Math.max(pan, -centre - slack), -centre + slack);
  };
  panzoom.pan(
    nearest(x, box.x - layout.width / 2, box.width, frame.clientWidth),
    nearest(y, box.y + (box.height - layout.height) / 2, box.height, frame.clientHeight),
    { animate: false, force: true },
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
