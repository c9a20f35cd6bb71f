// The rules of the algorithm: pick a book, or set each one.

import { html, nothing } from "lit-html";
import { start } from "../start.js";
import { CONVENTIONS, lesson, optionsWhere, setOption, update, withEntry } from "../state.js";
import { t } from "../words.js";
import { fileButton, sourceBox } from "./source.js";
import { disclosure, named, numberField, picker, problem, typedIn } from "./widgets.js";

/** @import { Scene } from "../scene.js" */
/** @import { Setting } from "../types" */

/** @param {Scene} scene */
export function panel(scene) {
  const { rules: inForce, table, isGiven, prunesOnRows } = scene;
  const rules = { ...inForce, ...lesson.options };
  /** @type {(name: string, parse?: (value: string) => Setting) => unknown} */
  const choice = (name, parse = String) =>
    picker(
      name,
      t(`option.${name}`),
      named(name, start.choices[name]),
      String(rules[name] ?? "none"),
      (value) => setOption(name, value === "none" ? null : parse(value)),
    );
  /** @type {(name: string, range: [number, number, number | "any"], shown?: Setting) => unknown} */
  const amount = (name, range, shown = rules[name]) =>
    numberField(name, t(`option.${name}`), shown, range, (value) =>
      setOption(name, value ?? undefined),
    );
  const setBook = (/** @type {string} */ book) =>
    update({
      book,
      options: optionsWhere((name) => ![...CONVENTIONS, ...start.bookSets[book]].includes(name)),
      ownRules: true,
      step: null,
    });
  const numeric = table?.columns.filter(({ role }) => role === "number").slice(0, 100) ?? [];
  const growing = () => html`
      ${picker("book", t("option.book"), named("book", start.choices.book), lesson.book || start.choices.book[0], setBook)}
      ${choice("criterion")}
      <p class="quiet">${t(`term.${rules.criterion}`)}</p>
      ${disclosure(
        "conventions",
        t("conventions"),
        () => html`
        ${choice("majority_tie")} ${choice("empty_branches", (value) => value === "true")} ${choice("missing")}
        ${rules.missing === "weights" ? amount("min_share", [0, 0.5, "any"]) : nothing}
        ${picker(
          "digits",
          t("option.digits"),
          ["2", "3", "4", "5", "6"].map((digits) => [digits, digits]),
          String(lesson.digits),
          (digits) => update({ digits: Number(digits) }),
        )}
        <p class="quiet">${t("fixed_rules")}</p>`,
      )}
      <h3>${t("stop_early")}</h3>
      <p class="quiet">${t("term.depth")}</p>
      <div class="fields">
        ${amount("max_depth", [0, 250, 1])} ${amount("min_rows", [0, 1e6, 1], rules.min_rows || null)}
        ${amount("min_gain", [0, 10, "any"], rules.min_gain || null)}
      </div>`;
  const rowsLabel = t(rules.prune === "pessimistic" ? "counted_label" : "validation_label");
  return html`
    <div class="form">
      ${isGiven ? html`<p class="quiet">${t("only_pruning")}</p>` : growing()}
      <h3>${t("pruning")}</h3>
      <p class="quiet">${t("term.prune")}</p>
      ${choice("prune")} ${rules.prune === "pessimistic" ? amount("confidence", [0.001, 0.5, "any"]) : nothing}
      ${
        prunesOnRows
          ? html`
        <div class="title"><span>${rowsLabel}</span>${fileButton("validation")}</div>
        ${sourceBox("validation", rowsLabel, t(isGiven ? "test_placeholder" : "validation_placeholder"))}
        ${scene.inValidation ? problem({ error: scene.problem }) : nothing}
        ${
          lesson.validation === "" && !isGiven
            ? html`<div class="fields">
          ${amount("validation_share", [0.01, 0.9, "any"], Number(Number(rules.validation_share).toFixed(3)))}
          ${amount("seed", [0, 1e9, 1])}</div>`
            : nothing
        }`
          : nothing
      }
      ${numeric.length ? html`<h3>${t("numbers")}</h3>` : nothing} ${numeric.map(({ name }, at) => ranges(name, at))}
    </div>`;
}

/** @type {(name: string, at: number) => unknown} how one numeric column is cut */
function ranges(name, at) {
  const rule = new Map(lesson.ranges).get(name);
  const [, counted, count] = rule?.match(/^(width|count):(\d*)$/) ?? [];
  const how = rule === undefined ? "best" : (counted ?? "own");
  const set = (/** @type {string | null} */ next) =>
    update({ ranges: withEntry(lesson.ranges, name, next), step: null });
  const pick = (/** @type {string} */ next) =>
    set(next === "best" ? null : next === "own" ? "" : `${next}:3`);
  const own = html`
    <label class="field">
      <span>${t("cut_points")}</span>
      <input id="cuts-${at}" placeholder="60, 70, 80" .value=${rule ?? ""} @input=${(/** @type {Event} */ event) => set(typedIn(event))} />
    </label>`;
  return html`
    <div class="fields">
      ${picker(`ranges-${at}`, name, named("ranges", ["best", "width", "count", "own"]), how, pick)}
      ${counted ? numberField(`parts-${at}`, t("range_count"), count, [2, 100, 1], (parts) => set(`${counted}:${parts ?? 3}`)) : nothing}
      ${how === "own" ? own : nothing}
    </div>`;
}
