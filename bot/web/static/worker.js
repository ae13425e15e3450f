/** The service worker, which keeps one release of the page for when there is no connection. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const release = new URL(location.href).searchParams.get("release");
const PREFIX = `freecell-table ${scope} `;
const CACHE = PREFIX + release;
const PATIENCE_MS = 3000;

async function storeRelease() {
  const files = await (await fetch(`static/${release}/files.json`)).json();
  await (await caches.open(CACHE)).addAll(files);
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The server's page comes first, so that a new release is seen at once. @param {Request} request */
async function openPage(request) {
  const stored = await caches.match(`static/${release}/index.html`);
  if (!stored) return fetch(request);
  const overdue = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetch(scope).catch(() => null), overdue]);
  return fresh?.ok ? fresh : stored;
}

worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.mode === "navigate" && origin + pathname === scope) {
    event.respondWith(openPage(request));
  } else if (request.url.startsWith(`${scope}static/`)) {
    event.respondWith(caches.match(request).then((stored) => stored ?? fetch(request)));
  }
});
