// A lesson as a file and as a link. docs/formats.md describes both.

import { start } from "./start.js";
import { SOURCES, VERSION } from "./state.js";
import { checked } from "./versions.js";

/** @import { Lesson } from "./types" */

const FORMAT = "id3py-lesson";
/** Some mail and chat programs cut a longer link. */
export const LONG_LINK = 2_000;
/** Most course systems cut a longer one, so a bigger lesson goes in a file. */
export const LONGEST_LINK = 16_000;

/** A lesson that cannot be opened. Its message is a key in the catalogue. */
export class LessonError extends Error {}

/** @param {Partial<Lesson>} lesson */
export async function lessonText(lesson) {
  /** @type {Record<string, unknown>} */
  const fields = { ...lesson };
  for (const field of SOURCES) {
    const source = lesson[field];
    if (typeof source === "object")
      fields[field] = { name: source.name, base64: await toBase64(source.blob) };
  }
  return JSON.stringify({ format: FORMAT, version: VERSION, lesson: fields });
}

/** @param {string} text */
function readLesson(text) {
  let lesson = null;
  let version = VERSION;
  try {
    const saved = JSON.parse(text);
    version = saved.version;
    for (const field of SOURCES) {
      const file = saved.lesson[field];
      if (file?.base64 !== undefined)
        saved.lesson[field] = { name: file.name, blob: fromBase64(file.base64) };
    }
    lesson = saved.format === FORMAT ? checked(saved.lesson, version) : null;
  } catch {
    // Any damage gets the one message below.
  }
  if (!lesson) throw new LessonError(version > VERSION ? "lesson_newer" : "lesson_damaged");
  return lesson;
}

/** @param {Blob} file */
export const isLessonFile = async (file) =>
  new RegExp(`^\\s*\\{\\s*"format":\\s*"${FORMAT}"`).test(await file.slice(0, 100).text());

/** @param {Blob} file */
export async function readLessonFile(file) {
  if (file.size > 2 * start.maxBytes) throw new LessonError("lesson_too_big");
  return readLesson(await file.text());
}

/**
 * The lesson rides in the fragment, which browsers never send to a server.
 * @param {Partial<Lesson>} lesson
 */
export async function linkTo(lesson) {
  const plain = new Blob([await lessonText(lesson)]).stream();
  const packed = await new Response(plain.pipeThrough(new CompressionStream("deflate"))).blob();
  const code = (await toBase64(packed))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return `${location.origin}${location.pathname}#v${VERSION}.${code}`;
}

/** @param {string} fragment */
export const isLink = (fragment) => /^#v\d/.test(fragment);

/** @param {string} fragment */
export async function readLink(fragment) {
  const [version, code = ""] = fragment.slice(2).split(".");
  if (Number(version) > VERSION) throw new LessonError("lesson_newer");
  let size = 0;
  const limiter = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > start.maxBytes) throw new Error();
      controller.enqueue(chunk);
    },
  });
  let text;
  try {
    const packed = fromBase64(code.replaceAll("-", "+").replaceAll("_", "/")).stream();
    // Deflate ends in a checksum, so a link that was cut off or changed fails here.
    text = await new Response(
      packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limiter),
    ).text();
  } catch {
    throw new LessonError(size > start.maxBytes ? "lesson_too_big" : "lesson_damaged");
  }
  return readLesson(text);
}

/** @type {(blob: Blob) => Promise<string>} */
export const toBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });

/** @param {string} code */
export function fromBase64(code) {
  const letters = atob(code);
  return new Blob([new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at))]);
}
