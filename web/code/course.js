// The words and the six steps of Code, as web/tools/coding.py writes them.

import { filled } from "../words.js";

/**
 * @typedef {{role: string, task: string, example: string, hints: string[]}} Step
 * @typedef {import("./sandbox.js").Setup & {words: Record<string, string>, steps: Step[], starter: string, styles: string, longest: number}} Course
 */

/** @type {Course} */
export let course;

/** @param {Course} arrived */
export function use(arrived) {
  course = arrived;
}

/** @type {(key: string, slots?: Record<string, string | number>) => string} */
export const say = (key, slots = {}) => filled(course.words[key], slots);
