// Brings a lesson that was stored with any version of the fields up to the present one.

import { listOf, number, oneOf, pair, shape, text } from "./shapes.js";
import { areFields, BLANK, SOURCES, TOOLS, VERSION } from "./state.js";

/** @import { Lesson } from "./types" */

const pairs = listOf(pair(text, text));

/**
 * A whole lesson from stored fields, or null if any of them is unknown or malformed.
 * @param {any} stored
 * @param {unknown} version that they were stored with
 * @returns {Lesson | null}
 */
export function checked(stored, version) {
  const migrations = [fromVersion1, fromVersion2, fromVersion3, fromVersion4];
  const from = Number(version);
  const isKnown = Number.isInteger(from) && from >= 1 && from <= VERSION;
  if (stored?.constructor !== Object || !isKnown) return null;
  let fields = stored;
  for (const migrate of migrations.slice(from - 1)) fields = migrate(fields);
  return areFields(fields) ? { ...BLANK, ...fields } : null;
}

/**
 * @param {any} old its rows came from a workbook's first table, one seed served for everything, and
 *   no share of a row was too small to send down a branch
 */
function fromVersion1(old) {
  const files = SOURCES.filter((field) => field !== "data" && old[field]?.blob);
  const test = { ...BLANK.test, seed: old.options?.seed ?? 1, ...old.test };
  const options = { min_share: 0, ...old.options };
  return { ...old, options, sheets: files.map((field) => [field, ""]), test };
}

/** @param {any} old it had no places, and the nested dict was a view of the tree */
function fromVersion2({ view, ...old }) {
  if (["practice", "check"].includes(old.tool) || old.practice) {
    const tool = TOOLS.practise.includes(old.tool) ? old.tool : "practice";
    return { ...old, place: "practise", tool };
  }
  const showsDict = view === "dict" && (old.tool ?? "working") === "working";
  return showsDict ? { ...old, tool: "export", format: "dict" } : old;
}

/** @param {any} old a practice kept its choices, but its figures and help only at the open node */
function fromVersion3(old) {
  const exercise = old.exercise && { exercise: { traps: false, ...old.exercise } };
  const wasPractice = shape({ choices: pairs, at: number, typed: pairs, help: oneOf(0, 1, 2) });
  if (!wasPractice(old.practice)) return { ...old, ...exercise };
  /** @type {{choices: string[][], at: number, typed: string[][], help: number}} */
  const { choices, at, typed, help } = old.practice;
  const chosen = choices.map((choice, node) => [node, ...choice, ""]);
  const figures = typed.map((figure) => [at, "figure", ...figure]);
  const helps = Array(help).fill([at, "help", "", ""]);
  const steps = [...chosen.slice(0, at), ...figures, ...helps, ...chosen.slice(at)];
  return { ...old, ...exercise, practice: { steps, at, typed, opened: null } };
}

/**
 * @param {any} old its guesses stood among the person's choices. Only the page itself set the
 *   separator, the header and the encoding all at once. A role could be either, so it stays a choice.
 */
function fromVersion4(old) {
  const { separator, header, encoding, ...chosen } = old.reading ?? {};
  if ([separator, header, encoding].includes(undefined)) return old;
  return { ...old, reading: chosen, recorded: { reading: { separator, header, encoding } } };
}
