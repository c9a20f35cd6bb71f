// The reader grows a tree of her own, and then sees it beside ID3's.

import { html, nothing } from "lit-html";
import { drawingOf, pictureOf } from "../scene.js";
import { legend, piles } from "../views/piles.js";
import { grownUpTo, poster } from "../views/poster.js";
import { change, say } from "./course.js";

/** @import { FlatTree } from "../types" */
/** @import { Course, Page, Rows } from "./course.js" */

/** `choices` has, for each fork in turn, the place of its question among that node's sortings. */
const own = { choices: /** @type {number[]} */ ([]), trying: -1 };

/** @type {(course: Course) => Page} */
export function building(course) {
  const { tree, open } = assemble(course);
  const drawing = drawingOf(tree);
  const restart = html`<button id="build-again" @click=${() => change(own, { choices: [], trying: -1 })}>${say("build.again")}</button>`;
  const picture = {
    ...pictureOf(drawing, open ? drawing.pathOf(open.id) : [], []),
    isOpen: () => true,
  };
  if (!open) {
    const id3 = grownUpTo(pictureOf(drawingOf(course.tree), [], []), Infinity);
    const fewest = course.tree.nodes.filter(([, , , column]) => column >= 0).length;
    const count = own.choices.length;
    return {
      picture: html`
        <figure class=${count > fewest ? "larger" : ""}><figcaption>${say("build.yours", { count })} <small>${count > fewest ? say("build.scroll") : ""}</small></figcaption>${poster({ ...picture, selected: -1 })}</figure>
        <figure><figcaption>${say("build.id3", { count: fewest })}</figcaption>${poster({ ...id3, selected: -1 })}</figure>`,
      controls: restart,
      reply: say(count > fewest ? "build.larger" : "build.same"),
      isDone: true,
    };
  }
  const { rows } = open;
  const trial = rows.sortings[own.trying];
  const keep = () => change(own, { choices: [...own.choices, own.trying], trying: -1 });
  return {
    picture: html`${poster(picture)}<div class="sorted">${legend(tree.classes)}${piles(rows, trial, { isNarrow: true })}</div>`,
    controls: html`
      ${rows.sortings.map(
        ({ name }, at) =>
          html`<button class="column" aria-pressed=${at === own.trying} @click=${() => change(own, { trying: at })}>${say("ask", { name })}</button>`,
      )}
      <button id="keep-question" class=${trial ? "primary" : ""} aria-disabled=${!trial} @click=${() => trial && keep()}>${say("build.keep")}</button>
      ${own.choices.length ? html`<button id="take-back" @click=${() => change(own, { choices: own.choices.slice(0, -1), trying: -1 })}>${say("build.undo")}</button>` : nothing}`,
    reply: say(trial ? "build.trying" : own.choices.length ? "build.next" : "build.first"),
  };
}

/**
 * Her tree so far, and the first mixed pile that has no question yet.
 * @param {Course} course
 */
function assemble({ nodes, tree: { columns, classes } }) {
  /** @type {FlatTree} */
  const tree = { nodes: [], columns, classes };
  const left = [...own.choices];
  /** @type {{id: number, rows: Rows}[]} */
  const waiting = [];
  /** @type {(rows: Rows, parent: number, branch: string) => void} */
  function add(rows, parent, branch) {
    const id = tree.nodes.length;
    const isMixed = rows.sortings.length > 0;
    const choice = isMixed ? left.shift() : undefined;
    if (choice === undefined) {
      tree.nodes.push([parent, branch, branch, -1, isMixed ? -1 : rows.label, rows.counts]);
      if (isMixed) waiting.push({ id, rows });
      return;
    }
    const { name, piles: parts } = rows.sortings[choice];
    tree.nodes.push([parent, branch, branch, columns.indexOf(name), rows.label, rows.counts]);
    for (const [at, part] of parts.entries()) add(nodes[rows.below[choice][at]], id, part.name);
  }
  add(nodes[0], -1, "");
  return { tree, open: waiting.at(0) };
}
