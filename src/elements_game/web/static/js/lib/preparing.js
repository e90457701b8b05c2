// The server compiles its search on first use. This shows how far it has come.

import { ask } from "../api/client.js";
import { make } from "./dom.js";
import { LANGUAGE } from "./texts.js";

const PAUSE_MS = 1000;

/** How much of the search is compiled, from 0 to 1. Without an answer, all of it. */
export async function compiledShare() {
  const { compiled } = await ask("GET", "engine").catch(() => ({ compiled: 1 }));
  return compiled;
}

/**
 * The sentence and a percentage, which is kept up to date for as long as it is on the page.
 * @param {string} sentence
 */
export function preparing(sentence) {
  const share = make("span", { "aria-hidden": "true" });
  const percent = new Intl.NumberFormat(LANGUAGE, { style: "percent" });
  const update = async () => {
    if (!share.isConnected) return;
    const compiled = await compiledShare();
    share.textContent = compiled < 1 ? ` ${percent.format(compiled)}` : "";
    if (compiled < 1) setTimeout(update, PAUSE_MS);
  };
  setTimeout(update);
  return make("span", {}, sentence, share);
}
