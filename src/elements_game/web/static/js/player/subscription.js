// This browser's subscription to turn alerts, and keeping the server up to date with it.

import { ask, Refusal } from "../api/client.js";

/** @import { RouteOf } from "../api/types.js" */

export async function subscription() {
  const worker = await navigator.serviceWorker?.getRegistration();
  return (await worker?.pushManager?.getSubscription()) ?? null;
}

/** Have the browser end its subscription. The server drops it when it next hears that. */
export async function stopAlerts() {
  await (await subscription())?.unsubscribe().catch(() => {});
}

/** @param {string} key the server's */
export async function subscribe(key) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const made = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: key })
    .catch(() => Promise.reject(new Refusal(0, { key: "player.alerts.failed" })));
  await register(made).catch(async (error) => {
    await stopAlerts();
    throw error;
  });
}

/** The server may have dropped the subscription, or have another key, language or private link. */
export async function renewAlerts() {
  const known = await subscription();
  const key = known && (await ask("GET", "me/alerts")).key;
  if (!key) return;
  const signer = String.fromCharCode(...new Uint8Array(known.options.applicationServerKey ?? []));
  if (signer === atob(key.replaceAll("-", "+").replaceAll("_", "/"))) return register(known);
  await stopAlerts();
  await subscribe(key);
}

/** @param {PushSubscription} made */
async function register(made) {
  await ask("PUT", "me/alerts", {
    body: /** @type {RouteOf<"PUT", "me/alerts">["body"]} */ (made.toJSON()),
  });
}
