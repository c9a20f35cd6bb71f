import { start } from "./start.js";
import { lesson } from "./state.js";

/**
 * A sentence from the catalogue (id3py/locales, under "page."), in the lesson's language.
 * @param {string} key
 * @param {Record<string, string | number>} [slots]
 */
export function t(key, slots = {}) {
  const sentence = start.words[lesson.lang][key] ?? key;
  return sentence.replace(/\{(\w+)\}/g, (_, name) => String(slots[name]));
}

export const browserLanguage = () => (/^zh/i.test(navigator.language) ? "zh" : "en");
