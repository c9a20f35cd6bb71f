// Bundles the page into the folder given as the argument. Prints, as JSON, each entry's files and the
// folders of the npm packages that went in.

import { relative } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2];
const { metafile } = await build({
  entryPoints: ["main.js", "worker.js", "styles.css", "styles/code.css", "icon.svg"],
  entryNames: "[name]-[hash]",
  loader: { ".svg": "copy" },
  target: ["chrome112", "firefox114", "safari16.4"],
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  outdir,
});

/** @type {Record<string, string[]>} each entry's own file, and then those that it needs at once */
const entries = {};
for (const [path, { entryPoint, inputs, imports }] of Object.entries(metafile.outputs)) {
  const needed = imports
    .filter(({ kind }) => kind === "import-statement")
    .map((imported) => imported.path);
  entries[entryPoint ?? Object.keys(inputs)[0]] = [path, ...needed].map((file) =>
    relative(outdir, file),
  );
}
const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const folders = Object.keys(metafile.inputs).map((path) => path.match(PACKAGE_FOLDER)?.[0]);
const packages = [...new Set(folders.filter(Boolean))].sort();
console.log(JSON.stringify({ entries, packages }));
