// The tree: as a diagram with its steps, as lists, and as a nested dict.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { discard } from "../keeping.js";
import { python } from "../python.js";
import { ask } from "../queries.js";
import { lesson, update } from "../state.js";
import { t } from "../words.js";
import { setRole } from "./data.js";
import { diagram } from "./diagram.js";
import { lists } from "./lists.js";
import { recursion, stepper } from "./stepper.js";
import { copyButton, optionList, problem, typedIn } from "./widgets.js";

/** @import { Scene } from "../scene.js" */

const FEW_NODES = 12; // such lists need no buttons to fold them

/** @param {Scene} scene */
export function treePanel(scene) {
  const { picture, tree, practice, isGrowing, isStepping } = scene;
  const size = practice ? t("practising") : isGrowing ? "" : tree?.size;
  return html`
    <section class="card tree" aria-labelledby="tree-target">
      <div class="title">
        <span>${heading(scene)} <span class="quiet" id="tree-size">${size}</span></span>
        ${picture && !isStepping ? stepper(scene) : nothing}
      </div>
      ${isShownElsewhere(scene) ? nothing : problem({ error: scene.problem, retry: scene.reply.retry })}
      ${status(scene)}
      <div id="views-panel" class=${scene.outdated ? "outdated" : ""}>${picture ? diagram(picture) : nothing}</div>
      ${picture && isStepping ? stepper(scene) : nothing}
      ${picture && !practice && !isGrowing ? ties(scene) : nothing}
    </section>`;
}

/**
 * The heading says what the tree predicts. An invisible menu lies over it, to change that.
 * @param {Scene} scene
 */
function heading({ tree, table, practice }) {
  const title = html`<h2 id="tree-target">${tree?.predicts ?? t("panel.tree")}</h2>`;
  if (!tree || !table || practice) return title;
  /** @type {import("./widgets.js").Choice[]} */
  const columns = table.columns.map(({ name }) => [name, name]);
  const choose = (/** @type {Event} */ event) => setRole(table, typedIn(event), "class");
  return html`
    <span class="class-menu">
      ${title}
      <select id="tree-class" aria-label=${t("change_class")} title=${t("change_class")} @change=${choose}>
        ${optionList(columns, table.target)}
      </select>
    </span>`;
}

/** @param {Scene} scene whether the box that has the problem is in view, with the message beside it */
function isShownElsewhere({ inValidation }) {
  if (inValidation) return lesson.panels.includes("tools") && lesson.tool === "options";
  return lesson.panels.includes("data");
}

/** @param {Scene} scene */
export function listsPanel({ picture, outdated }) {
  const unfold = (/** @type {string} */ how) => () => update({ unfold: how, folds: [], lit: null });
  const folding = html`
    <span class="row">
      <button id="expand-all" class="link" @click=${unfold("all")}>${t("expand_all")}</button>
      <button id="collapse-all" class="link" @click=${unfold("none")}>${t("collapse_all")}</button>
    </span>`;
  const isLong = (picture?.drawing.nodes.length ?? 0) > FEW_NODES || lesson.unfold === "none";
  return html`
    <section class="card lists" aria-label=${t("lists")}>
      <div id="tree" class=${outdated ? "outdated" : ""}>${picture ? lists(picture) : nothing}</div>
      ${isLong ? folding : nothing}
    </section>`;
}

/** @param {Scene} scene */
export const recursionPanel = ({ step }) =>
  html`<section class="card recursion" aria-label=${t("pseudocode")}>${step?.recursion ? recursion(step.recursion) : nothing}</section>`;

/** @param {Scene} scene */
export function dictPanel({ tree, practice, isGrowing, outdated }) {
  const dict = practice ? "" : (tree?.dict ?? "");
  return html`
    <section class="card dict" aria-labelledby="dict-title" ?hidden=${!!practice || isGrowing}>
      <div class="title"><h2 id="dict-title">${t("format.dict")}</h2>${copyButton(() => dict)}</div>
      <div class="code ${outdated ? "outdated" : ""}" id="dict" tabindex="0">${guard([dict], () => inPieces(dict))}</div>
    </section>`;
}

/** @param {Scene} scene says why the tree on show is not the answer, or why there is none */
function status({ outdated, problem: fault, picture }) {
  const waiting = python.status !== "ready";
  if (!outdated || !(fault || waiting)) return nothing;
  const key = lesson.data === "" ? "no_data" : fault ? "out_of_date" : "waiting";
  return picture || !fault
    ? html`<p class="banner" id="out-of-date" role="status">${t(key)}</p>`
    : nothing;
}

/** @param {Scene} scene */
function ties({ ready, table, tree }) {
  const count = table && ask("count", {}, { when: ready });
  const reset = html`<button id="reset-forced" class="link" @click=${() => discard({ force: [] })}>${t("reset_forced")}</button>`;
  return html`<p class="row quiet ties"><span id="tree-count">${count?.value}</span>${tree?.waiting ? html`<span id="waiting">${tree.waiting}</span>` : nothing}${lesson.force.length ? reset : nothing}</p>`;
}

/** @param {string} text in pieces, so that the browser lays out only those in view */
function inPieces(text) {
  const pieces = text.length < 20_000 ? null : text.match(/[\s\S]{1,4000}[^ ]{0,200} ?/g);
  return pieces ? pieces.map((piece) => html`<span class="piece">${piece}</span>`) : text;
}
