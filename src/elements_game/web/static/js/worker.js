// The service worker: it says when the site cannot be reached, and shows turn alerts.
// It keeps nothing but that notice, so it can never serve an old page or an old script of one.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
/** @type {{stamp: string, notice: string, files: string[], icon: string}} The server fills it in. */
const SITE = JSON.parse("{}");
const CACHE = `${ROOT} ${SITE.stamp}`;
const FILES = SITE.files.map((path) => new URL(path, ROOT).href);

worker.addEventListener("install", (event) => {
  const kept = caches.open(CACHE).then((cache) => cache.addAll(FILES));
  event.waitUntil(kept.then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(dropOldCaches().then(() => worker.clients.claim()));
});

async function dropOldCaches() {
  // Another site may live under another sub-path.
  const old = (await caches.keys()).filter((name) => name.startsWith(`${ROOT} `) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" && !request.url.startsWith(`${ROOT}api/`)) {
    event.respondWith(fetch(request).then((page) => (isDown(page) ? notice() : page), notice));
  } else if (FILES.includes(request.url)) {
    // Their addresses hold the stamp, so a kept one is never out of date.
    event.respondWith(caches.match(request.url).then((kept) => kept ?? fetch(request)));
  }
});

/**
 * A proxy answers 502, 503 or 504 for a server that is down. The server's own errors have a stamp.
 * @param {Response} page
 */
function isDown({ status, headers }) {
  return status >= 502 && !headers.has("Elements-Stamp");
}

/** It stands in for a page at any depth, so its addresses start from the root. */
function notice() {
  const page = SITE.notice.replaceAll('="./', `="${ROOT}`);
  return new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

worker.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(show(event.data.json()));
});

/** @param {{title: string, body: string, link: string}} message */
async function show({ title, body, link }) {
  const url = new URL(link, ROOT).href;
  const looking = (await windowAt(url))?.focused ?? false;
  const icon = new URL(SITE.icon, ROOT).href;
  const options = { body, icon, tag: url, renotify: !looking, silent: looking };
  // Safari does not replace one by its tag.
  await closeAll(url);
  // Browsers end a subscription whose messages show nothing, so even a needless one is shown.
  await worker.registration.showNotification(title, options);
  if (looking) await closeAll(url);
}

/** @param {string} tag */
async function closeAll(tag) {
  for (const shown of await worker.registration.getNotifications({ tag })) shown.close();
}

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

async function subscribeAgain() {
  const address = `${ROOT}api/me/alerts`;
  const headers = { "Elements-Page": "1", "Content-Type": "application/json" };
  const { key } = await (await fetch(address, { headers })).json();
  if (!key) return;
  const { pushManager } = worker.registration;
  const made =
    (await pushManager.getSubscription()) ??
    (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  await fetch(address, { method: "PUT", headers, body: JSON.stringify(made) });
}

worker.addEventListener("notificationclick", (event) => {
  const url = event.notification.tag;
  event.notification.close();
  event.waitUntil(windowAt(url).then((open) => open?.focus() ?? worker.clients.openWindow(url)));
});

/** @param {string} url */
async function windowAt(url) {
  const windows = await worker.clients.matchAll({ type: "window" });
  return windows.find((each) => each.url.split("#")[0] === url);
}
