// The last pages: classifying a new day, and a tree that learns too much.

import { html } from "lit-html";
import { drawingOf, pictureOf } from "../scene.js";
import { legend, scores } from "../views/piles.js";
import { poster } from "../views/poster.js";
import { regions } from "../views/regions.js";
import { change, say, slider } from "./course.js";

/** @import { Course, Page } from "./course.js" */

const walk = { day: 0, depth: 0, strayed: false };
const fit = { depth: 0, wentDeep: false };

/** @type {(course: Course) => Page} */
export function walking({ tree, days }) {
  const { cells, path } = days[walk.day];
  const drawing = drawingOf(tree);
  const soFar = path.slice(0, walk.depth);
  const picture = pictureOf(drawing, soFar, [soFar]);
  const { question, label } = picture.node(picture.selected);
  /** @param {number} id */
  function branch(id) {
    const { key } = drawing.node(id);
    const isRight = key === path[walk.depth][1];
    const take = () =>
      change(walk, isRight ? { depth: walk.depth + 1, strayed: false } : { strayed: true });
    return html`<button class="column" @click=${take}>${key}</button>`;
  }
  const another = () =>
    change(walk, { day: (walk.day + 1) % days.length, depth: 0, strayed: false });
  const ask = walk.strayed ? "walk.strayed" : "walk.ask";
  return {
    picture: html`
      <dl class="side day">${cells.map((cell, at) => html`<div class=${tree.columns[at] === question ? "lit" : ""}><dt>${tree.columns[at]}</dt><dd>${cell}</dd></div>`)}</dl>
      ${poster(picture)}`,
    controls: question
      ? drawing.children(picture.selected).map(branch)
      : html`<button @click=${another}>${say("days.another")}</button>`,
    reply: question ? say(ask, { name: question }) : say("walk.leaf", { label }),
    isDone: !question,
  };
}

/** @type {(course: Course) => Page} */
export function overfitting({ orchard: { tree, plane, accuracy, best } }) {
  const drawing = drawingOf(tree);
  const { depth } = fit;
  const stopped = drawing.nodes.map((_, id) => id).filter((id) => drawing.depths[id] === depth);
  const whole = pictureOf(drawing, [], []);
  const picture = {
    ...whole,
    node: (/** @type {number} */ id) => ({ ...whole.node(id), pruned: stopped.includes(id) }),
  };
  const now = accuracy[depth];
  /** @type {(name: "seen" | "new", at: number) => import("../views/piles.js").Score} */
  const bar = (name, at) => ({
    title: say(`overfit.${name}`),
    figure: now.texts[at],
    length: now[name],
    best: name === "new",
  });
  /** @param {number} to */
  const set = (to) => change(fit, { depth: to, wentDeep: fit.wentDeep || to > 2 * best });
  const verdict = depth < best ? "shallow" : depth === best ? "best" : "deep";
  return {
    picture: html`
      <div class="plane">${regions(plane, picture)}</div>
      <div class="side">${legend(tree.classes)}${scores([bar("seen", 0), bar("new", 1)])}</div>`,
    controls: slider("depth", say("overfit.label", { depth }), depth, accuracy.length - 1, set),
    reply: say(`overfit.${verdict}`),
    isDone: fit.wentDeep,
  };
}
