// The static site's service worker, which keeps one whole version for use with no network.
// cmd/site puts the constant `site` in front of this text, so a new version is a new worker.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other copies of the site may share the origin, and so its caches. */
const prefix = `clausal ${scope} `;
const cacheName = prefix + site.version;
const index = `${scope}index.html`;
/** How long, in milliseconds, a poor network may keep the page from showing. */
const patience = 2000;

async function keepAll() {
  const page = await fetch(index, { cache: "no-cache" });
  const text = await page.text();
  if (!text.includes(site.version)) throw new Error("the web space holds parts of two versions");
  const cache = await caches.open(cacheName);
  await cache.addAll(site.files.filter((file) => scope + file !== index));
  await cache.put(index, new Response(text, { headers: { "Content-Type": "text/html" } }));
  await worker.skipWaiting();
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  await worker.clients.claim();
}

/** The page names its version, so it comes from the network if it can. @param {Request} request */
async function latestPage(request) {
  const kept = await caches.match(index, { cacheName });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const sound = fresh.then((response) => (response.status < 400 ? response : kept)).catch(() => kept);
  return Promise.race([sound, new Promise((resolve) => setTimeout(resolve, patience, kept))]);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (address === scope || address === index) event.respondWith(latestPage(request));
  else if (address.startsWith(scope + site.version)) event.respondWith(caches.match(address, { cacheName }).then((kept) => kept ?? fetch(request)));
});
