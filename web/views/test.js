// Testing: the score, the confusion matrix, and accuracy against depth.

import { html, nothing, svg } from "lit-html";
import { ask, isLate } from "../queries.js";
import { lesson, refresh, setOption, update } from "../state.js";
import { t } from "../words.js";
import { swatch } from "./classes.js";
import { AREA, chart, curve } from "./plot.js";
import { noticeList } from "./remarks.js";
import { fileButton, sourceBox } from "./source.js";
import { named, numberField, pager, picker, problem, prose } from "./widgets.js";

/** @import { Scene } from "../scene.js" */
/** @import { Lesson, Replies } from "../types" */

const METHODS = ["folds", "holdout", "leave_one_out", "table", "training"];

const LISTED_ROWS = 300;

/** @type {{actual: string, answered: string, start: number} | null} the cell whose rows are listed */
let openCell = null;

/** @param {typeof openCell} cell */
function listRows(cell) {
  openCell = cell;
  refresh();
}

/** @param {Scene} scene */
export function panel({ ready, outdated, table, rules }) {
  const hasTable = !ready || !!table;
  const test = hasTable ? lesson.test : { ...lesson.test, method: "table" };
  const lacksRows = test.method === "table" && lesson.testRows === "";
  const how = { uses: [lesson.testRows], slow: true };
  const score = ask("score", { test }, { ...how, when: ready && !lacksRows });
  const scored = score.fresh && !score.error;
  const args = { test, ...openCell, count: LISTED_ROWS };
  const cell = openCell && ask("cell", args, { uses: how.uses, when: scored }).value;
  const depths = ask("depths", { test }, { ...how, when: scored && hasTable });
  return html`
    ${settings(test, hasTable ? METHODS : ["table"])} ${problem(score)}
    ${
      lacksRows || score.error || !score.value
        ? nothing
        : html`
      <div id="score" class=${outdated || isLate(score) ? "outdated" : ""}>${figures(score.value, cell)}</div>
      ${problem(depths)}
      <div class=${isLate(depths) ? "outdated" : ""}>
        ${depths.value && hasTable && !depths.error ? depthChart(depths.value, rules?.max_depth) : nothing}
      </div>`
    }`;
}

/** @type {(test: Lesson["test"], methods: string[]) => unknown} */
function settings({ method, folds, share, seed }, methods) {
  const set = (/** @type {Partial<Lesson["test"]>} */ changes) =>
    update({ test: { ...lesson.test, ...changes } });
  const seeded = method === "folds" || method === "holdout";
  return html`
    <div class="fields">
      ${picker("method", t("test_on"), named("method", methods), method, (picked) => set({ method: picked }))}
      ${method === "folds" ? numberField("folds", t("folds"), folds, [2, 1000, 1], (value) => set({ folds: value ?? 10 })) : nothing}
      ${method === "holdout" ? numberField("test-share", t("test_share"), share, [0.05, 0.9, 0.05], (value) => set({ share: value ?? 0.3 })) : nothing}
      ${seeded ? numberField("test-seed", t("option.seed"), seed, [0, 1e9, 1], (value) => set({ seed: value ?? 1 })) : nothing}
      ${method === "table" ? fileButton("testRows") : nothing}
    </div>
    ${method === "table" ? sourceBox("testRows", t("method.table"), t("test_placeholder")) : nothing}`;
}

