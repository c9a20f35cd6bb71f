// The printed sheet, which takes the place of the page while the browser prints.

import { render } from "lit-html";
import { askOnce } from "../queries.js";
import { prose } from "./widgets.js";

/**
 * @param {boolean} worked whether the question comes with its solution
 * @param {import("../types").Lesson["exercise"]} [exercise] what to print, if not the open table
 */
export async function printSheet(worked, exercise) {
  const text = await askOnce("solution", { worked, exercise });
  if (!text) return;
  fillSheet(text);
  window.print();
}

/** @param {string} text */
export function fillSheet(text) {
  const sheet = /** @type {HTMLElement} */ (document.getElementById("sheet"));
  render(prose(text), sheet);
  document.body.classList.add("printing");
}

// The browser's own Print cannot wait for Python, so a solution on show is asked for what it has.
window.addEventListener("beforeprint", () => {
  if (document.body.classList.contains("printing")) return;
  document.getElementById("solution")?.dispatchEvent(new Event("printing"));
});
window.addEventListener("afterprint", () => document.body.classList.remove("printing"));
