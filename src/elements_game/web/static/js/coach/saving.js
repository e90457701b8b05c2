import { make } from "../lib/dom.js";

// The browser has long taken the file by then.
const KEPT_MS = 60_000;

/**
 * Hand a record to the browser as a download.
 * @param {string} text
 */
export function saveRecord(text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  const day = new Date().toLocaleDateString("sv");
  make("a", { href, download: `elements-${day}.txt` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
