// Where the cards lie at one moment of a round. This follows the moves and judges none.

/** @import { FinishedRound, Step, TableView } from "../api/types.js" */

/**
 * @typedef {object} Moment Which moment of a view to show, and how.
 * @property {number} [round] its number; the latest by default
 * @property {number} [moves] how many of its moves have been made; all by default
 * @property {number} [near] the seat at the lower edge; the viewer's by default
 * @property {boolean} [open] show every hand that the view holds, not only the viewer's
 */

/**
 * @typedef {object} Scene Pairs are by seat, and a card that lies face down is null.
 * @property {number} round
 * @property {number} near
 * @property {Step[]} moves
 * @property {number[]} pile
 * @property {number} limit
 * @property {(number | null)[][]} hands
 * @property {number[][]} drawn
 * @property {number[][]} out
 * @property {(number | null)[]} totals
 * @property {number[]} score
 * @property {number | null} turn
 * @property {FinishedRound | null} outcome
 * @property {boolean} live whether this is the present of an open round
 */

const SEATS = [0, 1];

/** @param {(number | null)[]} cards */
export function sum(cards) {
  return cards.reduce((/** @type {number} */ total, card) => total + (card ?? 0), 0);
}

/**
 * @param {TableView} view
 * @param {Moment} moment
 * @returns {Scene}
 */
export function sceneOf(view, moment = {}) {
  const { round = view.round, near = view.seat ?? 0, open = false } = moment;
  const finished = view.rounds.find(({ number }) => number === round);
  const whole = finished ?? view;
  const moves = whole.moves.slice(0, moment.moves);
  const later = whole.moves.slice(moves.length);
  const outcome = finished && !later.length ? finished : null;
  const { pile, drawn, out } = faceUp(moves);

  const hands = SEATS.map((seat) => {
    const own = seat === view.seat;
    const shown = own || open || (outcome && outcome.reason !== "fold");
    const atEnd = finished ? finished.hands[seat] : own ? view.hand : null;
    const shedLater = later
      .filter((made) => made.seat === seat && /^[PX]/.test(made.move))
      .map((made) => Number(made.card));
    if (shown && atEnd) return [...atEnd, ...shedLater].sort((a, b) => a - b);
    return Array(whole.hand_sizes[seat] + shedLater.length).fill(null);
  });

  const score = [...(finished ?? view).score];
  if (finished && !outcome) score[finished.winner] -= finished.points;
  const halted = outcome || (!finished && !later.length && view.turn === null);
  return {
    round,
    near,
    moves,
    pile,
    limit: sum(pile),
    hands,
    drawn,
    out,
    totals: hands.map((hand, seat) => (hand.includes(null) ? null : sum(hand) + sum(drawn[seat]))),
    score,
    turn: halted ? null : (whole.starter + moves.length) % 2,
    outcome,
    live: !finished && !later.length && !halted,
  };
}

/** @param {Step[]} moves */
function faceUp(moves) {
  /** @type {{pile: number[], drawn: number[][], out: number[][]}} */
  const { pile, drawn, out } = { pile: [], drawn: [[], []], out: [[], []] };
  for (const { move, seat, card } of moves) {
    if (card === null) continue;
    if (move === "D") drawn[seat].push(...pile.splice(-1));
    else if (move === "X") out[seat].push(card);
    else pile.push(card);
  }
  return { pile, drawn, out };
}
