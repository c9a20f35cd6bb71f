// What is on show: the tree, and which of its nodes are selected, lit, open or greyed.
// The lists, the diagram, the grid and the working all draw from this one description.

import { Drawing } from "./drawing.js";
import { ask, isLate, onReply } from "./queries.js";
import { lesson, TOOLS, update, withEntry } from "./state.js";

/** @import { FlatTree, Pairs, Path, TreeReply } from "./types" */
/** @typedef {ReturnType<typeof currentScene>} Scene */
/** @typedef {NonNullable<Scene["picture"]>} Picture */

export const RESULTS_PAGE = 100;

/** @type {WeakMap<FlatTree, Drawing>} */
const drawings = new WeakMap();
/** @type {TreeReply | undefined} stays on show, marked out of date, while the text has a fault */
let lastTree;
onReply("tree", ({ tree }) => {
  lastTree = tree ?? lastTree;
});

/** @param {FlatTree} tree */
export function drawingOf(tree) {
  const drawing = drawings.get(tree) ?? new Drawing(tree);
  drawings.set(tree, drawing);
  return drawing;
}

export function currentScene() {
  const isAtTable = !!TOOLS[lesson.place];
  const reply = ask("tree");
  const { table, tree: grown, rules, sheets, isGiven, prunesOnRows } = reply.value ?? {};
  // A fault stays on show while the next keystroke is worked out, or it would flicker.
  const problem = reply.error ?? (isLate(reply) ? undefined : reply.value?.problem);
  const ready = reply.fresh && !problem;
  const tree = grown ?? lastTree;

  const practice =
    lesson.practice && ask("practice", { steps: lesson.practice.steps }, { when: ready });
  const form = formRow(tree);
  const answers = currentAnswers(form, ready && !practice);
  const row = lesson.lit === "form" ? form : lesson.lit;
  const stepArgs = lesson.step?.mode === "classify" ? { ...lesson.step, row } : lesson.step;
  const stepping =
    stepArgs && !practice && isAtTable
      ? ask("step", stepArgs, { when: ready, uses: [lesson.rows] })
      : null;
  // Steps that do not apply just now wait, as other choices do.
  const isStepping = !!stepping && !stepping.error;
  const step = isStepping ? stepping.value : undefined;

  const flat = practice ? practice.value?.tree : tree;
  const lit = step ? (step.lit ?? [step.path]) : practice ? [] : answers.litPaths;
  const chosen = step?.path ?? (practice ? (practice.value?.node?.path ?? []) : lesson.selected);
  const picture = flat && pictureOf(drawingOf(flat), chosen, lit, step, !!practice);
  const path = picture ? picture.drawing.pathOf(picture.selected) : [];
  const outdated = !!problem || isLate(reply);
  const hasNumbers = (table?.columns.filter(({ role }) => role === "number").length ?? 0) > 1;
  const near = { path: isAtTable ? path : [] };
  const plane = hasNumbers && !practice ? ask("regions", near, { when: ready }) : null;
  return {
    reply,
    problem,
    inValidation: !!problem && !reply.error && !!reply.value?.inValidation,
    ready,
    outdated,
    table,
    tree,
    rules,
    sheets,
    isGiven,
    prunesOnRows,
    practice,
    isStepping,
    step,
    form,
    answers,
    picture,
    plane: plane?.error ? null : plane?.value,
    /** Whether the steps are growing the tree, so that nothing may show how it ends. */
    isGrowing: isStepping && lesson.step?.mode === "grow",
    path,
  };
}

/** @param {TreeReply | undefined} tree @returns {Pairs} */
function formRow(tree) {
  const typed = new Map(lesson.form);
  return (tree?.form ?? []).map(({ name, start }) => [name, typed.get(name) ?? start]);
}

/** @param {Pairs} row @param {boolean} when */
function currentAnswers(row, when) {
  const at = typeof lesson.lit === "number" ? lesson.lit : 0;
  const start = at - (at % RESULTS_PAGE);
  const hasRows = typeof lesson.rows !== "string" || /\S/.test(lesson.rows);
  const pasted = hasRows
    ? ask("classify", { start, count: RESULTS_PAGE }, { when, uses: [lesson.rows] })
    : null;
  const single = ask("form", { row }, { when });
  const shown =
    pasted && !pasted.error
      ? pasted.value?.answers.find((answer) => answer.at === at)?.answer
      : undefined;
  const litAnswer =
    lesson.lit === "form"
      ? single.error
        ? undefined
        : single.value
      : lesson.lit === null
        ? undefined
        : shown;
  return { pasted, single, litPaths: litAnswer?.paths ?? [] };
}

/**
 * @param {Drawing} drawing
 * @param {Path} chosen
 * @param {Path[]} litPaths
 * @param {import("./types").Replies["step"]} [step]
 * @param {boolean} [practising]
 */
export function pictureOf(drawing, chosen, litPaths, step, practising) {
  const trail = drawing.trail(chosen);
  const lit = new Set(litPaths.flatMap((path) => drawing.trail(path)));
  const revealed = new Set([...lit, ...(practising ? trail : [])]);
  const pruned = new Set(step?.pruned ?? drawing.pruned);
  const folds = new Map(lesson.folds.map(([path, open]) => [drawing.find(path), open]));
  const levels = { some: drawing.openLevels, all: Infinity, none: 0 }[lesson.unfold] ?? 0;
  const newest = step?.recursion?.newest ?? Infinity;
  const undecided = step?.recursion?.undecided ? newest : -1;

  /** @type {(id: number) => boolean} whether pruning took away a node above this one */
  const isGrey = (id) =>
    id > 0 && (pruned.has(drawing.nodes[id][0]) || isGrey(drawing.nodes[id][0]));
  return {
    drawing,
    lit,
    /** Nodes that must be drawn, however many come before them. */
    needed: new Set([...revealed, ...trail]),
    selected: trail[trail.length - 1],
    newest,
    /** @param {number} id */
    isOpen: (id) => folds.get(id) ?? (revealed.has(id) || drawing.depths[id] < levels),
    /** @param {number} id */
    node(id) {
      const node = drawing.node(id);
      const open = id === undecided || (node.question === null && node.color < 0);
      const question = open ? null : node.question;
      const label = open ? "?" : (drawing.classes[node.color] ?? "");
      const marks = {
        pruned: pruned.has(id),
        grey: pruned.size > 0 && isGrey(id),
        undecided: open,
      };
      return {
        ...node,
        ...marks,
        question,
        label,
        tied: open ? [] : node.tied,
        forced: node.forced && !open,
      };
    },
  };
}

/** @param {Picture} picture @param {number} id */
export function select(picture, id) {
  if (!lesson.practice) update({ selected: picture.drawing.pathOf(id), opened: null, step: null });
}

/** @param {Picture} picture @param {number} id @param {boolean} open */
export function fold(picture, id, open) {
  update({ folds: withEntry(lesson.folds, picture.drawing.pathOf(id), open) });
}

/** The folds without those that could hide a path that is about to be shown. */
export const unblocked = () => lesson.folds.filter(([, open]) => open);

/**
 * @param {Path} path
 * @param {string | [string, number] | null} split a column, perhaps with a threshold; null to let the scores decide
 */
export function force(path, split) {
  update({ force: withEntry(lesson.force, path, split), selected: path, step: null });
}
