// The server compiles its search on first use. This shows how far it has come.

import { ask } from "../api/client.js";
import { make } from "./dom.js";
import { LANGUAGE } from "./texts.js";

const PAUSE_MS = 1000;

/**
 * The sentence and a percentage, which is kept up to date for as long as it is on the page.
 * @param {string} sentence
 */
export function preparing(sentence) {
  const share = make("span", { "aria-hidden": "true" });
  const percent = new Intl.NumberFormat(LANGUAGE, { style: "percent" });
  const update = async () => {
    if (!share.isConnected) return;
    const { compiled } = await ask("GET", "engine").catch(() => ({ compiled: 1 }));
    share.textContent = compiled < 1 ? ` ${percent.format(compiled)}` : "";
    if (compiled < 1) setTimeout(update, PAUSE_MS);
  };
  setTimeout(update, PAUSE_MS);
  return make("span", {}, sentence, share);
}
