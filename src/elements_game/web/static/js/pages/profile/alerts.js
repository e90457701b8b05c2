// The switch for turn alerts in this browser, where the host offers them.

import { ask } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { renewAlerts, stopAlerts, subscribe, subscription } from "../../player/subscription.js";

/** @type {HTMLInputElement} */
const toggle = find("#alerts input");

export async function offerAlerts() {
  const { key } = await ask("GET", "me/alerts");
  if (!key) return;
  toggle.onchange = async () => {
    toggle.disabled = true;
    await attempt(() => (toggle.checked ? startAlerts(key) : switchOff())).finally(draw);
    toggle.focus();
  };
  await attempt(renewAlerts);
  await draw();
  find("#alerts").hidden = false;
}

async function switchOff() {
  const endpoint = (await subscription())?.endpoint;
  await stopAlerts();
  if (endpoint) await ask("DELETE", "me/alerts", { body: { endpoint } });
}

/** @param {string} key */
async function startAlerts(key) {
  if ((await Notification.requestPermission()) === "granted") await subscribe(key);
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
