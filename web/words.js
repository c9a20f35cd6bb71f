import { start } from "./start.js";
import { lesson } from "./state.js";

/**
 * A sentence from the catalogue (id3py/locales, under "page."), in the lesson's language.
 * @param {string} key
 * @param {Record<string, string | number>} [slots]
 */
export const t = (key, slots = {}) => filled(start.words[lesson.lang][key] ?? key, slots);

/** @type {(sentence: string, slots: Record<string, string | number>) => string} */
export const filled = (sentence, slots) =>
  sentence.replace(/\{(\w+)\}/g, (_, name) => String(slots[name]));

export function browserLanguage() {
  const [wanted] = navigator.language.toLowerCase().split("-");
  return Object.hasOwn(start.words, wanted) ? wanted : "en";
}
