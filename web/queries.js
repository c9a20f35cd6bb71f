// Views say what they need from Python while they draw; this fetches whatever is out of date.
//
// Only what the latest drawing asked for is ever sent, so a newer edit supersedes an older one.

import { notify } from "./notices.js";
import { python, restart, send } from "./python.js";
import { lesson, MODEL, refresh } from "./state.js";
import { t } from "./words.js";

/** @import { Replies, Start } from "./types" */
/** @import { Reply } from "./python.js" */
/** @typedef {{slot: string, op: string, args: object, key: unknown[], slow: boolean, done?: (reply: Reply) => void}} Query */
/**
 * @template Value
 * @typedef {{value?: Value, error?: string, retry?: () => void, fresh: boolean}} Result
 */

const PATIENCE_MS = 2000; // an outdated job is stopped once it has run this long
const NOTICEABLE_MS = 300;
const QUICK_MS = 60;

/** @type {Map<string, {key: unknown[], reply: Reply, value: any}>} `value` is the last good one */
const results = new Map();
/** @type {Query[]} */
let wanted = [];
/** @type {Query[]} requests that a click made, which wait here until they are answered */
const oneOffRequests = [];
/** @type {{query: Query, since: number} | null} */
let running = null;
/** @type {Query | null} */
let diedOn = null;
let drawnAt = 0;
/** @type {[op: string, listener: (value: any) => void][]} */
const listeners = [];

const modelKey = () => MODEL.map((field) => lesson[field]);
/** @type {(one: unknown[], other: unknown[]) => boolean} */
const sameKey = (one, other) => one.every((part, at) => part === other[at]);

/**
 * The latest reply to a question, which is asked again if anything that it rests on has changed.
 * @template {keyof Replies} Op
 * @param {Op} op
 * @param {object} [args]
 * @param {{when?: boolean, uses?: unknown[], slow?: boolean, slot?: string}} [how]
 *   `uses` lists lesson fields that matter beside the model's; a `slow` job stops if its arguments change
 * @returns {Result<Replies[Op]>}
 */
export function ask(op, args = {}, { when = true, uses = [], slow = false, slot = op } = {}) {
  const key = [...modelKey(), ...uses, JSON.stringify(args)];
  const result = results.get(slot);
  if (!result || !sameKey(key, result.key)) {
    if (when) wanted.push({ slot, op, args, key, slow });
    return { value: result?.value, fresh: false };
  }
  const { error, failed } = result.reply;
  const retry = () => {
    for (const other of results.values()) if (other.reply.failed) other.key = [];
    refresh();
  };
  if (failed) return { value: result.value, error: t(failed), retry, fresh: true };
  return { value: result.value, error, fresh: true };
}

/**
 * A reply that is needed once, such as the text of a download. A refusal becomes a notice.
 * @template {keyof Replies} Op
 * @param {Op} op
 * @param {object} args
 * @returns {Promise<Replies[Op] | undefined>}
 */
export async function askOnce(op, args) {
  /** @type {Reply} */
  const { value, error, failed } = await new Promise((done) => {
    oneOffRequests.push({ slot: "", op, args, key: [], slow: false, done });
    refresh();
  });
  notify("request", error || failed ? { text: () => error ?? t(failed ?? ""), bad: true } : null);
  return value;
}

/**
 * A reply can change the lesson here, which drawing never does.
 * @template {keyof Replies} Op
 * @param {Op} op
 * @param {(value: Replies[Op]) => void} listener
 */
export function onReply(op, listener) {
  listeners.push([op, listener]);
}

/** @param {Start["replies"][string]} replies what the build worked out for the open lesson */
export function seed(replies) {
  for (const [slot, args, value] of replies) {
    results.set(slot, { key: [...modelKey(), JSON.stringify(args)], reply: {}, value });
    for (const [op, listener] of listeners) if (op === slot) listener(value);
  }
}

/** @param {() => void} draw draws the page, after which the first thing that it lacked is fetched */
export function drawAndFetch(draw) {
  wanted = [];
  draw();
  drawnAt = performance.now();
  if (running && isOutdated(running.query) && performance.now() - running.since >= PATIENCE_MS) {
    restart("superseded");
  }
  const next = oneOffRequests[0] ?? wanted[0];
  if (next && !running && python.status === "ready") run(next);
}

export const isBusy = () => running !== null || wanted.length + oneOffRequests.length > 0;
/** @param {{fresh: boolean}} result whether it is worth dimming: a quick answer would only flicker */
export const isLate = ({ fresh }) => !fresh && (python.status !== "ready" || isSlow());
export const isSlow = () => running !== null && performance.now() - running.since >= NOTICEABLE_MS;

/** @param {Query} query */
function isOutdated(query) {
  const successor = wanted.find(({ slot }) => slot === query.slot);
  if (query.done) return false;
  return (
    !sameKey(modelKey(), query.key) ||
    (query.slow && !!successor && !sameKey(successor.key, query.key))
  );
}

/** @param {Query} query */
async function run(query) {
  running = { query, since: performance.now() };
  const timers = [NOTICEABLE_MS, PATIENCE_MS].map((delay) => setTimeout(refresh, delay + 5));
  const reply = await send(query.op, query.args, lesson);
  for (const timer of timers) clearTimeout(timer);
  running = null;
  keep(query, reply);
  // While answers come quickly, fetch all that the page lacks and then draw once.
  const next = wanted[wanted.indexOf(query) + 1];
  const isQuick =
    sameKey(modelKey(), query.key) &&
    performance.now() - drawnAt < QUICK_MS &&
    !reply.failed &&
    !next?.slow;
  if (next && wanted.includes(query) && isQuick) run(next);
  else refresh();
}

/** @param {Query} query @param {Reply} reply */
function keep(query, reply) {
  // A job gets a second try in a new worker. If that dies too, the job itself is the cause.
  const again =
    reply.failed === "died" &&
    !(diedOn && sameKey([diedOn.op, ...diedOn.key], [query.op, ...query.key]));
  diedOn = again ? query : null;
  if (again) notify("worker", { text: () => t("restarted") });
  else if (query.done) oneOffRequests.shift()?.done?.(reply);
  else if (reply.failed !== "superseded" && !isOutdated(query)) {
    const value = "value" in reply ? reply.value : results.get(query.slot)?.value;
    results.set(query.slot, { key: query.key, reply, value });
    for (const [op, listener] of listeners) if (op === query.op && reply.value) listener(value);
  }
}
