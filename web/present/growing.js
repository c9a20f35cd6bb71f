// Growing, node by node: the rows and a question, each column tried, and only then the winner.

import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { ask } from "../queries.js";
import { pictureOf } from "../scene.js";
import { lesson } from "../state.js";
import { piles, rowTable, scores } from "../views/piles.js";
import { grownUpTo, poster } from "../views/poster.js";
import { prose } from "../views/widgets.js";
import { t } from "../words.js";
import { planeBeside, show, side } from "./slide.js";

/** @import { Scene } from "../scene.js" */
/** @import { Stage } from "../types" */
/** @import { Screen } from "./slide.js" */

/** @type {{of: Stage | null, names: Set<string>}} the columns whose scores the hall has seen */
const tried = { of: null, names: new Set() };

/** @type {(index: number, answered?: boolean) => () => void} */
const toNode =
  (index, answered = false) =>
  () =>
    show({ index, answered, column: null });

/** @type {(scene: Scene) => Screen | null} */
export function growing(scene) {
  const drawing = scene.picture?.drawing;
  if (!scene.ready || !drawing) return null;
  const { index, answered } = lesson.slide;
  const total = drawing.nodes.length;
  if (index >= total) {
    const whole = grownUpTo(pictureOf(drawing, [], []), total);
    return {
      headline: t("stage.done"),
      aside: t("stage.done_aside"),
      picture: html`${planeBeside(scene, whole)}${poster({ ...whole, selected: -1 })}`,
      back: toNode(total - 1, true),
      next: () => show({ mode: "classify", index: 0 }),
    };
  }
  const { value: stage, fresh } = ask("stage", { index });
  if (!stage || !fresh) return null;
  const screen = stage.chosen && !answered ? asking(stage) : answering(scene, stage);
  if (!screen) return null;
  const back = index > 0 ? toNode(index - 1, true) : undefined;
  return { back, ...screen, keys: { ...screen.keys, End: toNode(total) } };
}

/** @type {(stage: Stage) => Screen | null} */
function asking(stage) {
  const { column, worked, index } = lesson.slide;
  const { sortings, path } = stage;
  const at = sortings.findIndex(({ name }) => name === column);
  const sorting = sortings[at];
  if (tried.of !== stage) {
    const earlier = sortings.slice(0, Math.max(at, 0)).map(({ name }) => name);
    Object.assign(tried, { of: stage, names: new Set(earlier) });
  }
  if (sorting) tried.names.add(sorting.name);

  let beside = stage.rows
    ? side(rowTable(stage.rows, { column: sorting?.name }), t("data"))
    : nothing;
  if (worked) {
    const { value, fresh } = ask("working", { path, opened: sorting ? [sorting.name] : [] });
    if (!value || !fresh) return null;
    const markup = sorting ? value.bars.find(({ name }) => name === column)?.html : value.impurity;
    beside = side(prose(markup), t("stage.arithmetic"));
  }
  /** @param {number} place */
  const attempt = (place) => () => show({ column: sortings[place]?.name ?? null });
  const reveal = () => show({ answered: true });
  const toggleWorked = () => show({ worked: !worked });
  const note = [path.length ? stage.rule : "", stage.perDot].filter(Boolean).join(" · ");
  return {
    headline: sorting ? t("stage.try", { name: sorting.title }) : t("stage.which"),
    aside: note,
    picture: html`${beside}
      <div class="sorted">
        ${keyed(index, piles(stage, sorting, { figures: stage.impurity, isNarrow: beside !== nothing }))}
        ${keyed(column, html`<p class="sum ${sorting ? "late" : ""}">${sorting?.sum ?? t("stage.mixed", { name: stage.impurity })}</p>`)}
      </div>`,
    controls: html`
      ${sortings.map(
        ({ name, figure }, place) => html`
        <button class="column" aria-pressed=${place === at} @click=${attempt(place)}>
          ${name}${tried.names.has(name) ? html` <b class=${place === at ? "late" : ""}>${figure}</b>` : nothing}
        </button>`,
      )}
      <button id="arithmetic" class="aside" title="A" aria-pressed=${worked} @click=${toggleWorked}>${t("stage.arithmetic")}</button>
      <button id="reveal" class="aside" title="W" @click=${reveal}>${t("stage.winner")}</button>`,
    next: at + 1 < sortings.length ? attempt(at + 1) : reveal,
    ...(sorting && { back: attempt(at - 1) }),
    keys: {
      ...Object.fromEntries(sortings.map((_, place) => [String(place + 1), attempt(place)])),
      a: toggleWorked,
      w: reveal,
    },
  };
}

/** @type {(scene: Scene, stage: Stage) => Screen | null} the winner, or why this is a leaf */
function answering(scene, stage) {
  const drawing = scene.picture?.drawing;
  if (!drawing) return null;
  const { index } = lesson.slide;
  const picture = grownUpTo(pictureOf(drawing, stage.path, [stage.path]), index);
  const [headline, ...more] = stage.outcome;
  let beside = planeBeside(scene, picture);
  if (stage.chosen && !scene.plane)
    beside = side(html`<p><b>${stage.measure}</b></p>${scores(stage.sortings)}`, stage.measure);
  else if (stage.rows && !scene.plane) beside = side(rowTable(stage.rows), t("data"));
  return {
    headline,
    aside: [...(stage.path.length ? [stage.rule] : []), ...more].join(" · "),
    picture: html`${beside}${poster(picture)}`,
    next: toNode(index + 1),
    ...(stage.chosen && { back: toNode(index) }),
  };
}
