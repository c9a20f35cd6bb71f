// The whole script of the sandboxed frame. The worker that it starts inherits the frame's lack of
// an origin, and its policy of no network. From then on the page talks to the worker alone.

addEventListener(
  "message",
  ({ data, ports }) => {
    const script = `data:text/javascript,${encodeURIComponent(data)}`;
    const worker = new Worker(script, { type: "module" });
    worker.onerror = () => ports[1].postMessage("failed");
    worker.postMessage(null, [ports[0]]);
  },
  { once: true },
);
