// Which slide is up, and what each kind of slide hands to the stage.

import { html, nothing } from "lit-html";
import { BLANK, lesson, update } from "../state.js";
import { regions } from "../views/regions.js";

/** @import { Picture, Scene } from "../scene.js" */
/** @import { Lesson } from "../types" */
/**
 * @typedef {object} Screen
 * @property {string} headline
 * @property {string} [aside]
 * @property {unknown} picture
 * @property {unknown} [controls]
 * @property {() => void} [next]
 * @property {() => void} [back]
 * @property {Record<string, () => void>} [keys]
 */

export const FIRST = BLANK.slide;

/** @param {Partial<Lesson["slide"]>} changes */
export const show = (changes) => update({ slide: { ...lesson.slide, ...changes } });

/** @type {(content: unknown, label: string) => unknown} what stands to the left of the picture */
export const side = (content, label) =>
  html`<div class="side" tabindex="0" role="group" aria-label=${label}>${content}</div>`;

/** @type {(scene: Scene, picture: Picture) => unknown} the regions, if the table has any */
export const planeBeside = ({ plane }, picture) =>
  plane ? html`<div class="side plane">${regions(plane, picture)}</div>` : nothing;
