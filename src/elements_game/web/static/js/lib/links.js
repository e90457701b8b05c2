// A link to pass on, with its copy button and QR code.

import { aboutServer, ask } from "../api/client.js";
import { location, ROOT } from "./address.js";
import { find } from "./dom.js";
import { toast } from "./notices.js";
import { t } from "./texts.js";

const onLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

/**
 * @param {HTMLElement} box the markup of the `link_box` macro
 * @param {string} path below the game's address
 */
export async function showLink(box, path) {
  const server = await aboutServer();
  const root = onLoopback ? (server.public_url ?? server.lan_url ?? ROOT) : ROOT;
  const url = new URL(path, root).href;
  /** @type {HTMLInputElement} */
  const field = find("input", box);
  /** @type {HTMLImageElement} */
  const code = find(".qr", box);
  if (field.value === url && !code.hidden) return;
  field.value = url;
  field.onfocus = () => field.select();
  find("button", box).onclick = () => copy(field);
  find(".loopback", box).hidden = !(onLoopback && server.loopback_only);
  code.hidden = true;
  code.src = `data:image/svg+xml,${encodeURIComponent(await ask("POST", "qr", { body: { url } }))}`;
  code.hidden = false;
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no clipboard object, but the older command still works there.
    field.focus();
    field.select();
    copied = document.execCommand("copy");
  }
  toast(t(copied ? "page.copied" : "page.copy_by_hand"));
}
