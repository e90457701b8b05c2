// Stepping through a review, by one seat's knowledge.

import { choiceOf, details, isFine, percent, remark } from "../../coach/advice.js";
import { showMe } from "../../coach/line.js";
import { EveryHand } from "../../coach/range.js";
import { excuse, thinking } from "../../coach/requests.js";
import { onStep, showCurrent, showEnds } from "../../coach/steps.js";
import { history, location } from "../../lib/address.js";
import { find, make, picture } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { about, moveSentence, nameOf, verdictSentence } from "../../lib/words.js";
import { Table } from "../../table/table.js";
import { drawGraph } from "./graph.js";
import { Retry } from "./retry.js";
import { drawSummary, listMoves, markMoves } from "./summary.js";

/** @import { TableView } from "../../api/types.js" */
/** @import { Review, Stop } from "./review.js" */

/** @typedef {{seat: number | null, opponent: string, names: (string | null)[]}} Players */

const PAUSE_AFTER_FAILURE_MS = 10_000;

export class Reader {
  #review;
  #players;
  #table;
  #everyHand = new EveryHand();
  #seat;
  #at = 0;
  #open = false;
  #commented = false;
  /** @type {HTMLElement[]} */
  #buttons = [];
  /** @type {Retry | null} */
  #retry = null;

