// Runs compile.py inside Pyodide, whose Python is the one that has to read the bytecode.
// Arguments: source archive, compiled archive, and so on in pairs.

import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { loadPyodide } from "pyodide";

// Tracebacks keep their line numbers but lose their columns, which saves a tenth of the download.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
const paths = process.argv.slice(2);
for (let at = 0; at < paths.length; at += 2) {
  pyodide.FS.writeFile("source.zip", readFileSync(paths[at]));
  pyodide.globals.get("compile_archive")("source.zip", "compiled.zip", basename(paths[at]));
  writeFileSync(paths[at + 1], pyodide.FS.readFile("compiled.zip"));
}
