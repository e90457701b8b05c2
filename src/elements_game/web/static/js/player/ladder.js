// The levels as a ladder, and when a player is ready for the next rung.

import { hasText, t } from "../lib/texts.js";
import { levelName } from "../lib/words.js";

/** @import { OwnMatch } from "../api/types.js" */

/**
 * @typedef {object} Promotion
 * @property {string} from
 * @property {string} to
 * @property {string} after the id of the match that settled it
 * @property {string} why
 */

const RECENT = 5;
const WINS = 3;
const LOSSES = 1;

/**
 * The shipped levels among a server's bots, from the easiest up.
 * @param {string[]} bots
 */
export function levelsAmong(bots) {
  return bots.filter((bot) => hasText(`page.level.${bot}`));
}

/**
 * Only rated matches count, so neither single rounds nor those with a hint.
 * @param {OwnMatch[]} matches the latest first
 * @param {string[]} bots
 * @returns {Promotion | null}
 */
export function promotion(matches, bots) {
  const levels = levelsAmong(bots);
  const rated = matches
    .filter(({ status }) => status === "over")
    .slice(0, RECENT)
    .filter(({ opponent, rating_change }) => rating_change !== null && levels.includes(opponent));
  const [latest] = rated;
  if (!latest || latest.winner !== latest.seat) return null;
  const [from, to] = levels.slice(levels.indexOf(latest.opponent));
  const played = rated.filter(({ opponent }) => opponent === from);
  const won = played.filter(({ winner, seat }) => winner === seat).length;
  if (!to || won < WINS || played.length - won > LOSSES) return null;
  const key = won === played.length ? "progress.won_all" : "progress.won_most";
  const why = t(key, { won, all: played.length, level: levelName(from) });
  return { from, to, after: latest.id, why };
}
