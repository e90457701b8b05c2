// A match under review: its stops, and the grades as they come in.

import { isFine } from "../../coach/advice.js";
import { askCoach } from "../../coach/requests.js";

/** @import { GradedMove, RoundReview, Step, StudyTable, Summary, TableView } from "../../api/types.js" */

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
  /** @type {Summary[]} By seat, once all rounds are in. */
  summaries = [];
  #record;

  /**
   * @param {string} record
   * @param {StudyTable[]} tables by seat
   */
  constructor(record, tables) {
    // It is sent with every round, and a name can be most of it.
    this.#record = record.replace(/^player [ab]: .*$/gm, "");
    // The table lays a hand that is null face down.
    this.tables = tables.map(
      (table) => /** @type {TableView} */ (table.dealt.length ? table : { ...table, hand: null }),
    );
    for (let round = 1; round <= tables[0].round; round++) {
      const { moves } = tables[0].rounds[round - 1] ?? tables[0];
      for (const [count, made] of [null, ...moves].entries()) {
        this.stops.push({ round, moves: count, made });
      }
    }
  }

  /**
   * Whether the record has the seat's hand in that round. Without it, nothing can be graded.
   * @param {number} seat
   * @param {number} round
   */
  knows(seat, round) {
    const table = this.tables[seat];
    return Boolean((table.rounds[round - 1] ?? table).dealt?.length);
  }

  /**
   * In how many rounds the record has the seat's hand.
   * @param {number} seat
   */
  known(seat) {
    return this.stops.filter(({ round, made }) => !made && this.knows(seat, round)).length;
  }

  /**
   * The stop that a link names by `round` and `moves`, or the first.
   * @param {string} hash
   */
  placeIn(hash) {
    const link = new URLSearchParams(hash.slice(1));
    const [round, moves] = ["round", "moves"].map((name) => Number(link.get(name)));
    return Math.max(
      this.stops.findIndex((stop) => stop.round === round && stop.moves === moves),
      0,
    );
  }

  /** The share of the work that is done. */
  get progress() {
    const done = [...this.rounds.flat(), ...this.summaries.flat()].length;
    return done / (this.known(0) + this.known(1) + this.tables.length);
  }

  /**
   * Fetch what is missing, one round and seat at a time, so that others' requests get their turn.
   * @param {number} first the seat that is looked at
   * @param {() => void} onProgress
   */
  async fill(first, onProgress) {
    for (const seat of [first, 1 - first]) {
      for (let round = 1; round <= this.tables[0].round; round++) {
        if (!this.knows(seat, round)) continue;
        const body = { record: this.#record, round, seat };
        this.rounds[seat][round - 1] ??= await askCoach("POST", "study/review", { body });
        onProgress();
      }
      const body = { record: this.#record, seat };
      this.summaries[seat] ??= await askCoach("POST", "study/summary", { body });
      onProgress();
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
   * The stops after the seat's inaccuracies, mistakes and blunders.
   * @param {number} seat
   */
  mistakes(seat) {
    return this.stops.filter((stop) => {
      const grade = this.graded(stop)?.grade;
      return stop.made?.seat === seat && grade && !isFine(grade);
    });
  }
}
