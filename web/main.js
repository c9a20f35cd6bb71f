// Starts Python, opens the first lesson, and draws the page after every change.

import { render } from "lit-html";
import "./clicks.js";
import { python, restart } from "./python.js";
import { drawAndFetch, isBusy, seed } from "./queries.js";
import { currentScene } from "./scene.js";
import { start } from "./start.js";
import { BLANK, lesson, MODEL, onChange, readingOnly, refresh, same } from "./state.js";
import { app, isLoadingPanel } from "./views/app.js";
import { t } from "./words.js";
import { isOpening, openFirstLesson } from "./work.js";

const page = document.documentElement;
const root = /** @type {HTMLElement} */ (document.getElementById("app"));
let pythonHasStarted = false;

function draw() {
  // Until Python is there, the first example is shown from replies that the build computed.
  const first = { ...BLANK, ...start.first[lesson.lang] };
  const isFirst = () =>
    MODEL.every((field) => field === "lang" || same(lesson[field], first[field]));
  pythonHasStarted ||= python.status === "ready";
  if (!pythonHasStarted && isFirst()) seed(start.replies[lesson.lang]);
  const focused = document.activeElement;
  const panel = focused?.closest("#tools-panel, .card, main");
  drawAndFetch(() =>
    render(
      readingOnly(() => app(currentScene())),
      root,
    ),
  );
  // When the focused control goes, the keyboard stays in its panel and not at the top of the page.
  if (panel instanceof HTMLElement && !focused?.isConnected) {
    if (!panel.hasAttribute("tabindex")) panel.tabIndex = -1;
    panel.focus({ preventScroll: true });
  }

  const lang = t("language_tag");
  if (page.lang !== lang) page.lang = lang; // setting it, even to the same, restyles the whole page
  document.title = `id3py · ${t("tagline")}`;
  page.dataset.state =
    python.status !== "ready"
      ? python.status
      : isBusy() || isLoadingPanel() || isOpening()
        ? "busy"
        : "ready";
  if (page.dataset.state === "ready") keepOffline();
}

let keepOffline = () => {
  keepOffline = () => {};
  // Only now, so that it takes no bandwidth from the first start. Without it the page just needs a network.
  navigator.serviceWorker?.register("sw.js", { updateViaCache: "none" }).catch(() => {});
};

if (page.dataset.state !== "failed") {
  page.dataset.started = "";
  restart();
  openFirstLesson().then(() => {
    onChange(draw);
    refresh();
  });
}
