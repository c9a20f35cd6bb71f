// Data that the build worked out and that not every visitor needs: the examples, and the first lesson.

import { LessonError } from "./link.js";
import { start } from "./start.js";

/** @import { Lesson } from "./types" */

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** @type {(name: string, lang: string) => Promise<any>} */
export function pack(name, lang) {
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

/** @type {(name: string, lang: string) => Promise<Partial<Lesson> | undefined>} */
export async function exampleLesson(name, lang) {
  if (name === start.first[lang].example) return start.first[lang];
  /** @type {Partial<Lesson>[]} */
  const examples = await pack("examples", lang);
  return examples.find(({ example }) => example === name);
}
