// A match under review: its stops, and the grades as they come in.

import { askCoach } from "../../coach/requests.js";

/** @import { GradedMove, RoundReview, Step, StudyTable } from "../../api/types.js" */

/**
 * @typedef {object} Stop A place to stand: after a round's deal, or after one of its moves.
 * @property {number} round
 * @property {number} moves
 * @property {Step | null} made
 */

export class Review {
  /** @type {Stop[]} */
  stops = [];
  /** @type {(RoundReview | undefined)[][]} By seat, then by round from 0. */
  rounds = [[], []];
  #record;

  /**
   * @param {string} record
   * @param {StudyTable[]} tables by seat
   */
  constructor(record, tables) {
    this.#record = record;
    this.tables = tables;
    for (let round = 1; round <= tables[0].round; round++) {
      const { moves } = tables[0].rounds[round - 1] ?? tables[0];
      for (const [count, made] of [null, ...moves].entries()) {
        this.stops.push({ round, moves: count, made });
      }
    }
  }

  /** The share of the work that is done. */
  get progress() {
    return this.rounds.flat().length / (2 * this.tables[0].round);
  }

  /**
   * Fetch what is missing, one round and seat at a time, so that others' requests get their turn.
   * @param {number} first the seat that is looked at
   * @param {() => void} onProgress
   */
  async fill(first, onProgress) {
    for (let round = 1; round <= this.tables[0].round; round++) {
      for (const seat of [first, 1 - first]) {
        const body = { record: this.#record, round, seat };
        this.rounds[seat][round - 1] ??= await askCoach("POST", "study/review", { body });
        onProgress();
      }
    }
  }

  /**
   * The grade of the move that leads to a stop.
   * @param {Stop} stop
   * @returns {GradedMove | undefined}
   */
  graded({ round, moves, made }) {
    const review = made ? this.rounds[made.seat][round - 1] : undefined;
    return review?.moves.find(({ index }) => index === moves - 1);
  }

  /**
   * @param {number} seat
   * @param {Stop} stop
   */
  chance(seat, { round, moves }) {
    return this.rounds[seat][round - 1]?.chances[moves];
  }

  /**
   * The stops after the seat's mistakes and blunders.
   * @param {number} seat
   */
  mistakes(seat) {
    return this.stops.filter((stop) => {
      const grade = this.graded(stop)?.grade;
      return stop.made?.seat === seat && (grade === "mistake" || grade === "blunder");
    });
  }
}
