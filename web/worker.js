// Boots Pyodide, unpacks id3py into it, and passes requests to id3py.workbench.

/** @import { Runtime } from "./types" */

const post = (/** @type {object} */ message) => self.postMessage(message);
const realFetch = self.fetch.bind(self);

/** @type {Runtime} */
let runtime;
/** @type {any} */
let pyodide;
/** @type {any} */
let workbench;
let lastReport = 0;

self.onmessage = async ({ data }) => {
  try {
    if (data.runtime) await boot(data.runtime, data.lock);
    else post({ id: data.id, reply: await answer(data) });
  } catch (error) {
    console.error(error);
    // An exception in our Python spoils one reply. Anything else calls for a fresh worker.
    const { type, pyodide_fatal_error: fatal } = Object(error);
    const survivable = workbench && type && type !== "MemoryError" && !fatal;
    post(survivable ? { id: data.id, reply: '{"failed":"internal_error"}' } : { dead: true });
  }
};

/** @type {(given: Runtime, lock: string) => Promise<void>} */
async function boot(given, lock) {
  runtime = given;
  // The lock is let go when this worker ends in any way, which is how the page finds out.
  // A frame that is denied storage is denied locks too, and does without.
  navigator.locks?.request(lock, () => new Promise(() => post({ locked: true }))).catch(() => {});
  const downloaded = downloadAll();
  downloaded.catch(() => post({ dead: true }));
  compileEarly(downloaded);
  const [{ loadPyodide }, core] = await Promise.all([
    import(`${runtime.base}pyodide.mjs`),
    import(`${runtime.base}pyodide.asm.mjs`),
  ]);
  pyodide = await loadPyodide({
    indexURL: runtime.base,
    stdLibURL: runtime.stdlib,
    lockFileContents: runtime.lock,
    packageBaseUrl: runtime.base,
    createPyodideModule: core.default,
  });
  await unpackOurWheel();
  workbench = pyodide.pyimport("id3py.workbench").Workbench(report);
  // Only now, as writing them to disk would slow the start. If it fails, sw.js fetches them itself.
  for (const [url, copy] of await downloaded) leaveForServiceWorker(url, copy).catch(() => {});
  post({ ready: true });
  workbench.warm_up();
}

/**
 * Compiles the WebAssembly while Pyodide's scripts load, and hands it over when they ask for it.
 * @param {Promise<unknown>} downloaded
 */
function compileEarly(downloaded) {
  const compiled = WebAssembly.compileStreaming(
    fetch(`${runtime.base}pyodide.asm.wasm`).then(asWasm),
  );
  compiled.catch(() => {}); // a failure is dealt with below, when Pyodide asks
  WebAssembly.instantiateStreaming = async (_source, imports) => {
    try {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (error) {
      // Pyodide would wait for ever on WebAssembly that does not start.
      await downloaded; // the browser is to blame only if the file arrived whole
      post({ dead: true, tooOld: error instanceof WebAssembly.CompileError });
      throw error;
    }
  };
}

/** Our wheel depends on nothing, so unpacking it is all the installing that it needs. */
async function unpackOurWheel() {
  const wheel = await fetch(runtime.wheels.id3py[0]);
  const [extractDir] = pyodide.pyimport("site").getsitepackages();
  pyodide.unpackArchive(await wheel.arrayBuffer(), "wheel", { extractDir });
}

/**
 * Starts every download at once and watches each. Pyodide would fetch them one after another, report
 * no progress, and wait for ever on one that fails.
 * @returns {Promise<Map<string, Response>>} a copy of each, once all have arrived
 */
async function downloadAll() {
  const total = Object.values(runtime.sizes).reduce((sum, size) => sum + size);
  let received = 0;
  /** @param {number} bytes */
  function add(bytes) {
    received += bytes;
    report(received / total);
  }
  /** @type {Map<string, Promise<Response>>} */
  const started = new Map();
  for (const url of Object.keys(runtime.sizes)) started.set(url, realFetch(url));
  self.fetch = (input, init) => {
    const url = input instanceof Request ? input.url : String(input);
    return started.get(url) ?? realFetch(input, init);
  };
  const copies = new Map();
  const watched = [...started].map(async ([url, arriving]) => {
    const response = await arriving;
    copies.set(url, response.clone());
    await countBytes(response.clone(), runtime.sizes[url], add);
  });
  await Promise.all(watched);
  return copies;
}

/**
 * Saves sw.js from downloading the file again, where the browser's own cache has not kept it.
 * @type {(url: string, response: Response) => Promise<void>}
 */
async function leaveForServiceWorker(url, response) {
  const name = `id3py:${new URL(".", location.href)} downloads`;
  await navigator.locks.request(name, { mode: "shared" }, async () => {
    if (await caches.match(url, { ignoreVary: true })) return;
    const cache = await caches.open(name);
    await cache.put(url, response);
  });
}

/**
 * Browsers compile a download only if it is labelled as WebAssembly, and not every host does that.
 * @param {Response} response
 */
function asWasm(response) {
  const type = "application/wasm";
  if (response.headers.get("Content-Type") === type) return response;
  return new Response(response.body, { headers: { "Content-Type": type } });
}

/** @type {(response: Response, size: number, onBytes: (bytes: number) => void) => Promise<void>} */
async function countBytes(response, size, onBytes) {
  const reader = response.body?.getReader();
  let left = size;
  for (let part = await reader?.read(); response.ok && part?.value; part = await reader?.read()) {
    left -= part.value.length;
    onBytes(part.value.length);
  }
  if (left !== 0) throw new Error(`${response.url} did not arrive whole`);
}

/** @param {number} share */
function report(share) {
  if (share < 1 && performance.now() - lastReport < 80) return;
  lastReport = performance.now();
  post({ progress: share });
}

/**
 * Loads micropip only now, because it is slow to import and most visits open no file.
 * @param {string} name
 */
async function install(name) {
  await pyodide.loadPackage(runtime.wheels.micropip, { messageCallback: () => {} });
  const micropip = pyodide.pyimport("micropip"); // throws if it did not arrive; loadPackage does not
  for (const url of runtime.wheels[name]) await micropip.install.callKwargs(url, { deps: false });
}

/** @type {(request: {json: string, files: [string, {name: string, blob: Blob}][]}) => Promise<string>} */
async function answer({ json, files }) {
  for (const [field, { name, blob }] of files) {
    workbench.open_file(field, name, new Uint8Array(await blob.arrayBuffer()));
  }
  const reply = workbench.handle(json);
  if (!reply.startsWith('{"install"')) return reply;
  try {
    await install(JSON.parse(reply).install);
  } catch {
    return '{"failed":"reader_failed"}';
  }
  return answer({ json, files: [] });
}
