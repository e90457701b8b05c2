export const LANGUAGE = document.documentElement.lang;

const answer = await fetch(new URL(`../../catalogue/${LANGUAGE}.json`, import.meta.url));
/** @type {Record<string, string | {one: string, other: string}>} */
const catalogue = await answer.json();

/** @param {string} key */
export function hasText(key) {
  return Object.hasOwn(catalogue, key);
}

/**
 * The text for a key with its slots filled. A plural is chosen by `count`.
 * @param {string} key
 * @param {Record<string, unknown>} params
 */
export function t(key, params = {}) {
  const entry = catalogue[key];
  if (entry === undefined) throw new Error(`The catalogue lacks ${key}`);
  const text = typeof entry === "string" ? entry : entry[params.count === 1 ? "one" : "other"];
  return text.replace(/\{(\w+)\}/g, (_, slot) => `${params[slot]}`);
}

/** @param {number} seconds since 1970 */
export function moment(seconds) {
  return new Date(seconds * 1000).toLocaleString(LANGUAGE, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}

/**
 * A moment in as few words as tell it apart: the time today, and else the day.
 * @param {number} seconds since 1970
 */
export function briefMoment(seconds) {
  const [then, now] = [new Date(seconds * 1000), new Date()];
  if (then.toDateString() === now.toDateString())
    return then.toLocaleTimeString(LANGUAGE, { timeStyle: "short" });
  if (then.getFullYear() !== now.getFullYear())
    return then.toLocaleDateString(LANGUAGE, { month: "short", year: "numeric" });
  return then.toLocaleDateString(LANGUAGE, { day: "numeric", month: "short" });
}
