// The switch for turn alerts in this browser, where the host offers them.

import { ask, Refusal } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";

/** @import { RouteOf } from "../../api/types.js" */

/** @type {HTMLInputElement} */
const toggle = find("#alerts input");

async function subscription() {
  const worker = await navigator.serviceWorker?.getRegistration();
  return (await worker?.pushManager?.getSubscription()) ?? null;
}

export async function offerAlerts() {
  const { key } = await ask("GET", "me/alerts");
  if (!key) return;
  toggle.onchange = async () => {
    toggle.disabled = true;
    await attempt(() => (toggle.checked ? startAlerts(key) : switchOff())).finally(draw);
    toggle.focus();
  };
  // The server may have dropped it, or know it in another language or under an old private link.
  const known = await subscription();
  if (known) await attempt(() => register(known));
  await draw();
  find("#alerts").hidden = false;
}

/** Have the browser end its subscription. The server drops it when it next hears that. */
export async function stopAlerts() {
  await (await subscription())?.unsubscribe().catch(() => {});
}

async function switchOff() {
  const endpoint = (await subscription())?.endpoint;
  await stopAlerts();
  if (endpoint) await ask("DELETE", "me/alerts", { body: { endpoint } });
}

/** @param {string} key */
async function startAlerts(key) {
  if ((await Notification.requestPermission()) !== "granted") return;
  const { pushManager } = await navigator.serviceWorker.ready;
  const made = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: key })
    .catch(() => Promise.reject(new Refusal(0, { key: "player.alerts.failed" })));
  await register(made).catch(async (error) => {
    await stopAlerts();
    throw error;
  });
}

/** @param {PushSubscription} made */
function register(made) {
  return ask("PUT", "me/alerts", {
    body: /** @type {RouteOf<"PUT", "me/alerts">["body"]} */ (made.toJSON()),
  });
}

function hindrance() {
  if (!isSecureContext) return "insecure";
  if (!(window.PushManager && window.Notification)) return "unsupported";
  return Notification.permission === "denied" ? "denied" : null;
}

async function draw() {
  const why = hindrance();
  toggle.checked = !why && Boolean(await subscription());
  toggle.disabled = Boolean(why);
  find("#alerts small").textContent = t(`player.alerts.${why ?? "about"}`);
}
