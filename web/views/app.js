// The whole page: the place that is on show, and its panels.

import { html, nothing } from "lit-html";
import { isAtHomework, isTeaching } from "../places.js";
import { start } from "../start.js";
import { lesson, PANELS, refresh, TOOLS, update } from "../state.js";
import { t } from "../words.js";
import { classifyPanel } from "./classify.js";
import { dataPanel } from "./data.js";
import { embedHeader, header, isSharing, messages } from "./header.js";
import { dictPanel, listsPanel, recursionPanel, treePanel } from "./tree.js";
import { problem, switcher } from "./widgets.js";
import { workingPanel } from "./working.js";

/** @import { Scene } from "../scene.js" */
/** @typedef {(scene: Scene) => unknown} Panel */

/** @type {Record<string, () => Promise<{panel: Panel}>>} places and panels that load on first use */
const LOADERS = {
  learn: () => import("../learn/index.js"),
  code: () => import("../code/index.js"),
  present: () => import("../present/index.js"),
  plane: () => import("./plane.js"),
  options: () => import("./options.js"),
  test: () => import("./test.js"),
  solution: () => import("./solution.js"),
  check: () => import("./check.js"),
  practice: () => import("./practice.js"),
  set: () => import("../homework/setting.js"),
  mark: () => import("../homework/marking.js"),
  homework: () => import("../homework/doing.js"),
  export: () => import("./export.js"),
  share: () => import("./share.js"),
};
/** @type {Map<string, Panel | null>} null while it loads */
const loaded = new Map([["working", /** @type {Panel | null} */ (workingPanel)]]);

export const isLoadingPanel = () => [...loaded.values()].includes(null);

/** @param {Scene} scene */
export function app(scene) {
  if (lesson.place === "present") return html`${messages()}${lazyPanel("present", scene)}`;
  const sharing = isSharing() ? lazyPanel("share", scene) : nothing;
  return html`
    ${lesson.embed ? embedHeader() : header(sharing)} ${messages()}
    ${place(scene)}
    ${lesson.embed ? nothing : footer()}`;
}

/** @param {Scene} scene */
function place(scene) {
  if (isAtHomework()) return lazyPanel("homework", scene);
  return TOOLS[lesson.place] ? workbench(scene) : lazyPanel(lesson.place, scene);
}

/** @param {Scene} scene Explore and Practise: the table, its tree, and that place's tools */
function workbench(scene) {
  const [data, tree, classify, tools] = PANELS.map((name) => lesson.panels.includes(name));
  const keepsAnswer = lesson.place === "practise" && (!lesson.practice || isTeaching());
  const usesTable = !isTeaching() || (lesson.tool === "set" && lesson.setting.table === "own");
  return html`
    <main class="workbench ${lesson.place} ${lesson.embed ? "framed" : ""}" tabindex="-1">
      ${data && usesTable ? dataPanel(scene, scene.plane && !keepsAnswer ? lazyPanel("plane", scene) : nothing) : nothing}
      <div class="middle" ?hidden=${(!tree && !classify) || keepsAnswer}>
        <div class="screenful">
          ${tree ? treePanel(scene) : nothing}
          <div class="under">
            ${tree ? listsPanel(scene) : nothing} ${classify ? classifyPanel(scene) : nothing}
            ${tree && scene.isGrowing ? recursionPanel(scene) : nothing}
          </div>
        </div>
        ${tree ? dictPanel(scene) : nothing}
      </div>
      ${tools ? toolsPanel(scene) : nothing}
    </main>`;
}

/** @type {(name: string, scene: Scene) => unknown} */
function lazyPanel(name, scene) {
  if (!loaded.has(name)) {
    loaded.set(name, null);
    // A browser remembers a module that failed, so only a reload can try it again.
    const failure = () => problem({ error: t("page_failed"), retry: () => location.reload() });
    LOADERS[name]()
      .then(
        ({ panel }) => panel,
        () => failure,
      )
      .then((panel) => loaded.set(name, panel))
      .then(refresh);
  }
  return loaded.get(name)?.(scene) ?? nothing;
}

/** @param {Scene} scene */
function toolsPanel(scene) {
  const hidden = lesson.practice && !isTeaching() && !["practice", "options"].includes(lesson.tool);
  // The worked solution is one of the exports.
  const names = TOOLS[lesson.place].filter((name) => name !== "solution");
  return html`
    <section class="card tools" aria-labelledby="tools-title">
      <h2 id="tools-title" class="unseen">${t("switcher.tab")}</h2>
      ${switcher("tab", names, lesson.tool, (tool) => update({ tool }))}
      <div id="tools-panel" role="group" aria-labelledby="tools-title">
        ${hidden ? html`<p class="quiet">${t("hidden_in_practice")}</p>` : lazyPanel(lesson.tool, scene)}
      </div>
    </section>`;
}

const footer = () => html`
  <footer>
    <span>${t("private")}</span>
    <a href=${start.notices}>${t("notices")}</a>
    ${lesson.panels.length < PANELS.length ? html`<button @click=${() => update({ panels: PANELS })}>${t("show_all_panels")}</button>` : nothing}
  </footer>`;
