// The match on the analysis board, as its link holds it. All of it is text; the server checks it.

/** @import { EnteredRound } from "../../api/types.js" */

/** @typedef {Required<EnteredRound>} Round */
/** @typedef {{rounds: Round[], score: number[], target: number}} Entered */

/**
 * The match in a link, and after how many of its last round's moves the board stands.
 * @param {string} hash
 * @returns {{match: Entered, at: number}}
 */
export function readLink(hash) {
  const link = new URLSearchParams(hash.slice(1));
  const earlier = (link.get("earlier") ?? "").split("_").filter(Boolean);
  const last = ["hand", "starter", "moves", "shown"].map((name) => link.get(name) ?? "");
  const rounds = [...earlier.map((round) => round.split(".")), last].map(
    ([hand, starter, moves = "", shown = ""]) => ({
      hand,
      starter: starter === "1" ? 1 : 0,
      moves,
      shown,
    }),
  );
  const match = {
    rounds,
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
  const earlier = match.rounds
    .slice(0, -1)
    .map((round) => [round.hand, round.starter, round.moves, round.shown].join("."))
    .join("_");
  const rest = { score: match.score.join(":"), target: match.target, at: at ?? "" };
  const parts = Object.entries({ hand, starter, moves, shown, earlier, ...rest });
  const given = parts.filter(([, value]) => value !== "");
  const link = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  return `#${link}`.replace("%3A", ":");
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

/**
 * @param {Entered} match
 * @param {number} count of rounds; a negative one counts from the end
 * @returns {Entered}
 */
export function upTo(match, count) {
  return { ...match, rounds: match.rounds.slice(0, count) };
}
