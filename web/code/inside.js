// The worker in the sandbox, where a student's program runs. It can fetch nothing, so the page
// hands it the bytes of Pyodide and of the wheels.

/** @typedef {Record<string, ArrayBuffer>} Files by name */

const NOWHERE = "https://sandbox.invalid/";

/** @type {any} */
let pyodide;
/** @type {any} */
let session;

self.onmessage = ({ ports: [port] }) => {
  port.onmessage = async ({ data }) => {
    try {
      port.postMessage({ value: await obey(data) });
    } catch {
      port.postMessage({ failed: true });
    }
  };
};

/** @param {{order: string, files: Files, lock: object, request: string}} message */
function obey({ order, files, lock, request }) {
  if (order === "boot") return boot(files, lock);
  if (order === "install") return install(files);
  return order === "needs" ? session.needs_numpy(request) : session.answer(request);
}

/** @type {(files: Files, lock: object) => Promise<void>} */
async function boot(files, lock) {
  const realFetch = self.fetch;
  self.fetch = async (address) =>
    new Response(files[String(address).slice(NOWHERE.length)], {
      headers: { "Content-Type": "application/wasm" },
    });
  // sandbox.js puts the imports of these two in front of this script.
  const { loadPyodide, createPyodideModule } = /** @type {any} */ (globalThis);
  pyodide = await loadPyodide({
    indexURL: NOWHERE,
    packageBaseUrl: NOWHERE,
    lockFileContents: lock,
    createPyodideModule,
    env: { PYTHONHASHSEED: "0" }, // sets then keep the order that they have on the command line
  });
  self.fetch = realFetch;
  unpack(files, "id3py");
  session = pyodide.pyimport("id3py.code.session");
}

/** @param {Files} files micropip's wheel, and NumPy's */
async function install(files) {
  unpack(files, "micropip");
  const wheel = wheelOf(files, "numpy");
  pyodide.FS.writeFile(`/tmp/${wheel}`, new Uint8Array(files[wheel]));
  await pyodide.pyimport("micropip").install.callKwargs(`emfs:/tmp/${wheel}`, { deps: false });
  pyodide.pyimport("numpy");
}

/** @type {(files: Files, name: string) => string} */
const wheelOf = (files, name) => Object.keys(files).filter((file) => file.startsWith(name))[0];

/** @type {(files: Files, name: string) => void} */
function unpack(files, name) {
  const [extractDir] = pyodide.pyimport("site").getsitepackages();
  pyodide.unpackArchive(files[wheelOf(files, name)], "wheel", { extractDir });
}
