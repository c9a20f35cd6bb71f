// Grows one table with id3py in Pyodide and with npm's decision-tree, in the same worker.

import DecisionTree from "decision-tree";

const booting = import(new URL("pyodide.mjs", location.href).href).then((it) => it.loadPyodide());

self.onmessage = async ({ data: { wheel, names, rows } }) => {
  const pyodide = await booting;
  await pyodide.loadPackage(new URL(wheel, location.href).href);
  const id3py = pyodide.pyimport("id3py");
  // Each side starts from rows of strings in its own language, made before the clock starts.
  const [ourRows, ourNames] = [rows, names].map((it) =>
    pyodide.pyimport("json").loads(JSON.stringify(it)),
  );
  const objects = rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
  const sides = [
    () => {
      const table = id3py.make_table(ourRows, ourNames, -1);
      return [table, id3py.fit(table)];
    },
    () => {
      new DecisionTree(names.at(-1), names.slice(0, -1)).train(objects);
      return [];
    },
  ];
  const best = [Infinity, Infinity];
  const end = performance.now() + 3000;
  for (let turn = 0; turn < 3 || (turn < 25 && performance.now() < end); turn++) {
    for (const [side, grow] of sides.entries()) {
      const start = performance.now();
      const held = grow();
      best[side] = Math.min(best[side], performance.now() - start);
      for (const proxy of held) proxy.destroy();
    }
  }
  self.postMessage(best);
};
