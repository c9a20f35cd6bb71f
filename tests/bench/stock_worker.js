// Start-up as Pyodide's own documentation has it: stock runtime, micropip, and our plain wheel.

import { loadPyodide } from "./pyodide.mjs";

const [micropipWheel, ourWheel] = new URL(location.href).searchParams.getAll("wheel");
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL(micropipWheel, location.href).href);
const micropip = pyodide.pyimport("micropip");
await micropip.install.callKwargs(new URL(ourWheel, location.href).href, { deps: false });
pyodide.pyimport("id3py.workbench");
self.postMessage("ready");
