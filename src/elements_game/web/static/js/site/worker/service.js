// The service worker of a site without a server. It keeps one version whole, and serves only that.
// Versions share a cache, in which each file stands under its hash, so an update fetches what is new.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = service.registration.scope;
/** @type {{stamp: string, files: {path: string, integrity: string}[]}} The build fills it in. */
const VERSION = JSON.parse("{}");
const SHELF = `${HOME} files`;
const KEYS = new Map(
  VERSION.files.map(({ path, integrity }) => [HOME + path, `${HOME}${path}?${integrity}`]),
);
// A host may not know these, and a browser insists on them.
/** @type {Record<string, string>} */
const TYPES = { js: "text/javascript", webmanifest: "application/manifest+json" };
const AT_ONCE = 4;

service.addEventListener("install", (event) => {
  const wanted = [...VERSION.files];
  const work = async () => {
    for (let file = wanted.pop(); file; file = wanted.pop()) await keep(file);
  };
  // If a file fails, so does this version. The next try goes on where this one ended.
  event.waitUntil(Promise.all(Array.from({ length: AT_ONCE }, work)));
});

/** @param {{path: string, integrity: string}} file */
async function keep({ path, integrity }) {
  const [shelf, key] = [await caches.open(SHELF), `${KEYS.get(HOME + path)}`];
  if (await shelf.match(key)) return;
  // Some hosts add to every page that they serve, so a page is known by its stamp.
  const page = path.endsWith(".html");
  const answer = await fetch(HOME + path, { cache: "no-cache", integrity: page ? "" : integrity });
  const content = await answer.blob();
  if (!answer.ok || (page && !(await content.text()).includes(VERSION.stamp))) {
    throw new Error(`${path} is not of this version`);
  }
  // A new response has forgotten any redirect, which a page may not come by.
  const type = TYPES[`${path.split(".").pop()}`] ?? content.type;
  await shelf.put(key, new Response(content, { headers: { "Content-Type": type } }));
}

service.addEventListener("message", (event) => event.waitUntil(startIfAlone()));

/** Another tab may be in the middle of a round, and need the old files. */
async function startIfAlone() {
  const windows = await service.clients.matchAll({ includeUncontrolled: true });
  const tabs = windows.filter(({ url }) => [HOME, `${HOME}index.html`].includes(bare(url)));
  if (tabs.length <= 1) await service.skipWaiting();
}

service.addEventListener("activate", (event) => {
  event.waitUntil(dropOldFiles().then(() => service.clients.claim()));
});

async function dropOldFiles() {
  // A still newer version may be filling the cache.
  if (service.registration.installing) return;
  const [shelf, own] = [await caches.open(SHELF), new Set(KEYS.values())];
  for (const { url } of await shelf.keys()) if (!own.has(url)) await shelf.delete(url);
}

service.addEventListener("fetch", (event) => {
  const url = bare(event.request.url);
  const key = KEYS.get(url === HOME ? `${HOME}index.html` : url);
  if (!key) return;
  const kept = caches.match(key, { cacheName: SHELF });
  event.respondWith(kept.then((file) => file ?? fetch(event.request)));
});

/** @param {string} url */
function bare(url) {
  return url.split(/[?#]/)[0];
}
