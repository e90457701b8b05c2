// What the player has solved. Every page reads and writes its marks through here.
// The browser keeps them, and shares them with its player's other devices.

import { ask, Refusal } from "../api/client.js";
import { currentPlayer } from "../player/session.js";
import { isToken, read, write } from "./storage.js";

/** @typedef {"puzzles" | "drills" | "lessons"} Collection */

/** @type {Collection[]} */
const COLLECTIONS = ["puzzles", "drills", "lessons"];
// A page waits this long for the marks from elsewhere, and then draws those that it has.
const PATIENCE_MS = 2000;
const DAILY = "elements.daily";

// Where the browser stores nothing, marks last as long as the page.
/** @type {Record<string, Record<string, unknown>>} */
const unsaved = {};

/** @param {string} key */
function kept(key) {
  return unsaved[key] ?? read(key);
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} fields
 */
function keep(key, fields) {
  if (!write(key, fields)) unsaved[key] = fields;
}

/**
 * @param {Collection} collection
 * @returns {Set<string>}
 */
export function solvedIn(collection) {
  const { solved } = kept(`elements.${collection}`);
  return new Set(Array.isArray(solved) ? solved : []);
}

/**
 * @param {Collection} collection
 * @param {string} id
 */
export function markSolved(collection, id) {
  keep(`elements.${collection}`, { solved: [...solvedIn(collection).add(id)] });
  shareSolved();
}

export function hasSolved() {
  return COLLECTIONS.some((collection) => solvedIn(collection).size);
}

/** Join the browser's marks and its player's. If that fails, the next page does it. */
export async function shareSolved() {
  try {
    if (!(await currentPlayer())) return;
    const marks = COLLECTIONS.map((name) => [name, [...solvedIn(name)].filter(isToken)]);
    const all = await ask("POST", "me/solved", { body: Object.fromEntries(marks) });
    for (const name of COLLECTIONS) {
      keep(`elements.${name}`, { solved: [...new Set([...solvedIn(name), ...(all[name] ?? [])])] });
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** The browser's player has gone, and their marks must not join the next one. */
export function forgetSolved() {
  for (const collection of COLLECTIONS) keep(`elements.${collection}`, { solved: [] });
  keep(DAILY, { results: {} });
}

/** The player's own calendar day, such as 2026-03-01. */
export function today() {
  return new Date().toLocaleDateString("sv");
}

/**
 * By id, whether the first answer to each of a day's drills was right.
 * @param {string} day
 * @returns {Record<string, boolean>}
 */
export function dailyResults(day) {
  const { day: keptDay, results } = kept(DAILY);
  return keptDay === day && results?.constructor === Object ? { ...results } : {};
}

/**
 * Only a drill's first answer counts.
 * @param {string} day
 * @param {string} id
 * @param {boolean} right
 */
export function markDaily(day, id, right) {
  keep(DAILY, { day, results: { [id]: right, ...dailyResults(day) } });
}

await Promise.race([shareSolved(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
