// Before a program is handed in, the student can see whether it will get a mark, and which.

import { html, nothing } from "lit-html";
import { close, examine } from "../code/sandbox.js";
import { packOnShow } from "../packs.js";
import { ask } from "../queries.js";
import { lesson, refresh } from "../state.js";
import { problem } from "../views/widgets.js";
import { say } from "./words.js";

/** The latest check. `about` says whose program it was, so that nobody else is shown it. */
const latest = { about: "", answer: "", failure: "", isBusy: false };

/** @param {object | undefined} wishes the request that marking will make, once it is known */
export function precheck(wishes) {
  const { value: setup, ...failure } = packOnShow("code");
  const about = JSON.stringify([lesson.homework?.student, wishes]);
  async function check() {
    if (!wishes) return;
    Object.assign(latest, { about, answer: "", failure: "", isBusy: true });
    // Marking starts a fresh sandbox for each program, so this does too.
    close();
    try {
      latest.answer = await examine(setup, wishes);
    } catch (error) {
      latest.failure = /** @type {Error} */ (error).message;
    }
    latest.isBusy = false;
    refresh();
  }
  const isCurrent = latest.about === about;
  return html`
    ${problem(isCurrent && latest.failure ? { error: setup?.words[latest.failure] } : failure)}
    <p class="row">
      <button id="precheck" ?disabled=${!setup || !wishes || latest.isBusy} @click=${check}>${say("precheck")}</button>
      <span class="quiet" role="status">${say(latest.isBusy ? "prechecking" : "precheck_advice")}</span>
    </p>
    ${isCurrent && latest.answer ? expectedMark(latest.answer) : nothing}`;
}

/** @param {string} answer */
function expectedMark(answer) {
  const reply = ask("code_mark", { answer });
  if (reply.error || !reply.fresh || !reply.value) return problem(reply);
  const { isFull, said } = reply.value;
  return html`<p id="expected-mark" class="outcome ${isFull ? "good" : ""}" role="status">${said}</p>`;
}
