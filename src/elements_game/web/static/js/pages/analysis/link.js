// The match on the analysis board, as its link holds it. All of it is text; the server checks it.

/** @import { EnteredRound } from "../../api/types.js" */

/** @typedef {Required<EnteredRound>} Round */
/**
 * The last of the `rounds` is on the board.
 * @typedef {{rounds: Round[], later: Round[], score: number[], target: number}} Entered
 */

/** In a hand's place, it has the round followed as a watcher would. */
export const NO_HAND = "?";

/**
 * @param {string[]} parts
 * @returns {Round}
 */
function readRound([hand, starter, moves = "", shown = ""]) {
  return { hand, starter: starter === "1" ? 1 : 0, moves, shown };
}

/** @param {Round[]} rounds */
function writeRounds(rounds) {
  return rounds
    .map(({ hand, starter, moves, shown }) => [hand, starter, moves, shown].join("."))
    .join("_");
}

/**
 * The match in a link, and after how many of its last round's moves the board stands.
 * @param {string} hash
 * @returns {{match: Entered, at: number}}
 */
export function readLink(hash) {
  const link = new URLSearchParams(hash.slice(1));
  const [earlier, later] = ["earlier", "later"].map((name) =>
    (link.get(name)?.match(/[^_]+/g) ?? []).map((round) => readRound(round.split("."))),
  );
  const last = ["hand", "starter", "moves", "shown"].map((name) => link.get(name) ?? "");
  const match = {
    rounds: [...earlier, readRound(last)],
    later,
    score: (link.get("score") ?? "0:0").split(":").map(Number),
    target: Number(link.get("target") ?? 6),
  };
  return { match, at: /^\d+$/.test(link.get("at") ?? "") ? Number(link.get("at")) : Infinity };
}

/**
 * @param {Entered} match
 * @param {number} [at]
 */
export function linkTo(match, at) {
  const { hand, starter, moves, shown } = lastRound(match);
  const [earlier, later] = [match.rounds.slice(0, -1), match.later].map(writeRounds);
  const rest = { score: match.score.join(":"), target: match.target, at: at ?? "" };
  const parts = Object.entries({ hand, starter, moves, shown, earlier, later, ...rest });
  const given = parts.filter(([, value]) => value !== "");
  const link = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  return `#${link}`.replace("%3A", ":").replace("%3F", NO_HAND);
}

/** @param {Entered} match */
export function lastRound({ rounds }) {
  return rounds[rounds.length - 1];
}

/**
 * @param {Entered} match
 * @param {Partial<Round>} changes to its last round
 * @returns {Entered}
 */
export function changed(match, changes) {
  return { ...match, rounds: match.rounds.with(-1, { ...lastRound(match), ...changes }) };
}

/** @param {Entered} match */
export function allRounds({ rounds, later }) {
  return [...rounds, ...later];
}

/**
 * The same match with another round on the board. One that has no hand yet is not kept.
 * @param {Entered} match
 * @param {number} number
 * @returns {Entered}
 */
export function inRound(match, number) {
  const all = allRounds(match);
  const later = all.slice(number).filter(({ hand }) => hand);
  return { ...match, rounds: all.slice(0, number), later };
}
