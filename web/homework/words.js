// The words of the homework, which arrive when it is first shown.

import { nothing } from "lit-html";
import { packOnShow } from "../packs.js";
import { problem } from "../views/widgets.js";
import { filled } from "../words.js";

/** @type {Record<string, string>} */
let words = {};

/** @type {(key: string, slots?: Record<string, string | number>) => string} */
export const say = (key, slots = {}) => filled(words[key], slots);

/** @param {() => unknown} draw is called once the words are there */
export function withWords(draw) {
  const { value, ...failure } = packOnShow("homework");
  words = value ?? words;
  if (failure.error) return problem(failure);
  return words.title ? draw() : nothing;
}