/** @type {(score: Replies["score"], cell: Replies["cell"] | undefined) => unknown} */
function figures(
  { headline, tally, notices, isTest, figures: values, classes, matrix, perClass },
  cell,
) {
  const names = [isTest ? "accuracy" : "not_test_accuracy", "baseline"];
  /** @type {(actual: number) => (count: number, answered: number) => unknown} */
  const cellOf = (actual) => (count, answered) => {
    const own = { actual: classes[actual], answered: classes[answered], start: 0 };
    const isOpen = openCell?.actual === own.actual && openCell.answered === own.answered;
    const show = () => listRows(own);
    const content = count
      ? html`<button aria-pressed=${isOpen} @click=${show}>${count}</button>`
      : "0";
    return html`<td class=${actual === answered ? "right" : count ? "wrong" : ""}>${content}</td>`;
  };
  return html`
    <p class=${isTest ? "" : "banner"}>${headline}</p>
    <dl class="tiles">${names.map((name, at) => html`<div><dt>${t(name)}</dt><dd>${values[at]}${at ? nothing : html` <small>${tally}</small>`}</dd></div>`)}</dl>
    ${noticeList("score-notices", notices)}
    <h3>${t("confusion")}</h3>
    <p class="quiet">${t("term.confusion")}</p>
    <div class="scroll" tabindex="0">
      <table class="matrix" id="matrix">
        <tr><th scope="col">${t("matrix_corner")}</th>${classes.map((name, at) => html`<th scope="col">${swatch(at)}${name}</th>`)}</tr>
        ${matrix.map((row, at) => html`<tr><th scope="row">${swatch(at)}${classes[at]}</th>${row.map(cellOf(at))}</tr>`)}
      </table>
    </div>
    <p class="quiet" id="cell-rows" aria-live="polite">${cell?.text ?? t("cell_help")}</p>
    ${cell ? pager(cell.start, LISTED_ROWS, cell.total, "rows_shown", (start) => listRows(openCell && { ...openCell, start })) : nothing}
    ${prose(perClass)}
    <p class="quiet">${t("term.precision")}</p>`;
}

/** @type {(depths: Replies["depths"], chosen: unknown) => unknown} */
function depthChart({ points, test }, chosen) {
  const lowest =
    Math.floor(10 * Math.min(0.9, ...points.flatMap((point) => [point.training, point.test]))) / 10;
  const width = (AREA.right - AREA.left - 16) / Math.max(points.length - 1, 2);
  const every = Math.ceil(points.length / 12);
  const marks = points.map(({ depth }) => depth).filter((depth) => depth % every === 0);
  const tick = (/** @type {number} */ value) => `${Math.round(100 * value)}%`;
  const pick = (/** @type {number} */ depth) =>
    setOption("max_depth", depth === chosen ? undefined : depth);
  /** @type {(depth: number) => (event: KeyboardEvent) => void} */
  const onKey = (depth) => (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick(depth);
  };
  /** @param {import("./plot.js").Scale} scale */
  const draw = (scale) => svg`
    ${curve(
      scale,
      points.map((point) => [point.depth, point.training]),
      "training",
    )}
    ${
      test
        ? curve(
            scale,
            points.map((point) => [point.depth, point.test]),
            "",
          )
        : nothing
    }
    ${points.map(
      ({ depth, test: accuracy, text }) => svg`
      <circle class="point" cx=${scale.x(depth)} cy=${scale.y(accuracy)} r=${Math.min(3.5, width / 3)} />
      <rect class="depth" role="button" tabindex="0" aria-label=${text} aria-pressed=${depth === chosen}
        x=${scale.x(depth) - width / 2} y=${AREA.top - 6} width=${width} height=${AREA.bottom - AREA.top + 6}
        @click=${() => pick(depth)} @keydown=${onKey(depth)}><title>${text}</title></rect>`,
    )}`;
  return html`
    <h3>${t("overfitting")}</h3>
    <p class="quiet">${t("term.overfitting")}</p>
    <div id="depths">${chart({ x: t("depth"), y: t("accuracy"), across: [0, points.length - 1], marks, up: [lowest, 1], tick }, draw, "group")}</div>
    <p class="row legend"><span class="training">${t("training_rows")}</span>${test ? html`<span>${test}</span>` : nothing}</p>
    <p class="quiet">${points.find(({ depth }) => depth === chosen)?.text} ${t("depth_help")}</p>`;
}
