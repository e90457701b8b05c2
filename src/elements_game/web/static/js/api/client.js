import { go, HAS_SERVER, pageUrl, ROOT } from "../lib/address.js";
import { make } from "../lib/dom.js";
import { forgetMatch, keepSeat } from "../lib/storage.js";
import { hasText, t } from "../lib/texts.js";
import { fetchLocally } from "./local.js";
import { noticeUpgrade } from "./upgrade.js";

/** @import { Known, Method, RouteOf, ServerFacts, Why } from "./types.js" */

const PATIENCE_MS = 15_000;
/** The server's `Date` header comes in whole seconds, and may be one behind. */
export const CLOCK_BLUR_SECONDS = 2;

let serverAhead = 0;

/** The server's time in seconds since 1970, whatever this device's clock says. */
export function serverTime() {
  return Date.now() / 1000 + serverAhead;
}

/** @param {Response} answer */
function setClock(answer) {
  const off = Date.parse(answer.headers.get("date") ?? "") / 1000 + 1 - serverTime();
  if (Math.abs(off) > CLOCK_BLUR_SECONDS) serverAhead += off;
}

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
    /** Whether the same request may succeed later. */
    this.passes = [0, 408, 429].includes(status) || status >= 500;
  }
}

/** These stand in for the tokens of seats that only the player's cookie holds. */
export const PLAYERS_SEATS = ["@0", "@1"];

/**
 * @typedef {object} Caller Without a token, the cookie's player asks.
 * @property {string} [token]
 * @property {boolean} [withoutPlayer] whether the cookie is not to count
 */

/**
 * @param {Caller} caller
 * @returns {Record<string, string>}
 */
export function credentials({ token, withoutPlayer }) {
  const page = { "Elements-Page": withoutPlayer ? "without-player" : "1" };
  if (!token) return page;
  const seat = PLAYERS_SEATS.indexOf(token);
  if (seat >= 0) return { ...page, "Elements-Seat": `${seat}` };
  return { ...page, Authorization: `Bearer ${token}` };
}

/**
 * Whether these are tokens that can be saved and passed on.
 * @param {string[]} tokens
 */
export function areOwnTokens(tokens) {
  return tokens.length > 0 && !PLAYERS_SEATS.includes(tokens[0]);
}

/**
 * @template Verb, Path
 * @typedef {Caller & {body?: RouteOf<Verb, Path>["body"], patience?: number}} Asked
 */

/**
 * Ask the server. Gives JSON as a value and anything else as text, or throws a Refusal.
 * @template {Method} Verb
 * @template {string} Path
 * @param {Verb} method
 * @param {Known<Verb, Path>} path below api/
 * @param {Asked<Verb, Path>} request a Blob is sent as it is
 * @returns {Promise<RouteOf<Verb, Path>["answer"]>}
 */
export function ask(method, path, request = {}) {
  return /** @type {Promise<never>} */ (send(method, path, request));
}

/**
 * As `ask`, for a path that is not known beforehand, or that no server has.
 * @param {string} method
 * @param {string} path
 * @param {Caller & {body?: unknown, asFile?: boolean, patience?: number}} request
 * @returns {Promise<any>}
 */
export async function send(method, path, { body, asFile, patience = PATIENCE_MS, ...caller }) {
  const json = Boolean(body) && !(body instanceof Blob);
  let answer;
  let content;
  try {
    answer = HAS_SERVER
      ? await fetch(new URL(`api/${path}`, ROOT), {
          method,
          headers: {
            ...credentials(caller),
            ...(json ? { "Content-Type": "application/json" } : {}),
          },
          body: json ? JSON.stringify(body) : body instanceof Blob ? body : null,
          signal: AbortSignal.timeout(patience),
        })
      : await fetchLocally(method, path, credentials(caller), body);
    setClock(answer);
    noticeUpgrade(answer);
    if (answer.ok && asFile) return await answer.blob();
    const text = await answer.text();
    content =
      text && answer.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  } catch {
    throw new Refusal(0);
  }
  if (!answer.ok) throw new Refusal(answer.status, { key: content?.key, params: content?.params });
  return content;
}

const DOWNLOAD_PATIENCE_MS = 180_000;

/**
 * Save a file. A plain link would not do: on plain HTTP, the cookie needs the page's header.
 * @param {string} path below api/
 * @param {string} name
 */
export async function download(path, name) {
  const file = await send("GET", path, { asFile: true, patience: DOWNLOAD_PATIENCE_MS });
  make("a", { href: URL.createObjectURL(file), download: name }).click();
}

const PAUSES_MS = [500, 1000, 2000, 5000];

/**
 * Ask again and again, until the trouble with the connection or the server has passed.
 * @template T
 * @param {() => Promise<T>} request
 * @param {() => void} [onTrouble]
 */
export async function insist(request, onTrouble) {
  for (let tries = 0; ; tries++) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Refusal && error.passes)) throw error;
      onTrouble?.();
      await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[tries] ?? PAUSES_MS.at(-1)));
    }
  }
}

/** @type {ServerFacts | undefined} */
let server;

/** @returns {Promise<ServerFacts>} */
export async function aboutServer() {
  server ??= await ask("GET", "server");
  return server;
}

/** @param {string} id */
export function matchUrl(id) {
  return pageUrl(`m/${id}`);
}

/** @param {string} id */
export function clubUrl(id) {
  return pageUrl(`c/${id}`);
}

/**
 * Remove a match for this seat, and forget it. One that is gone already counts as removed.
 * @param {string} id
 * @param {string} token
 */
export async function removeMatch(id, token) {
  try {
    await ask("DELETE", `matches/${id}`, { token });
  } catch (error) {
    if (!(error instanceof Refusal && error.key === "server.no_match")) throw error;
  }
  forgetMatch(id);
}

/** @param {string[]} tokens */
export function seatFragment(tokens) {
  return `#seat=${tokens.join(",")}`;
}

/**
 * Go to a match. Where the browser does not keep the seat, the address carries it.
 * @param {string} id
 * @param {string[]} tokens
 */
export function enterMatch(id, tokens) {
  const kept = !areOwnTokens(tokens) || keepSeat(id, tokens);
  go(matchUrl(id) + (kept ? "" : seatFragment(tokens)));
}
