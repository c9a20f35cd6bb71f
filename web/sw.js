// The service worker: after one visit, the page works with no network.
//
// Every file but the page itself is named by its content, so two releases can never be mixed. The
// page is fetched from the network when there is one, and so a new release shows on the next visit.

// The build puts this release's name, its copy of the page and its files in place of RELEASE.
const release = /** @type {{name: string, page: string, files: string[], whenUsed: string[]}} */ (
  /** @type {any} */ (globalThis).RELEASE
);
const worker = /** @type {any} */ (self);
/** @type {string} the address of the folder that holds this copy of the site */
const FOLDER = worker.registration.scope;
const PREFIX = `id3py:${FOLDER}`;
const CACHE = PREFIX + release.name;
const DOWNLOADS = `${PREFIX} downloads`; // where worker.js leaves the big files that it has fetched
const SLOW_NETWORK_MS = 2000;

// The paths of our page, and of any release's files. Other folders may hold other sites.
const PAGE = /^(index(\.html)?)?$/;
const FILE = /^(python\/[0-9a-f]{12}\/)?[^/]+\.\w+$/;

worker.addEventListener("install", (/** @type {any} */ event) =>
  event.waitUntil(keepRelease().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim()),
);
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(FOLDER)) return;
  const path = request.url.slice(FOLDER.length).split(/[?#]/)[0];
  if (PAGE.test(path)) {
    event.respondWith(page(request));
    event.waitUntil(keepRelease()); // again, since any site on this host can delete our cache
    event.waitUntil(dropOldReleases(event.resultingClientId));
  } else if (release.whenUsed.includes(path)) event.respondWith(fileToKeep(request));
  else if (FILE.test(path)) event.respondWith(file(request));
});

/**
 * Takes each missing file in turn, which leaves a slow line free for the page. An attempt that is cut short
 * keeps what it has, and the next visit carries on from there.
 */
async function keepRelease() {
  const cache = await caches.open(CACHE);
  await navigator.locks.request(DOWNLOADS, () => {}); // until worker.js has finished writing
  for (const path of release.files) {
    if (await cache.match(path, { ignoreVary: true })) continue;
    if (release.whenUsed.includes(path) && !(await kept(path))) continue;
    const response = await file(new Request(path, { priority: "low" }));
    // Some hosts answer for a missing file with a web page, and call that a success.
    const isStandIn = !path.endsWith(".html") && isHtml(response);
    if (!response.ok || isStandIn) throw new Error(`The host does not have ${path}.`);
    await cache.put(path, response);
  }
  await caches.delete(DOWNLOADS);
}

/** @param {Response} response */
const isHtml = (response) => response.headers.get("Content-Type")?.startsWith("text/html");

/**
 * Deletes earlier releases, once the tab that is opening is the only one: another might need them.
 * @param {string} tab
 */
async function dropOldReleases(tab) {
  await worker.clients.get(tab); // by now, a page that it replaces has gone
  const tabs = /** @type {{id: string}[]} */ (await worker.clients.matchAll());
  if (tabs.some(({ id }) => id !== tab)) return;
  // The oldest come first. One that comes after ours is a newer release on its way in.
  for (const name of await caches.keys()) {
    if (name === CACHE) break;
    // A copy of the site in a folder below ours has names that start alike, but are longer.
    if (name.slice(0, -release.name.length) === PREFIX) await caches.delete(name);
  }
}

/**
 * The host's page if all of it comes soon, and otherwise ours. If we have none, the host's it is.
 * @param {Request} request
 */
async function page(request) {
  const fromHost = wholeResponse(new Request(request, { cache: "no-cache" }));
  /** @type {Promise<undefined>} */
  const tooSlow = new Promise((resolve) => setTimeout(resolve, SLOW_NETWORK_MS));
  const soon = await Promise.race([fromHost, tooSlow]).catch(() => undefined);
  if (soon?.ok || soon?.type === "opaqueredirect") return soon;
  return (await kept(release.page)) ?? fromHost;
}

/**
 * `fetch` is done once the headers are in. This waits for the body too.
 * @param {Request} request
 */
async function wholeResponse(request) {
  const response = await fetch(request);
  await response.clone().arrayBuffer();
  return response;
}

/** @param {Request} request */
const file = async (request) => (await kept(request.url)) ?? fetch(request);

/** @param {Request} request for a big file that few need, which is kept from its first use */
async function fileToKeep(request) {
  const response = await file(request);
  const cache = await caches.open(CACHE);
  if (response.ok && !isHtml(response)) cache.put(request, response.clone()).catch(() => {});
  return response;
}

/** @param {string} address */
async function kept(address) {
  const response = await caches.match(address, { ignoreVary: true });
  // A browser refuses to open a page that came by a redirect, as x.html does on some hosts.
  return response?.redirected ? new Response(response.body, response) : response;
}
