// Exports of the tree.

import { html, nothing } from "lit-html";
import { notify } from "../notices.js";
import { ask, askOnce, isLate } from "../queries.js";
import { FORMATS, lesson, update } from "../state.js";
import { t } from "../words.js";
import { toPng } from "./png.js";
import { copyButton, download, named, picker, problem } from "./widgets.js";

/** @type {Record<string, string>} each text format's file name */
const FILES = {
  rules: "rules.txt",
  dict: "tree.txt",
  json: "tree.json",
  python: "tree.py",
  mermaid: "tree.mmd",
  dot: "tree.dot",
  snippet: "grow_tree.py",
};
const PREVIEW = 6000; // characters

async function saveSvg() {
  const picture = await askOnce("picture", {});
  if (picture) download("tree.svg", picture.svg);
}

async function savePng() {
  const picture = await askOnce("picture", { for_png: true });
  if (!picture) return;
  const file = await toPng(picture);
  notify("picture", file ? null : { text: () => t("picture_failed"), bad: true });
  if (file) download("tree.png", file);
}

/** @param {import("../scene.js").Scene} scene */
export function panel({ ready, outdated }) {
  const { format } = lesson;
  const preview = ask("export", { format, most: PREVIEW }, { when: ready, uses: [lesson.rows] });
  const whole = () => askOnce("export", { format });
  /** @type {(name: string, content: Promise<string | undefined> | string) => Promise<void>} */
  async function save(name, content) {
    const done = await content;
    if (done) download(name, done);
  }
  return html`
    <p><button id="tab-solution" @click=${() => update({ tool: "solution" })}>${t("whole_solution")}</button></p>
    <div class="form">${picker("format", t("format"), named("format", FORMATS), format, (chosen) => update({ format: chosen }))}</div>
    <p class="quiet">${t(`about.${format}`)}</p>
    ${problem(preview)}
    <pre class="code ${outdated || isLate(preview) ? "outdated" : ""}" id="export" tabindex="0">${preview.error ? nothing : preview.value}</pre>
    <fieldset ?disabled=${!ready}>
      <p class="row">${copyButton(whole)}<button id="save-export" @click=${() => save(FILES[format], whole())}>${t("download")}</button></p>
      <h3>${t("picture")}</h3>
      <p class="row">
        <button id="save-svg" @click=${saveSvg}>SVG</button>
        <button id="save-png" @click=${savePng}>PNG</button>
      </p>
    </fieldset>`;
}
