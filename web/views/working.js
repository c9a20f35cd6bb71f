// The working at the selected node, and the small panel for entropy by hand.

import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { ask, isLate } from "../queries.js";
import { force } from "../scene.js";
import { lesson, update } from "../state.js";
import { t } from "../words.js";
import { markedCurve } from "./plot.js";
import { disclosure, problem, prose, toggled, toggling, typedIn } from "./widgets.js";

/** @import { Scene } from "../scene.js" */
/** @import { Bar, Path, Replies } from "../types" */

/** @param {Scene} scene */
export function workingPanel(scene) {
  const byHand = disclosure("by-hand", t("by_hand"), entropyByHand);
  if (scene.ready && !scene.table) return html`<p class="quiet">${t("no_table")}</p>${byHand}`;
  const reply = ask("working", { path: scene.path, opened: lesson.opened }, { when: scene.ready });
  const working = reply.error ? undefined : reply.value;
  const outdated = scene.outdated || isLate(reply);
  return html`
    ${problem(reply)}
    <div id="working" class=${outdated ? "outdated" : ""} ?inert=${scene.outdated}>${working ? figures(working, scene) : nothing}</div>
    ${lesson.opened?.length || lesson.disclosed.includes("by-hand") ? byHand : nothing}`;
}

/** @param {import("../scene.js").Picture} picture on a phone, this stands under the node in the lists */
export function briefWorking(picture) {
  const path = picture.drawing.pathOf(picture.selected);
  const { value, fresh } = ask("working", { path, opened: lesson.opened }, { when: false });
  if (!value || !fresh || lesson.practice || lesson.step || lesson.tool !== "working")
    return nothing;
  const scores = value.bars.slice(0, 6).map(({ title, value: score }) => `${title} ${score}`);
  return html`<div class="outcome brief"><p>${value.outcome[0]}</p><p class="quiet">${scores.join(" · ")}</p></div>`;
}

/** @type {(working: Replies["working"], scene: Scene) => unknown} */
function figures(working, { step, isGrowing }) {
  const { path, rule, classCounts, impurity, measure, bars, remarks, forced } = working;
  const outcome = isGrowing ? working.growing : working.outcome;
  const rows = html`
    <h3>${rule}</h3>
    <p>${classCounts}</p>
    ${impurity ? html`<p class="quiet">${working.aboutImpurity}</p>` : nothing} ${prose(impurity)}`;
  if (isGrowing && (step?.recursion?.undecided ?? true)) return rows;
  const rivals = bars.filter(
    (bar) => bar.best && !bar.chosen && bars.some((other) => other.chosen),
  );
  /** @param {Bar} bar */
  const take = ({ name }) =>
    html`<button class="take" @click=${() => force(path, name)}>${t("take", { name })}</button>`;
  return html`
    ${rows}
    <div class="outcome">
      ${outcome.map((sentence) => html`<p>${sentence}</p>`)}
      <div class="row">
        ${rivals.slice(0, 8).map(take)}
        ${forced ? html`<button id="unforce" @click=${() => force(path, null)}>${t("unforce")}</button>` : nothing}
      </div>
    </div>
    ${bars.length ? html`<h4>${measure}</h4><p class="quiet">${working.aboutMeasure}</p>` : nothing} ${bars.map((bar) => column(working, bar))}
    ${remarks.map((remark) => html`<p class="quiet">${remark}</p>`)}`;
}

/** @type {(working: Replies["working"], bar: Bar) => unknown} */
function column({ path, canForce }, bar) {
  const opened = lesson.opened ?? [];
  const open = opened.includes(bar.name);
  const split = html`<button class="force" @click=${() => force(path, bar.name)}>${t("force", { name: bar.name })}</button>`;
  return html`
    <details class="bar ${bar.best ? "best" : ""} ${bar.barred ? "barred" : ""}" .open=${live(open)}>
      <summary @click=${toggling(() => update({ opened: toggled(opened, bar.name) }))}>
        <span class="name">${bar.title}${bar.chosen ? html`<span role="img" aria-label=${t("chosen")}> ✓</span>` : nothing}</span>
        <span class="track"><span style="width: ${100 * bar.length}%"></span></span>
        <span class="value">${bar.value}</span>
      </summary>
      ${open ? html`${bar.plot ? markedCurve(bar.plot) : nothing}${canForce ? ownThreshold(path, bar) : nothing}${prose(bar.html)}${bar.chosen || !canForce ? nothing : split}` : nothing}
    </details>`;
}

/** @type {(path: Path, bar: Bar) => unknown} what if a numeric column were cut elsewhere? */
function ownThreshold(path, { name, span, threshold }) {
  if (!span) return nothing;
  const [low, high] = span;
  const advice = t("threshold_span", { low, high });
  /** @param {SubmitEvent} event */
  function cut(event) {
    event.preventDefault();
    const box = /** @type {HTMLFormElement} */ (event.target).threshold;
    const divides = low <= box.valueAsNumber && box.valueAsNumber < high;
    box.setCustomValidity(divides ? "" : advice);
    if (box.reportValidity()) force(path, [name, box.valueAsNumber]);
  }
  return html`
    <form class="row own-threshold" novalidate @submit=${cut}>
      <label>${t("own_threshold", { name })}
        <input name="threshold" type="number" step="any" title=${advice} .value=${String(threshold)} />
      </label>
      <button>${t("try_threshold")}</button>
    </form>`;
}

function entropyByHand() {
  const { value } = ask("entropy", { labels: lesson.labels });
  return html`
    <label class="field wide">
      <span>${t("labels")}</span>
      <input id="labels" autocomplete="off" .value=${lesson.labels}
        @input=${(/** @type {Event} */ event) => update({ labels: typedIn(event) })} />
    </label>
    ${prose(value?.html)} ${value?.plot ? markedCurve(value.plot) : nothing}`;
}
