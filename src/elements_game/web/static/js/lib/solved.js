// What the player has solved. Every page reads and writes its marks through here.
// The browser keeps them, and shares them with its player's other devices.

import { ask, Refusal } from "../api/client.js";
import { currentPlayer } from "../player/session.js";
import { isToken, read, write } from "./storage.js";

/** @typedef {"puzzles" | "drills" | "lessons" | "daily"} Collection */

/** @type {Collection[]} */
const COLLECTIONS = ["puzzles", "drills", "lessons", "daily"];
// A page waits this long for the marks from elsewhere, and then draws those that it has.
const PATIENCE_MS = 2000;
// More would not fit into a request.
const MOST_MARKS = 1000;
const DAILY = "elements.daily";
const SITTING = "elements.mistakes";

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
  if (!write(key, fields)) unsaved[key] = { ...kept(key), ...fields };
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

/**
 * The marks to send. Those of days sort by their date, so the oldest are left out.
 * @param {Collection} collection
 */
export function latestMarks(collection) {
  return [...solvedIn(collection)].filter(isToken).sort().slice(-MOST_MARKS);
}

export function hasSolved() {
  return COLLECTIONS.some((collection) => solvedIn(collection).size);
}

/** Join the browser's marks and its player's. If that fails, the next page does it. */
export async function shareSolved() {
  try {
    if (!(await currentPlayer())) return;
    const marks = COLLECTIONS.map((name) => [name, latestMarks(name)]);
    const all = await ask("POST", "me/solved", { body: Object.fromEntries(marks) });
    for (const name of COLLECTIONS) {
      // The player's come first, so that all devices show the same result for a day.
      keep(`elements.${name}`, { solved: [...new Set([...(all[name] ?? []), ...solvedIn(name)])] });
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** The browser's player has gone, and their marks must not join the next one. */
export function forgetSolved() {
  for (const collection of COLLECTIONS) keep(`elements.${collection}`, { solved: [] });
  keep(DAILY, { results: {}, other: null });
  noteSitting({});
}

/** The player's own calendar day, such as 2026-03-01. */
export function today() {
  return new Date().toLocaleDateString("sv");
}

/**
 * First answers by id, in the order in which they were given.
 * @param {unknown} stored
 * @returns {Record<string, boolean>}
 */
function answersIn(stored) {
  return stored?.constructor === Object ? { ...stored } : {};
}

/** The answers to the player's own mistakes since the last closing screen. */
export function sitting() {
  return answersIn(kept(SITTING).results);
}

/** @param {Record<string, boolean>} results */
export function noteSitting(results) {
  keep(SITTING, { results });
}

/** @param {string} day */
export function dailyAnswers(day) {
  const latest = kept(DAILY);
  const days = [latest, /** @type {typeof latest | undefined} */ (latest.other)];
  return answersIn(days.find((each) => each?.day === day)?.results);
}

/**
 * Only a drill's first answer counts. One other day is kept, since an old tab or a journey
 * west can go back to it.
 * @param {string} day
 * @param {string} id
 * @param {boolean} right
 */
export function markDaily(day, id, right) {
  const [{ day: last, results, other }, answers] = [kept(DAILY), dailyAnswers(day)];
  answers[id] ??= right;
  keep(DAILY, { day, results: answers, other: last === day ? other : { day: last, results } });
}

await Promise.race([shareSolved(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
