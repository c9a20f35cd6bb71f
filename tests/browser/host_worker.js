// Takes the place of web/worker.js in tests that are marked `host_python`. The page is the real
// one, but the test's own Python answers it, which saves starting Pyodide at every reload.

const worker = String(Math.random());

self.onmessage = async ({ data }) => {
  if (data.runtime) return self.postMessage({ ready: true });
  const files = [];
  for (const [field, { name, blob }] of data.files) {
    files.push([field, name, [...new Uint8Array(await blob.arrayBuffer())]]);
  }
  const body = JSON.stringify({ worker, json: data.json, files });
  const response = await fetch("python", { method: "POST", body });
  const text = await response.text();
  if (!response.ok) console.error(text);
  self.postMessage({ id: data.id, reply: response.ok ? text : '{"failed":"internal_error"}' });
};
