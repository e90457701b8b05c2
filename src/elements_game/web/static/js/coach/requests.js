// Questions to the coach, who may have to compile first, or be busy with others.

import { ask, Refusal } from "../api/client.js";
import { make } from "../lib/dom.js";
import { compiledShare, preparing } from "../lib/preparing.js";
import { t } from "../lib/texts.js";
import { sleep } from "../table/motion.js";

const PATIENCE_MS = 180_000;
const SLOW_MS = 1000;
const PAUSES_MS = [500, 1000, 2000, 4000, 8000];
// Over a limit, busy, or cut off by a proxy while the coach compiled.
const PASSING = [429, 503, 504];

/**
 * As `ask`, but it waits longer and tries again.
 * @type {typeof ask}
 */
export const askCoach = async (method, path, request) => {
  for (let tries = 0; ; tries++) {
    try {
      return await ask(method, path, { ...request, patience: PATIENCE_MS });
    } catch (error) {
      const passing = error instanceof Refusal && PASSING.includes(error.status);
      if (!passing || tries === PAUSES_MS.length) throw error;
      await sleep(PAUSES_MS[tries]);
    }
  }
};

/** @type {Map<string, unknown>} */
const answers = new Map();

/**
 * As `askCoach`, but what was said once needs no connection the second time.
 * @type {typeof ask}
 */
export const askOnce = async (method, path, request) => {
  const key = JSON.stringify([path, request]);
  if (!answers.has(key)) answers.set(key, await askCoach(method, path, request));
  return /** @type {never} */ (answers.get(key));
};

/** A line to show in an answer's place. If the coach still compiles, it soon says so. */
export function thinking() {
  const line = make("span", { class: "thinking" }, t("study.thinking"));
  setTimeout(async () => {
    if (line.isConnected && (await compiledShare()) < 1) {
      line.replaceChildren(preparing(t("coach.preparing")));
    }
  }, SLOW_MS);
  return line;
}

/**
 * What a failed request has to say to the player.
 * @param {unknown} error
 */
export function excuse(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
