// Data that the build worked out and that not every visitor needs: the examples, Learn and Code.

import { LessonError } from "./link.js";
import { start } from "./start.js";
import { lesson, refresh } from "./state.js";
import { t } from "./words.js";

/** @import { Lesson } from "./types" */

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** @type {(name: string, lang: string) => Promise<any>} */
function pack(name, lang) {
  const address = start.packs[`${name}-${lang}`];
  const arriving =
    fetched.get(address) ??
    fetch(address)
      .then((response) => response.json())
      .catch(() => {
        fetched.delete(address);
        throw new LessonError("page_failed");
      });
  fetched.set(address, arriving);
  return arriving;
}

/** @type {Map<string, any>} null while it is on its way, and "failed" if it did not come */
const arrived = new Map();

/**
 * A place's pack in the lesson's language, for drawing. The page is drawn again when it arrives.
 * @type {(name: string) => {value?: any, error?: string, retry?: () => void}}
 */
export function packOnShow(name) {
  const key = `${name}-${lesson.lang}`;
  if (!arrived.has(key)) {
    arrived.set(key, null);
    pack(name, lesson.lang)
      .catch(() => "failed")
      .then((value) => arrived.set(key, value))
      .then(refresh);
  }
  if (arrived.get(key) !== "failed") return { value: arrived.get(key) };
  return { error: t("page_failed"), retry: () => arrived.delete(key) && refresh() };
}

/** @type {(name: string, lang: string) => Promise<Partial<Lesson> | undefined>} */
export async function exampleLesson(name, lang) {
  if (name === start.first[lang].example) return start.first[lang];
  /** @type {Partial<Lesson>[]} */
  const examples = await pack("examples", lang);
  return examples.find(({ example }) => example === name);
}
