// The first pages: the rows as dots, sorting them by a question, how mixed a pile is, and the gain.

import { html, nothing } from "lit-html";
import { legend, piles, rowTable, scores } from "../views/piles.js";
import { change, say, slider } from "./course.js";

/** @import { Stage } from "../types" */
/** @import { Course, Page } from "./course.js" */

const day = { number: 0 };
const sort = { at: -1, seen: new Set() };
const mix = { count: 0, wasEven: false };
const score = { at: -1, seen: new Set() };

/** @type {(course: Course) => Page} */
export function days({ nodes: [all], tree }) {
  if (!all.rows) return { controls: nothing };
  const { lines, names } = all.rows;
  const cells = lines.find(([number]) => number === day.number)?.[3];
  const told = cells?.slice(0, -1).map((cell, at) => `${names[at]}: ${cell}`);
  return {
    picture: html`
      <div class="side">${rowTable(all.rows, { row: day.number })}</div>
      <div class="sorted">${legend(tree.classes)}${piles(all, undefined, { marked: day.number, isNarrow: true })}</div>`,
    controls: html`<button id="another-day" @click=${() => change(day, { number: (day.number % lines.length) + 1 })}>${say(day.number ? "days.another" : "days.first")}</button>`,
    reply:
      cells &&
      say("days.reply", {
        number: day.number,
        weather: told?.join(" · ") ?? "",
        answer: cells.at(-1) ?? "",
      }),
    isDone: !!cells,
  };
}

/** @type {(course: Course, state: typeof sort) => unknown} */
const questions = ({ nodes: [all] }, state) =>
  all.sortings.map(
    ({ name }, at) =>
      html`<button class="column" aria-pressed=${at === state.at} @click=${() => change(state, { at, seen: state.seen.add(at) })}>${say("ask", { name })}</button>`,
  );

/** @type {(course: Course) => Page} */
export function sorting(course) {
  const [all] = course.nodes;
  const chosen = all.sortings[sort.at];
  const settled = chosen?.piles.find(({ level }) => level === 0);
  return {
    picture: html`<div class="sorted">${legend(course.tree.classes)}${piles(all, chosen)}</div>`,
    controls: questions(course, sort),
    reply:
      chosen && (settled ? say("sort.settled", { pile: settled.name }) : say("sort.unsettled")),
    isDone: !!settled,
  };
}

/** @type {(course: Course) => Page} */
export function mixing({ mixes, tree }) {
  const size = mixes.length - 1;
  const heap = mixes[mix.count];
  /** @type {Stage["dots"]} */
  const dots = Array.from({ length: size }, (_, at) => [0, at < mix.count ? 1 : 0, 1]);
  /** @param {number} count */
  const set = (count) => change(mix, { count, wasEven: mix.wasEven || mixes[count].level === 1 });
  const feeling = heap.level === 0 ? "sure" : heap.level === 1 ? "even" : "leaning";
  const named = mix.wasEven ? say("mix.entropy", { figure: heap.figure }) : "";
  return {
    picture: html`<div class="sorted">${legend(tree.classes)}${piles({ dots, heap, sortings: [] }, undefined, { figures: named && say("entropy") })}</div>`,
    controls: slider(
      "mix",
      say("mix.label", { label: tree.classes[1], count: mix.count, size }),
      mix.count,
      size,
      set,
    ),
    reply: `${say(`mix.${feeling}`)} ${named}`,
    isDone: mix.wasEven,
  };
}

/** @type {(course: Course) => Page} */
export function gain(course) {
  const [all] = course.nodes;
  const chosen = all.sortings[score.at];
  const seen = all.sortings.filter((_, at) => score.seen.has(at));
  const isDone = seen.length === all.sortings.length;
  const best = all.sortings.find((one) => one.best);
  const guess = all.sortings[[...score.seen][0]];
  const shown = all.sortings.map((one) =>
    seen.includes(one)
      ? { ...one, best: isDone && one.best }
      : { ...one, best: false, length: 0, figure: "?" },
  );
  const sum =
    chosen &&
    say("gain.sum", {
      before: all.heap.figure,
      terms: course.averages[score.at],
      after: chosen.after,
      gain: chosen.figure,
      name: chosen.name,
    });
  return {
    picture: html`
      <div class="sorted">${piles(all, chosen, { figures: say("entropy"), isNarrow: true })}</div>
      <div class="side"><p><b>${say("gain.name")}</b></p>${scores(shown)}</div>`,
    controls: questions(course, score),
    reply:
      isDone && best
        ? `${sum} ${say(guess === best ? "gain.guessed" : "gain.winner", { name: best.name, guess: guess.name })}`
        : sum,
    isDone,
  };
}
