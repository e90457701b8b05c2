import { ROOT } from "../lib/dom.js";
import { saveMatch } from "../lib/storage.js";
import { hasText, t } from "../lib/texts.js";

/** @import { ServerFacts, Why } from "./types.js" */

const PATIENCE_MS = 15_000;

/** A request that failed. Its message is for the player; status 0 means that nothing answered. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Partial<Why>} reason
   */
  constructor(status, { key = "", params } = {}) {
    super(hasText(key) ? t(key, params) : t(status ? "page.failed" : "page.unreachable"));
    this.status = status;
    this.key = key;
  }
}

/**
 * @param {string | undefined} token
 * @returns {Record<string, string>}
 */
export function credentials(token) {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

/**
 * Ask the server. Gives JSON as a value and anything else as text, or throws a Refusal.
 * @param {string} method
 * @param {string} path below api/
 * @param {{token?: string, body?: unknown, patience?: number}} request a Blob is sent as it is
 * @returns {Promise<any>}
 */
export async function ask(method, path, { token, body, patience = PATIENCE_MS } = {}) {
  const json = Boolean(body) && !(body instanceof Blob);
  let answer;
  let content;
  try {
    answer = await fetch(new URL(`api/${path}`, ROOT), {
      method,
      headers: { ...credentials(token), ...(json ? { "Content-Type": "application/json" } : {}) },
      body: json ? JSON.stringify(body) : body instanceof Blob ? body : null,
      signal: AbortSignal.timeout(patience),
    });
    const text = await answer.text();
    content =
      text && answer.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  } catch {
    throw new Refusal(0);
  }
  if (!answer.ok) throw new Refusal(answer.status, { key: content?.key, params: content?.params });
  return content;
}

/** @type {ServerFacts | undefined} */
let server;

/** @returns {Promise<ServerFacts>} */
export async function aboutServer() {
  server ??= /** @type {ServerFacts} */ (await ask("GET", "server"));
  return server;
}

/**
 * @param {string} id
 * @param {string | URL} root
 */
export function matchUrl(id, root = ROOT) {
  return new URL(`m/${id}`, root).href;
}

/** @param {string[]} tokens */
export function seatFragment(tokens) {
  return `#seat=${tokens.join(",")}`;
}

/**
 * Go to a match. Where the browser stores nothing, the address carries the seat.
 * @param {string} id
 * @param {string[]} tokens
 */
export function enterMatch(id, tokens) {
  const saved = saveMatch(id, { tokens });
  location.assign(matchUrl(id) + (saved ? "" : seatFragment(tokens)));
}
