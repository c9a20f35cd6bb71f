// Two numeric columns as a plane: the rows as points, and the tree's leaves as regions.

import { html, nothing, svg } from "lit-html";
import { t } from "../words.js";
import { colorOf, dot } from "./classes.js";

/** @import { Picture } from "../scene.js" */
/** @import { Region, Regions } from "../types" */
/** @typedef {[x: number, y: number]} Spot */
/**
 * What can be done on the plane. Without it, it is only a picture.
 * @typedef {object} Handlers
 * @property {(id: number) => void} select
 * @property {(id: number, column: string, threshold: number) => void} move
 * @property {((spot: Spot) => void) | null} add
 * @property {Spot | null} cursor where the keyboard would add a point
 * @property {(spot: Spot) => void} aim
 */

const VIEW = { width: 320, height: 300 };
const FRAME = [
  [30, 314],
  [272, 6],
]; // where each axis starts and ends
/** @type {Record<string, [axis: number, direction: number] | undefined>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };
const LONGEST_NAME = 21; // that fits between an axis's ends
const STEPS = 50; // presses of an arrow key from one side to the other
// Browsers ignore `touch-action` on the shapes inside an SVG, and would scroll in place of the drag.
const NO_SCROLLING = {
  handleEvent: (/** @type {TouchEvent} */ event) => event.preventDefault(),
  passive: false,
};

/** @type {{id: number, divide: NonNullable<Region["divide"]>} | null} the threshold that is being dragged */
let dragged = null;

