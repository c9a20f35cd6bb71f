// The regions beside the tree, where a threshold can be dragged and a point added.

import { html, nothing } from "lit-html";
import { mend } from "../mending.js";
import { select } from "../scene.js";
import { lesson, refresh, same, update } from "../state.js";
import { t } from "../words.js";
import { classChip } from "./classes.js";
import { regions } from "./regions.js";

/** @import { Handlers, Spot } from "./regions.js" */

const OFFERED_CLASSES = 6;

/** @type {{label: string | null, cursor: Spot | null}} the class of the points that a click adds */
const adding = { label: null, cursor: null };

/** @param {Partial<typeof adding>} changes */
function change(changes) {
  Object.assign(adding, changes);
  refresh();
}

/** @param {import("../scene.js").Scene} scene */
export function panel({ plane, picture, table, outdated }) {
  if (!plane || !picture || !table) return nothing;
  const { drawing } = picture;
  const canAdd = plane.isWhole && !lesson.step;
  const label = canAdd && drawing.classes.includes(adding.label ?? "") ? adding.label : null;
  /** @param {Spot} spot */
  const add = ([x, y]) =>
    mend(null, [
      [plane.axes[0].name, x],
      [plane.axes[1].name, y],
      [table.target, label ?? ""],
    ]);
  /** @type {Handlers} */
  const handlers = {
    select: (id) => select(picture, id),
    move(id, column, threshold) {
      const path = drawing.pathOf(id);
      if (same(lesson.force.at(-1), [path, [column, threshold]])) return;
      // What was forced below hangs on branches that the new threshold renames.
      const kept = lesson.force.filter(([other]) => !same(other.slice(0, path.length), path));
      update({ force: [...kept, [path, [column, threshold]]], selected: path, step: null });
    },
    add: label === null ? null : add,
    cursor: adding.cursor,
    aim: (cursor) => change({ cursor }),
  };
  /** @type {(name: string, color: number) => unknown} */
  const adder = (name, color) => html`
    <button class="bare" aria-pressed=${name === label} @click=${() => change({ label: name === label ? null : name })}>${classChip(color, name)}</button>`;
  return html`
    <div id="regions" class=${outdated ? "outdated" : ""} ?inert=${outdated}>
      ${plane.note ? html`<p class="quiet">${plane.note}</p>` : nothing}
      ${regions(plane, picture, handlers)}
      <p class="row quiet">
        <span>${t(label !== null ? "click_to_add" : canAdd ? "drag_or_add" : "drag_line")}</span>
        ${canAdd ? drawing.classes.slice(0, OFFERED_CLASSES).map(adder) : nothing}
      </p>
    </div>`;
}
