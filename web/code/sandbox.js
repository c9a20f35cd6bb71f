// Runs a student's program apart from the page: in a worker, in a frame that has no origin and no
// network. Removing the frame ends it. What comes back is only ever read as data.

import { toBase64 } from "../link.js";
import { start } from "../start.js";
import { refresh } from "../state.js";

/** @typedef {{frame: string, inside: string, seconds: number}} Setup */
/** @typedef {"starting" | "installing" | "running"} Stage */

const LOADING_SECONDS = 120;

/** Why there is no answer. Its message is "failed", "stopped", "too_slow" or "died". */
export class SandboxError extends Error {}

class Sandbox {
  frame = document.createElement("iframe");
  channel = new MessageChannel();
  hasNumpy = false;
  /** @type {(reason: string) => void} fails whatever is being waited for */
  giveUp = () => {};

  /** @param {Setup} setup */
  async boot(setup) {
    const { base, stdlib, wheels, lock } = start.runtime;
    const scripts = [setup.inside, `${base}pyodide.mjs`, `${base}pyodide.asm.mjs`];
    const archives = [`${base}pyodide.asm.wasm`, stdlib, ...wheels.id3py];
    const files = await this.fetchAll([...scripts, ...archives]);
    // A sandboxed frame with an address of its own would bypass the offline copy.
    this.frame.sandbox.add("allow-scripts");
    Object.assign(this.frame, { hidden: true, srcdoc: setup.frame });
    const loaded = new Promise((done) => this.frame.addEventListener("load", done));
    document.body.append(this.frame);
    await this.waitFor(loaded, LOADING_SECONDS, "failed");
    const alarm = new MessageChannel();
    alarm.port1.onmessage = () => this.giveUp("died");
    const script = await workerScript(files[setup.inside], files);
    this.frame.contentWindow?.postMessage(script, "*", [this.channel.port2, alarm.port2]);
    await this.ask({ order: "boot", files, lock }, LOADING_SECONDS, "failed", "failed");
  }

  async installNumpy() {
    const { micropip, numpy } = start.runtime.wheels;
    const files = await this.fetchAll([...micropip, ...numpy]);
    await this.ask({ order: "install", files }, LOADING_SECONDS, "failed", "failed");
    this.hasNumpy = true;
  }

  /** @type {(paths: string[]) => Promise<Record<string, ArrayBuffer>>} */
  async fetchAll(paths) {
    const arriving = paths.map(async (path) => {
      const response = await fetch(path);
      if (!response.ok) throw new SandboxError("failed");
      return [path.split("/").at(-1), await response.arrayBuffer()];
    });
    return Object.fromEntries(await this.waitFor(Promise.all(arriving), LOADING_SECONDS, "failed"));
  }

  /** @type {(message: object, seconds: number, ifLate?: string, ifFailed?: string) => Promise<unknown>} */
  async ask(message, seconds, ifLate = "too_slow", ifFailed = "died") {
    const answered = new Promise((done) => {
      this.channel.port1.onmessage = ({ data }) => done(data);
    });
    this.channel.port1.postMessage(message);
    const reply = await this.waitFor(answered, seconds, ifLate);
    if (!reply || reply.failed) throw new SandboxError(ifFailed);
    return reply.value;
  }

  /** @type {(promise: Promise<any>, seconds: number, ifLate: string) => Promise<any>} */
  waitFor(promise, seconds, ifLate) {
    return new Promise((resolve, reject) => {
      this.giveUp = (reason) => reject(new SandboxError(reason));
      const timer = setTimeout(() => reject(new SandboxError(ifLate)), seconds * 1000);
      promise.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }
}

/**
 * The worker's own script, with Pyodide's two modules as `data:` imports in front of it.
 * WebKit refuses a `blob:` import in a worker without an origin. A static import counts as part of
 * the worker, so the page's policy does not have to allow `data:` scripts.
 * @type {(inside: ArrayBuffer, files: Record<string, ArrayBuffer>) => Promise<string>}
 */
async function workerScript(inside, files) {
  /** @param {string} name */
  const address = async (name) =>
    `data:text/javascript;base64,${await toBase64(new Blob([files[name]]))}`;
  return `
    import * as pyodideLoader from "${await address("pyodide.mjs")}";
    import * as pyodideCore from "${await address("pyodide.asm.mjs")}";
    globalThis.loadPyodide = pyodideLoader.loadPyodide;
    globalThis.createPyodideModule = pyodideCore.default;
    ${new TextDecoder().decode(inside)}`;
}

/** @type {Sandbox | null} kept from one check to the next, as it takes a second to start */
let current = null;
/** @type {Stage | null} */
export let stage = null;

export const stop = () => current?.giveUp("stopped");

/** Ends the sandbox, with whatever a program has left behind in it. */
export function close() {
  current?.frame.remove();
  current = null;
}

/** @type {(setup: Setup, wishes: object) => Promise<string>} the answer of id3py/code/session.py */
export async function examine(setup, wishes) {
  const request = JSON.stringify(wishes);
  const isNew = !current;
  current ??= new Sandbox();
  const sandbox = current;
  try {
    if (isNew) await during("starting", sandbox.boot(setup));
    const needs = await during("running", sandbox.ask({ order: "needs", request }, setup.seconds));
    if (needs && !sandbox.hasNumpy) await during("installing", sandbox.installNumpy());
    return String(
      await during("running", sandbox.ask({ order: "answer", request }, setup.seconds)),
    );
  } catch (error) {
    close();
    throw error instanceof SandboxError ? error : new SandboxError("failed");
  } finally {
    stage = null;
  }
}

/** @type {<Result>(next: Stage, work: Result) => Result} */
function during(next, work) {
  stage = next;
  refresh();
  return work;
}
