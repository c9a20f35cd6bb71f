// Classifying a row: first the question, and then one fork at a time.

import { html } from "lit-html";
import { ask } from "../queries.js";
import { pictureOf } from "../scene.js";
import { lesson } from "../state.js";
import { formField } from "../views/classify.js";
import { poster } from "../views/poster.js";
import { t } from "../words.js";
import { show, side } from "./slide.js";

const FIELDS = 12;

/** @type {(scene: import("../scene.js").Scene) => import("./slide.js").Screen | null} */
export function classifying({ ready, picture, tree, form }) {
  if (!ready || !picture || !tree) return null;
  const { index } = lesson.slide;
  const reply = index > 0 ? ask("step", { mode: "classify", index: index - 1, row: form }) : null;
  if (reply && !reply.fresh) return null;
  const step = reply?.error ? undefined : reply?.value;
  const walked = pictureOf(picture.drawing, step?.path ?? [], step?.lit ?? []);
  const fields = tree.form.slice(0, FIELDS).map((field, at) => formField(field, at, form[at][1]));
  const row = html`<div class="new-row" @input=${() => show({ index: 0 })}>${fields}</div>`;
  const isLast = reply && (!step || step.index + 1 === step.total);
  return {
    headline: reply?.error ?? step?.sentence ?? t("stage.new_row"),
    picture: html`${side(row, t("classify"))}${poster(step ? walked : { ...walked, selected: -1 })}`,
    aside: reply ? "" : t("stage.own_row"),
    next: () => show(isLast ? { mode: "prune", index: 0, answered: false } : { index: index + 1 }),
    back: reply ? () => show({ index: step?.index ?? 0 }) : undefined,
  };
}
