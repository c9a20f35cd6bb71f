// The service worker: after one visit, the page works with no network.
//
// Every file but the page itself is named by its content, so two releases can never be mixed. The
// page is fetched from the network when there is one, and so a new release shows on the next visit.

// The build puts this release's name, its copy of the page and its files in place of RELEASE.
const release = /** @type {{name: string, page: string, files: string[]}} */ (
  /** @type {any} */ (globalThis).RELEASE
);
const worker = /** @type {any} */ (self);
const PREFIX = `id3py:${worker.registration.scope}`;
const SLOW_NETWORK_MS = 3000;

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(dropOldReleases()),
);
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !path.startsWith(worker.registration.scope)) return;
  const isPage = ["", "index.html"].includes(path.slice(worker.registration.scope.length));
  event.respondWith(isPage ? freshPage(request) : keptFile(request));
});

async function keepRelease() {
  const responses = await Promise.all(release.files.map((file) => keptFile(new Request(file))));
  if (!responses.every((response) => response.ok)) throw new Error("The release is incomplete.");
  const cache = await caches.open(PREFIX + release.name);
  await Promise.all(responses.map((response, at) => cache.put(release.files[at], response)));
  await worker.skipWaiting();
}

/** The release before this one stays, since a tab that is still open may need more of its files. */
async function dropOldReleases() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && name !== PREFIX + release.name,
  );
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
const keptFile = async (request) =>
  (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

/** @param {Request} request */
async function freshPage(request) {
  const signal = AbortSignal.timeout(SLOW_NETWORK_MS);
  const response = await fetch(request.url, { cache: "no-cache", signal }).catch(() => null);
  return response?.ok && !response.redirected ? response : keptFile(new Request(release.page));
}