/** @type {(plane: Regions, picture: Picture, can?: Handlers) => unknown} */
export function regions(plane, picture, can) {
  const { axes } = plane;
  /** @type {(axis: number, value: number) => number} */
  function place(axis, value) {
    const [{ low, high }, [from, to]] = [axes[axis], FRAME[axis]];
    return from + ((Math.min(Math.max(value, low), high) - low) / (high - low)) * (to - from);
  }
  /** @type {(axis: number, value: number) => number} as precise as the column's own numbers */
  const tidy = (axis, value) => Number(value.toFixed(axes[axis].places));
  /** @type {(event: MouseEvent) => Spot} */
  function spotOf({ clientX, clientY, currentTarget }) {
    const toView = /** @type {SVGSVGElement} */ (currentTarget).getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toView);
    const [across, up] = [x, y].map((at, axis) => {
      const [{ low, high }, [from, to]] = [axes[axis], FRAME[axis]];
      return tidy(axis, low + Math.min(Math.max((at - from) / (to - from), 0), 1) * (high - low));
    });
    return [across, up];
  }
  /** @param {number} axis */
  const stride = (axis) =>
    Math.max((axes[axis].high - axes[axis].low) / STEPS, 10 ** -axes[axis].places);
  /** @type {(id: number, divide: NonNullable<Region["divide"]>, to: number) => void} both sides keep a row */
  function move(id, [axis, , least, most], to) {
    const highest = tidy(axis, most - 10 ** -axes[axis].places);
    can?.move(id, axes[axis].name, Math.max(least, Math.min(tidy(axis, to), highest)));
  }

  /** @param {Region} region */
  function frameOf({ box: [left, bottom, right, top] }) {
    const [x, y] = [place(0, left), place(1, top)];
    return `M${x} ${y}H${place(0, right)}V${place(1, bottom)}H${x}z`;
  }
  /** @param {Region} region */
  function area(region) {
    const { undecided, question, pruned, color } = picture.node(region.id);
    const fill = undecided || (question !== null && !pruned) ? "var(--edge)" : colorOf(color);
    return svg`<path class="area" d=${frameOf(region)} fill=${fill} @click=${() => can?.add || can?.select(region.id)} />`;
  }
  /** @param {Region} region */
  function line({ id, box, divide }) {
    if (!divide) return nothing;
    const [axis, threshold, least, most] = divide;
    const d = axis
      ? `M${place(0, box[0])} ${place(1, threshold)}H${place(0, box[2])}`
      : `M${place(0, threshold)} ${place(1, box[1])}V${place(1, box[3])}`;
    const isSelected = !!can && id === picture.selected;
    const drawn = svg`<path class="divide ${isSelected ? "selected" : ""}" d=${d} />`;
    if (!can || can.add) return drawn;
    /** @param {PointerEvent} event */
    function grab(event) {
      dragged = { id, divide: [axis, threshold, least, most] };
      /** @type {SVGElement} */ (event.target).ownerSVGElement?.setPointerCapture(event.pointerId);
      can?.select(id);
    }
    /** @param {KeyboardEvent} event */
    function nudge(event) {
      const arrow = ARROWS[event.key];
      if (!arrow || !divide) return;
      event.preventDefault();
      move(id, divide, threshold + arrow[1] * stride(axis));
    }
    return svg`${drawn}<path class="handle ${axis ? "level" : ""}" d=${d} role="slider" tabindex=${isSelected ? 0 : -1}
      aria-label=${t("threshold_of", { name: axes[axis].name })} aria-valuenow=${threshold} aria-valuemin=${least} aria-valuemax=${most}
      @pointerdown=${grab} @touchstart=${NO_SCROLLING} @keydown=${nudge} />`;
  }
  /** @param {KeyboardEvent} event */
  function aim(event) {
    const arrow = ARROWS[event.key];
    if (!can?.add || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    const [x, y] = can.cursor ?? axes.map(({ low, high }) => (low + high) / 2);
    /** @type {Spot} */
    const spot = [tidy(0, x), tidy(1, y)];
    if (!arrow) return can.add(spot);
    spot[arrow[0]] = tidy(arrow[0], spot[arrow[0]] + arrow[1] * stride(arrow[0]));
    can.aim(spot);
  }

  const there = plane.regions.filter(({ id }) => picture.drawing.nodes[id]);
  const [areas, divided] = onShow(there, picture);
  const selected = can && picture.selected > 0 && there.find(({ id }) => id === picture.selected);
  const size = Math.min(1.3, Math.max(0.45, 9 / Math.sqrt(plane.points.length)));
  /** @param {Regions["points"][0]} row */
  const point = ([x, y, color]) => dot(color, place(0, x), place(1, y), size);
  /** @param {PointerEvent} event */
  const drag = (event) =>
    dragged && move(dragged.id, dragged.divide, spotOf(event)[dragged.divide[0]]);
  const release = () => (dragged = null);
  return html`
    <svg class="regions ${can?.add ? "adding" : ""}" viewBox="0 0 ${VIEW.width} ${VIEW.height}" role=${can ? "group" : "img"}
      aria-label=${t(can?.add ? "regions_keys" : "regions")} tabindex=${can?.add ? 0 : nothing} @keydown=${aim}
      @pointermove=${drag} @lostpointercapture=${release} @click=${(/** @type {MouseEvent} */ event) => can?.add?.(spotOf(event))}>
      ${areas.map(area)}
      <g class="points">${plane.points.map(point)}</g>
      <g class="points held">${plane.held.map(point)}</g>
      ${selected ? svg`<path class="chosen" d=${frameOf(selected)} />` : nothing}
      ${divided.map(line)}
      ${can?.add && can.cursor ? svg`<circle class="chosen" r="7" cx=${place(0, can.cursor[0])} cy=${place(1, can.cursor[1])} />` : nothing}
      ${labels(axes[0], FRAME[0], "translate(0 291)")} ${labels(
        axes[1],
        FRAME[1].map((at) => -at),
        "translate(20 0) rotate(-90)",
      )}
    </svg>`;
}

/** @type {(all: Region[], picture: Picture) => [Region[], Region[]]} the areas, and the lines between them */
function onShow(all, picture) {
  /** @type {[Region[], Region[]]} */
  const [areas, divided] = [[], []];
  const open = new Set([all[0]?.id]);
  for (const region of all.filter(({ id }) => id <= picture.newest)) {
    if (!open.has(region.id)) continue;
    const { undecided, pruned } = picture.node(region.id);
    const isDivided = region.divide && !undecided && !pruned;
    (isDivided ? divided : areas).push(region);
    if (isDivided) for (const child of picture.drawing.children(region.id)) open.add(child);
  }
  return [areas, divided];
}

/** @type {(axis: Regions["axes"][0], ends: number[], transform: string) => unknown} */
const labels = ({ name, ticks }, [from, to], transform) => svg`
  <g class="axis" transform=${transform}>
    <text x=${from}>${ticks[0]}</text>
    <text x=${(from + to) / 2} text-anchor="middle" font-weight="600">${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name}</text>
    <text x=${to} text-anchor="end">${ticks[1]}</text>
  </g>`;
