// What the browser keeps. docs/page.md states the format; later releases must read it.

import { HAS_SERVER, ROOT } from "./address.js";

const VERSION = 1;
// A site without a server may share its host with one, or with another site.
const MATCH = `${HAS_SERVER ? "" : ROOT.pathname}elements.match.`;

/**
 * One stored object. Storage that is blocked or damaged reads as empty.
 * @param {string} key
 * @returns {Record<string, unknown>}
 */
export function read(key) {
  try {
    const value = JSON.parse(localStorage.getItem(key) ?? "{}");
    return value?.constructor === Object ? value : {};
  } catch {
    return {};
  }
}

/**
 * Change some fields and keep the rest, also those that a later release wrote.
 * @param {string} key
 * @param {Record<string, unknown>} changes
 * @returns {boolean} whether the browser kept it
 */
export function write(key, changes) {
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...read(key), ...changes }));
    return true;
  } catch {
    return false;
  }
}

const DEFAULTS = {
  sound: true,
  counter: false,
  oneTap: false,
  quick: false,
  warn: false,
  level: "novice",
  single: false,
  pace: "relaxed",
  name: "",
  otherName: "",
};

/** @type {Partial<typeof DEFAULTS>} */
const unsaved = {};

/**
 * @template {keyof typeof DEFAULTS} Name
 * @param {Name} name
 * @returns {(typeof DEFAULTS)[Name]}
 */
export function setting(name) {
  const value = unsaved[name] ?? read("elements.settings")[name];
  const fits = typeof value === typeof DEFAULTS[name];
  return fits ? /** @type {(typeof DEFAULTS)[Name]} */ (value) : DEFAULTS[name];
}

/**
 * Save settings, and tell the page with a `settings` event on the window.
 * @param {Partial<typeof DEFAULTS>} changes
 */
export function changeSettings(changes) {
  if (!write("elements.settings", changes)) Object.assign(unsaved, changes);
  dispatchEvent(new Event("settings"));
}

/**
 * @typedef {object} SavedMatch This browser's place in a match.
 * @property {string[]} tokens
 * @property {number | null} seen how many rounds' results it has moved past
 * @property {string | null} joining the token with which it asked for the open seat
 * @property {number | null} expires when the match lapses, if it was last seen waiting
 * @property {string | null} rematchOf the match before, if it was last seen waiting
 * @property {string | null} player the id of the player whom the seat has joined
 */

/**
 * @param {string} id
 * @returns {SavedMatch}
 */
export function savedMatch(id) {
  const { tokens, seen, joining, expires, rematchOf, player } = read(MATCH + id);
  return {
    tokens: Array.isArray(tokens) ? tokens.filter(isToken) : [],
    seen: Number.isInteger(seen) ? Math.max(0, Number(seen)) : null,
    joining: isToken(joining) ? `${joining}` : null,
    expires: typeof expires === "number" ? expires : null,
    rematchOf: isToken(rematchOf) ? `${rematchOf}` : null,
    player: isToken(player) ? `${player}` : null,
  };
}

/** @param {unknown} text */
export function isToken(text) {
  return typeof text === "string" && /^[\w-]{1,64}$/.test(text);
}

/**
 * @param {string} id
 * @param {Partial<SavedMatch>} changes
 */
export function saveMatch(id, changes) {
  return write(MATCH + id, changes);
}

/**
 * Save a seat, but never in place of another.
 * @param {string} id
 * @param {string[]} tokens
 * @returns {boolean} whether the browser now holds it
 */
export function keepSeat(id, tokens) {
  const [held = tokens[0]] = savedMatch(id).tokens;
  return held === tokens[0] && saveMatch(id, { tokens });
}

/** @param {string} id */
export function forgetMatch(id) {
  if (savedMatchIds().includes(id)) localStorage.removeItem(MATCH + id);
}

export function savedMatchIds() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(MATCH));
    return keys.map((key) => key.slice(MATCH.length));
  } catch {
    return [];
  }
}
