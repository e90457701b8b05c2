// A link to pass on, with its copy button and QR code.

import { aboutServer, ask } from "../api/client.js";
import { location, ROOT } from "./address.js";
import { find } from "./dom.js";
import { toast } from "./notices.js";
import { t } from "./texts.js";

const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * @param {HTMLElement} box the markup of the `link_box` macro
 * @param {string} path below the game's address
 */
export async function showLink(box, path) {
  const server = await aboutServer();
  const root = THIS_COMPUTER.test(location.hostname) ? (server.public_url ?? server.lan_url) : null;
  const { href: url, hostname } = new URL(path, root ?? ROOT);
  const unreachable = THIS_COMPUTER.test(hostname);
  /** @type {HTMLInputElement} */
  const field = find("input", box);
  /** @type {HTMLImageElement} */
  const code = find(".qr", box);
  if (field.value === url && box.classList.contains("ready")) return;
  field.value = url;
  field.onfocus = () => field.select();
  for (const button of box.querySelectorAll("button")) button.onclick = () => copy(field);
  box.classList.remove("ready");
  box.classList.toggle("unreachable", unreachable);
  if (!unreachable) {
    const drawing = await ask("POST", "qr", { body: { url } });
    code.src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  }
  box.classList.add("ready");
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export async function copy(field, done = "page.copied", failed = "page.copy_by_hand") {
  let copied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no clipboard object, but the older command still works there.
    field.focus();
    field.select();
    copied = document.execCommand("copy");
  }
  toast(t(copied ? done : failed));
}
