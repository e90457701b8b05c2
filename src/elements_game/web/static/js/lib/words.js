// Names and sentences about a match.

import { hasText, t, textsLike } from "./texts.js";

/** @import { FinishedRound, Standing, Step } from "../api/types.js" */

/**
 * The seat that the page calls "you". Two people on one device go by their names.
 * @param {Standing} match
 */
export function youIn(match) {
  return match.opponent === "device" ? null : match.seat;
}

/** @param {Standing} match */
export function isAgainstBot(match) {
  return match.opponent !== "friend" && match.opponent !== "device";
}

/** @param {string} bot */
export function levelName(bot) {
  return hasText(`page.level.${bot}`) ? t(`page.level.${bot}`) : bot;
}

/**
 * The same for names that a reader would confuse, and empty for one that cannot be seen.
 * @param {string} name
 */
function lookOf(name) {
  const blank = /[\s\u2800\p{Default_Ignorable_Code_Point}]/gu;
  return name.normalize("NFKC").replace(blank, "").toLowerCase();
}

/**
 * A person's name, which cannot pass for a bot's or for "You". Null if there is none to see.
 * @param {string | null} name
 */
export function personName(name) {
  if (!name || !lookOf(name)) return null;
  const kept = [t("page.you"), ...textsLike(/^page\.level\./)];
  return kept.some((word) => lookOf(word) === lookOf(name)) ? t("page.person", { name }) : name;
}

/**
 * Of two seats whose names look the same, the second gets a number.
 * @param {Standing} match
 * @param {number} seat
 * @returns {string}
 */
export function nameOf(match, seat) {
  const name = ownName(match, seat);
  return seat === 1 && lookOf(name) === lookOf(ownName(match, 0)) ? `${name} (2)` : name;
}

/**
 * @param {Standing} match
 * @param {number} seat
 */
function ownName(match, seat) {
  // Only in a hosted match are the names people's own. A record may name a bot.
  const given = "bots" in match ? personName(match.names[seat]) : match.names[seat];
  if (given) return given;
  if (seat === youIn(match)) return t("page.you");
  const bot = "bots" in match && match.bots[seat];
  if (bot) return levelName(bot);
  if (seat === 1 && isAgainstBot(match)) return levelName(match.opponent);
  return t(`page.seat.${seat}`);
}

/**
 * A sentence about a seat: KEY.you for the viewer, or KEY.they with a name.
 * @param {Standing} match
 * @param {number} seat
 * @param {string} key
 * @param {Record<string, unknown>} params
 */
export function about(match, seat, key, params = {}) {
  const person = seat === youIn(match) ? "you" : "they";
  return t(`${key}.${person}`, { name: nameOf(match, seat), ...params });
}

/**
 * @param {Standing} match
 * @param {Step} made
 */
export function moveSentence(match, made) {
  return about(match, made.seat, `page.did.${made.move[0]}`, made);
}

/**
 * Who knocked, unless the reason tells it; then who scored and why, as one sentence in two halves.
 * @param {Standing} match
 * @param {FinishedRound} round
 */
export function verdictSentence(match, { winner, points, reason, totals, limit, ended_by }) {
  const loser = 1 - winner;
  const facts = { won: totals[winner], lost: totals[loser], limit };
  return {
    knock: ["higher", "over"].includes(reason) ? about(match, ended_by, "page.knocked") : "",
    who: about(match, winner, "page.scores", { count: points }),
    why:
      reason === "higher"
        ? t("page.because.higher", facts)
        : about(match, loser, `page.because.${reason}`, facts),
  };
}

/** @param {number} card */
export function cardName(card) {
  return `${card} ${t(`page.element.${card}`)}`;
}

/** @param {{target: number}} terms */
export function lengthName({ target }) {
  return target === 1 ? t("page.single") : t("page.match_to", { target });
}
