export const LANGUAGE = document.documentElement.lang;

const answer = await fetch(new URL(`../../catalogue/${LANGUAGE}.json`, import.meta.url));
/** @type {Record<string, string | {one: string, other: string}>} */
const catalogue = await answer.json();

/** @param {string} key */
export function hasText(key) {
  return Object.hasOwn(catalogue, key);
}

/** @param {RegExp} pattern of their keys */
export function textsLike(pattern) {
  return Object.keys(catalogue).flatMap((key) => (pattern.test(key) ? [t(key)] : []));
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
  return text.replace(/\{(\w+)\}/g, (_, slot) => {
    const value = params[slot];
    if (value !== undefined && value !== null && !Number.isNaN(value)) return `${value}`;
    // Not thrown, so that the screen is still drawn and no handler can swallow the fault.
    console.error(new Error(`The text ${key} got nothing for {${slot}}`));
    return "?";
  });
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

const UNITS = /** @type {const} */ ([
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
]);

/**
 * A length of time in words, in the largest unit that says it exactly.
 * @param {number} seconds
 * @param {"long" | "short"} unitDisplay
 */
export function timeSpan(seconds, unitDisplay = "long") {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? ["second", 1];
  return (seconds / size).toLocaleString(LANGUAGE, { style: "unit", unit, unitDisplay });
}

/**
 * Time that is running out: minutes and seconds at the end, the nearest hour or day before.
 * @param {number} seconds
 * @param {"long" | "short"} [unitDisplay]
 */
export function countdown(seconds, unitDisplay) {
  if (seconds < 3600) return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  const unit = seconds < 2 * 86_400 ? 3600 : 86_400;
  return timeSpan(Math.round(seconds / unit) * unit, unitDisplay);
}
