// Present: one idea to a screen, for a projector and a clicker.

import { html, nothing } from "lit-html";
import { goTo } from "../places.js";
import { lesson } from "../state.js";
import { legend } from "../views/piles.js";
import { problem, switcher } from "../views/widgets.js";
import { t } from "../words.js";
import { classifying } from "./classifying.js";
import { growing } from "./growing.js";
import { pruning } from "./pruning.js";
import { FIRST, show } from "./slide.js";

/** @import { Scene } from "../scene.js" */
/** @import { Screen } from "./slide.js" */

/** @type {Record<string, (scene: Scene) => Screen | null>} null while its figures are on their way */
const MODES = { grow: growing, classify: classifying, prune: pruning };
const SWIPE = 60; // pixels

/** @type {Screen | null} it stays up until the next one is whole */
let screen = null;
let pressedAt = [0, 0];

/** @param {Scene} scene */
export function panel(scene) {
  const modes = Object.keys(MODES).filter((mode) => mode !== "grow" || !scene.isGiven);
  const mode = modes.includes(lesson.slide.mode) ? lesson.slide.mode : modes[0];
  screen = scene.problem || lesson.practice ? null : (MODES[mode](scene) ?? screen);
  const trouble = lesson.practice ? { error: t("hidden_in_practice") } : { error: scene.problem };
  /** @type {(name: "back" | "next", sign: string) => unknown} */
  const step = (name, sign) => html`
    <button id="slide-${name}" class="arrow" aria-label=${t(`step_${name}`)} aria-disabled=${!screen?.[name]} @click=${() => screen?.[name]?.()}>${sign}</button>`;
  return html`
    <main class="stage" tabindex="-1" @pointerdown=${pressed} @pointerup=${released}>
      <div class="stage-top">
        ${switcher("mode", modes, mode, (chosen) => show({ ...FIRST, mode: chosen }))}
        ${legend(scene.tree?.classes ?? [])}
        <span class="row">
          ${document.fullscreenEnabled ? html`<button id="full-screen" title="F" @click=${toggleFullScreen}>${t("full_screen")}</button>` : nothing}
          <button id="leave-stage" title="Esc" @click=${leave}>${t("leave")}</button>
        </span>
      </div>
      <div class="say" aria-live="polite">
        <h1>${screen?.headline ?? t(trouble.error ? "present" : "loading")}</h1>
        <p>${screen?.aside}</p>
        ${problem(trouble)}
      </div>
      <div id="picture" class="picture">${screen?.picture}</div>
      <div class="stage-foot">${step("back", "‹")}<div class="row">${screen?.controls}</div>${step("next", "›")}</div>
    </main>`;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {});
}

function leave() {
  if (document.fullscreenElement) document.exitFullscreen();
  screen = null;
  goTo("explore");
}

/** @param {PointerEvent} event */
function pressed({ clientX, clientY }) {
  pressedAt = [clientX, clientY];
}

/** @param {PointerEvent} event */
function released({ clientX, clientY, pointerType }) {
  const [across, down] = [clientX - pressedAt[0], clientY - pressedAt[1]];
  if (pointerType === "mouse" || Math.abs(across) < Math.max(SWIPE, 2 * Math.abs(down))) return;
  screen?.[across < 0 ? "next" : "back"]?.();
}

window.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (lesson.place !== "present" || event.altKey || event.ctrlKey || event.metaKey) return;
  // A clicker's keys work wherever the focus is. A box or a button keeps those that it uses itself.
  const isClicker = event.key.startsWith("Page") || event.key === "Escape";
  if (!isClicker && target.closest?.(event.key === " " ? "button, input, select" : "input, select"))
    return;
  const [next, back] = [screen?.next, screen?.back];
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ...{ ArrowRight: next, ArrowDown: next, PageDown: next, " ": next },
    ...{ ArrowLeft: back, ArrowUp: back, PageUp: back },
    ...{ Home: () => show({ ...FIRST, mode: lesson.slide.mode }), Escape: leave },
    ...{ f: toggleFullScreen, F5: toggleFullScreen },
    ...screen?.keys,
  };
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (!Object.hasOwn(keys, key)) return;
  event.preventDefault();
  keys[key]?.();
});
