/** What the build wrote into the page: sentences, examples, and the first example's replies. */
export const start = /** @type {import("./types").Start} */ (
  JSON.parse(document.getElementById("start")?.textContent ?? "{}")
);
