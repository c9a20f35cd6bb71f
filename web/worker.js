// Boots Pyodide, installs id3py with micropip, and passes requests to id3py.workbench.

/** @import { Runtime } from "./types" */

const post = (/** @type {object} */ message) => self.postMessage(message);
const realFetch = self.fetch.bind(self);

/** @type {Runtime} */
let runtime;
/** @type {any} */
let micropip;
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
  navigator.locks?.request(lock, () => new Promise(() => post({ locked: true })));
  downloadAll();
  const [{ loadPyodide }, core] = await Promise.all([
    import(`${runtime.base}pyodide.mjs`),
    import(`${runtime.base}pyodide.asm.mjs`),
  ]);
  const pyodide = await loadPyodide({
    indexURL: runtime.base,
    stdLibURL: runtime.stdlib,
    lockFileContents: runtime.lock,
    packageBaseUrl: runtime.base,
    createPyodideModule: core.default,
  });
  await pyodide.loadPackage(runtime.wheels.micropip, { messageCallback: () => {} });
  micropip = pyodide.pyimport("micropip");
  await install("id3py");
  workbench = pyodide.pyimport("id3py.workbench").Workbench(report);
  post({ ready: true });
  workbench.warm_up();
}

/**
 * Starts every download at once and watches each. Pyodide would fetch them one after another, report
 * no progress, and wait for ever on one that fails.
 */
function downloadAll() {
  const total = Object.values(runtime.sizes).reduce((sum, size) => sum + size);
  let received = 0;
  /** @param {number} bytes */
  function add(bytes) {
    received += bytes;
    report(received / total);
  }
  /** @type {Map<string, Promise<Response>>} */
  const started = new Map();
  for (const [url, size] of Object.entries(runtime.sizes)) {
    const response = realFetch(url);
    started.set(url, response);
    response.then((it) => countBytes(it.clone(), size, add)).catch(() => post({ dead: true }));
  }
  self.fetch = (input, init) => {
    const url = input instanceof Request ? input.url : String(input);
    const response = started.get(url) ?? realFetch(input, init);
    started.delete(url);
    return response;
  };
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

/** @param {string} name */
async function install(name) {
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
