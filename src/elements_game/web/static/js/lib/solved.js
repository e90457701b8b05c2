// What the player has solved. Every page reads and writes its marks through here.

import { read, write } from "./storage.js";

/** @typedef {"puzzles" | "drills" | "lessons"} Collection */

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