  /**
   * @param {Review} review
   * @param {Players} players `seat` is the reader's own, if they played
   */
  constructor(review, players) {
    this.#review = review;
    this.#players = players;
    this.#seat = players.seat ?? Number(review.known(1) > review.known(0));
    this.#table = new Table(find(".table"), {
      onMove: (move) => this.#retry?.play(move),
      onNext: () => this.#retry?.next(),
    });
    this.#addControls();
    this.#lookWith(this.#seat, history.state?.at ?? review.placeIn(location.hash));
    this.#fill();
  }

  /** The match for the seat that is looked at. */
  get #view() {
    return this.#viewOf(this.#seat);
  }

  /**
   * Only the reader's own seat is called "you".
   * @param {number} near
   * @returns {TableView}
   */
  #viewOf(near) {
    const { seat, opponent, names } = this.#players;
    const table = this.#review.tables[near];
    if (seat === near) return { ...table, opponent, names };
    const outside = { ...table, opponent, names, seat: null };
    return { ...table, opponent: "device", names: [0, 1].map((each) => nameOf(outside, each)) };
  }

  #addControls() {
    const click = (/** @type {string} */ selector, /** @type {() => unknown} */ action) =>
      find(selector).addEventListener("click", action);
    /** @type {HTMLInputElement} */
    const slider = find(".graph input");
    slider.addEventListener("input", () => this.#goTo(slider.valueAsNumber));
    onStep((by) => this.#goTo(this.#at + by));
    click("#open", () => {
      this.#open = !this.#open;
      find("#open").ariaPressed = `${this.#open}`;
      this.#goTo(this.#at);
    });
    click("#mistake", () => this.#toMistake());
    click("#again", () => this.#isSlip() && this.#practise([this.#review.stops[this.#at]]));
    click("#practise", () => this.#practise(this.#review.mistakes(this.#seat)));
    click("#leave", () => this.#retry?.end());
    const hint = make("button", { class: "button", type: "button" });
    hint.append(picture("icon-hint", "icon"), t("study.hint"));
    find(".tools").append(hint);
    click(".tools button", () => this.#retry?.hint());
    for (const seat of [this.#seat, 1 - this.#seat]) {
      const radio = make("input", { type: "radio", name: "eyes" });
      radio.checked = seat === this.#seat;
      radio.disabled = !radio.checked && !this.#review.known(seat);
      radio.addEventListener("change", () => this.#lookWith(seat, this.#at));
      const name = make("bdi", {}, nameOf(this.#view, seat));
      find("#summary .choice").append(make("label", {}, radio, name));
    }
  }

  async #fill() {
    try {
      await this.#review.fill(this.#seat, () => this.#drawGrades());
    } catch (error) {
      toast(excuse(error));
      setTimeout(() => this.#fill(), PAUSE_AFTER_FAILURE_MS);
    }
  }

  /**
   * @param {number} seat
   * @param {number} at
   */
  #lookWith(seat, at) {
    this.#seat = seat;
    this.#buttons = listMoves(this.#review, this.#view, (stop) => {
      this.#goTo(stop);
      scrollTo(0, 0);
    });
    this.#goTo(at);
  }

  /** @param {number} at */
  #goTo(at) {
    const { stops } = this.#review;
    this.#at = Math.max(0, Math.min(at, stops.length - 1));
    this.#commented = false;
    const { round, moves } = stops[this.#at];
    // As in the comment, it is the turn that led here. A deal has the round's first.
    const turn = { round, moves: Math.max(moves - 1, 0) };
    const seat = stops[moves ? this.#at : this.#at + 1]?.made?.seat;
    this.#everyHand.show(seat === undefined ? null : { view: this.#viewOf(seat), seat, turn });
    showEnds(this.#at, stops.length - 1);
    showCurrent(this.#buttons, this.#at);
    this.#table.show(this.#view, { round, moves, open: this.#open, instant: true });
    this.#drawGrades();
    history.replaceState({ ...history.state, at: this.#at }, "");
  }

  #drawGrades() {
    if (this.#retry) return;
    const view = this.#view;
    drawGraph(this.#review, this.#seat, this.#at, about(view, this.#seat, "study.chance_of"));
    drawSummary(this.#review, view);
    markMoves(this.#review, this.#buttons);
    find("#mistake").ariaDisabled = `${!this.#review.mistakes(this.#seat).length}`;
    find("#again").ariaDisabled = `${!this.#isSlip()}`;
    // Once it stands, a comment is left alone: it may be in the middle of being read.
    if (!this.#commented) this.#comment(this.#review.stops[this.#at], view);
  }

  /**
   * @param {Stop} stop
   * @param {TableView} view
   */
  #comment(stop, view) {
    const graded = this.#review.graded(stop);
    const luck = this.#review.rounds[this.#seat][stop.round - 1]?.luck;
    const seat = stop.made?.seat ?? this.#seat;
    const known = this.#review.knows(seat, stop.round);
    this.#commented = !known || Boolean(stop.made ? graded : luck !== undefined);
    find("#details").replaceChildren();
    if (!graded || !stop.made) {
      const title = stop.made
        ? moveSentence(view, stop.made)
        : t("page.round", { number: stop.round });
      /** @type {string | Node} */
      let text = about(view, seat, "study.never_shown");
      if (known && !this.#commented) text = thinking();
      else if (known)
        text = about(view, seat, "study.luck_of", { luck: percent(Number(luck), true) });
      const head = make("p", { class: "head" }, make("strong", {}, title));
      const plain = make("div", { class: "comment" }, head, make("p", { class: "reason" }, text));
      return find("#comment").replaceChildren(plain);
    }
    const choice = choiceOf(graded.advice, graded.move);
    const fine = isFine(graded.grade);
    const turn = { round: stop.round, moves: stop.moves - 1 };
    const lines = showMe(this.#table, this.#viewOf(stop.made.seat), turn);
    // The graph has the chance. The mover's own, from before the result, would seem to deny it.
    const made = remark(choice, choice.name, lines);
    const [best] = graded.advice.choices;
    if (!fine && best.move !== "F") find(".reason", made).append(" ", lines(best, best.name));
    find("#details").replaceChildren(details(graded.advice, graded.move, true, lines));
    if (this.#players.seat === 1 - stop.made.seat) {
      const to = t("study.spoken_to", { name: nameOf(view, stop.made.seat) });
      find(".reason", made).prepend(make("span", { class: "addressee" }, to), " ");
    }
    const grade = make("span", { "aria-hidden": "true" }, `${t(`coach.grade.${graded.grade}`)} · `);
    find("strong", made).append(" ", make("small", {}, grade, nameOf(view, stop.made.seat)));
    const outcome = view.rounds[stop.round - 1];
    if (outcome?.moves.length === stop.moves) {
      made.append(
        make("p", { class: "spoken" }, Object.values(verdictSentence(view, outcome)).join(" ")),
      );
    }
    find("#comment").replaceChildren(made);
  }

  #isSlip() {
    const graded = this.#review.graded(this.#review.stops[this.#at]);
    return graded !== undefined && !isFine(graded.grade);
  }

  #toMistake() {
    const places = this.#review
      .mistakes(this.#seat)
      .map((stop) => this.#review.stops.indexOf(stop));
    if (places.length) this.#goTo(places.find((place) => place > this.#at) ?? places[0]);
  }

  /** @param {Stop[]} stops */
  #practise(stops) {
    this.#retry = new Retry(this.#review, this.#table, stops, this.#view, (stop) => {
      this.#retry = null;
      find(".review").classList.remove("trying");
      this.#goTo(this.#review.stops.indexOf(stop));
      find("#mistake").focus({ preventScroll: true });
    });
    find(".review").classList.add("trying");
    scrollTo(0, 0);
    find(".near .hand").focus({ preventScroll: true });
    this.#retry.pose();
  }
}
