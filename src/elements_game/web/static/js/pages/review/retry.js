// "Try again": the positions before some moves, to be played anew. The review's advice judges.

import { ask } from "../../api/client.js";
import { choiceOf, comment, details, isFine, recommendation, suggest } from "../../coach/advice.js";
import { positionOf } from "../../coach/line.js";
import { find, make } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { sound } from "../../lib/sound.js";
import { t } from "../../lib/texts.js";
import { nameOf } from "../../lib/words.js";
import { drawLog } from "../../table/log.js";
import { sceneOf } from "../../table/scene.js";

/** @import { Table } from "../../table/table.js" */
/** @import { GradedMove, TableView } from "../../api/types.js" */
/** @import { Review, Stop } from "./review.js" */

export class Retry {
  #review;
  #table;
  #stops;
  #names;
  #onEnd;
  #at = 0;
  #found = false;
  #ended = false;

  /**
   * @param {Review} review
   * @param {Table} table
   * @param {Stop[]} stops
   * @param {TableView} named
   * @param {(stop: Stop) => void} onEnd
   */
  constructor(review, table, stops, named, onEnd) {
    this.#review = review;
    this.#table = table;
    this.#stops = stops;
    this.#names = named.names.map(
      (name, seat) => name ?? (seat === named.seat ? null : nameOf(named, seat)),
    );
    this.#onEnd = onEnd;
  }

  get #stop() {
    return this.#stops[this.#at];
  }

  get #graded() {
    return /** @type {GradedMove} */ (this.#review.graded(this.#stop));
  }

  /** Show the position, and ask for a move. */
  pose() {
    const { advice, move } = this.#graded;
    const place = t("study.try_number", { number: this.#at + 1, all: this.#stops.length });
    const task = t("study.find_better", { move: choiceOf(advice, move).name });
    const title = make("strong", {}, this.#stops.length > 1 ? place : t("study.try_again"));
    const head = make("p", { class: "head" }, title);
    this.#found = false;
    find("#comment").replaceChildren(
      make("div", { class: "comment" }, head, make("p", { class: "reason" }, task)),
    );
    const { round, moves, made } = this.#stop;
    const view = { ...this.#review.tables[Number(made?.seat)], names: this.#names };
    const log = make("div", { class: "log" });
    drawLog(log, { ...view, rounds: [] }, sceneOf(view, { round, moves: moves - 1 }));
    find("#details").replaceChildren(log);
    return this.#show([]);
  }

  /** @param {string} move */
  play(move) {
    const { advice } = this.#graded;
    const choice = choiceOf(advice, move);
    this.#found = isFine(choice.grade);
    const title = t(this.#found ? "study.found" : "study.not_yet", { move: choice.name });
    find("#comment").replaceChildren(comment(choice, title));
    if (this.#found) find("#details").replaceChildren(details(advice, undefined, true));
    sound(this.#found ? "win" : "loss");
    const onward = this.#at + 1 < this.#stops.length ? "study.next_mistake" : "study.to_review";
    return this.#show([move], t(this.#found ? onward : "study.try_again"));
  }

  next() {
    if (!this.#found) return this.pose();
    if (this.#at + 1 === this.#stops.length) return this.end();
    this.#at++;
    return this.pose();
  }

  hint() {
    const { advice } = this.#graded;
    find("#comment").replaceChildren(recommendation(advice));
    suggest(advice.move);
  }

  end() {
    this.#ended = true;
    suggest(null);
    this.#onEnd(this.#stop);
  }

  /**
   * @param {string[]} tried
   * @param {string} [next]
   */
  #show(tried, next) {
    const { round, moves, made } = this.#stop;
    const seat = Number(made?.seat);
    const view = this.#review.tables[seat];
    const ownFirst = (/** @type {any[]} */ pair) => (seat ? pair.toReversed() : pair);
    const position = positionOf(view, { round, moves: moves - 1 });
    const body = { ...position, moves: [position.moves, ...tried].join(" ") };
    suggest(null);
    return attempt(async () => {
      const { table } = await ask("POST", "study/board", { body });
      if (this.#ended) return;
      const options = next ? [] : table.options;
      const shown = { ...table, id: `${round}`, names: ownFirst(this.#names), options };
      await this.#table.show(shown, { next, instant: !next, note: next ? "" : undefined });
    });
  }
}
