// Pruning: each fork is put to the hall before its figures are given.

import { html } from "lit-html";
import { ask } from "../queries.js";
import { pictureOf } from "../scene.js";
import { start } from "../start.js";
import { lesson, setOption } from "../state.js";
import { poster } from "../views/poster.js";
import { t } from "../words.js";
import { planeBeside, show } from "./slide.js";

/** @type {(scene: import("../scene.js").Scene) => import("./slide.js").Screen | null} */
export function pruning(scene) {
  const { ready, picture, tree, rules } = scene;
  if (!ready || !picture || !tree) return null;
  /** @param {string} method */
  function choose(method) {
    setOption("prune", method === "none" ? null : method);
    show({ index: 0, answered: false });
  }
  const controls = start.choices.prune.map(
    (method) =>
      html`<button aria-pressed=${(rules?.prune ?? "none") === method} @click=${() => choose(method)}>${t(`stage.prune.${method}`)}</button>`,
  );
  if (!tree.pruned) {
    const whole = { ...pictureOf(picture.drawing, [], []), selected: -1 };
    return {
      headline: t("stage.how_to_prune"),
      aside: rules?.prune ? tree.notices.join(" ") : t("term.prune"),
      picture: html`${planeBeside(scene, whole)}${poster(whole)}`,
      controls,
      next: rules?.prune
        ? undefined
        : () => choose(lesson.validation === "" ? "pessimistic" : "reduced_error"),
    };
  }
  const { index, answered } = lesson.slide;
  const { value: step, fresh } = ask("step", { mode: "prune", index });
  if (!step?.before || !fresh) return null;
  const state = answered ? step : { ...step, pruned: step.before.pruned };
  const shown = pictureOf(picture.drawing, step.path, [step.path], state);
  const isLast = answered && step.index + 1 === step.total;
  return {
    headline: answered ? step.sentence : step.before.question,
    aside: t("step_of", { step: step.index + 1, total: step.total }),
    picture: html`${planeBeside(scene, shown)}${poster(shown)}`,
    controls,
    next: isLast
      ? undefined
      : () => show({ index: answered ? step.index + 1 : step.index, answered: !answered }),
    back:
      answered || step.index > 0
        ? () => show({ index: answered ? step.index : step.index - 1, answered: !answered })
        : undefined,
  };
}
