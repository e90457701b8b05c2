// The table: it is given views, and reports the chosen move. It knows no rules and no network.

import { find, make } from "../lib/dom.js";
import { announce, confirmed } from "../lib/notices.js";
import { screenChanged } from "../lib/slips.js";
import { sound } from "../lib/sound.js";
import { setting } from "../lib/storage.js";
import { t } from "../lib/texts.js";
import { about, cardName, moveSentence, nameOf, verdictSentence } from "../lib/words.js";
import { Cards } from "./cards.js";
import { Controls, consequence } from "./controls.js";
import { Figures } from "./figures.js";
import { beat, sleep } from "./motion.js";
import { sceneOf } from "./scene.js";
import { award, turnUpHands, writeVerdict } from "./showdown.js";

/** @import { Option, TableView } from "../api/types.js" */
/** @import { Moment, Scene } from "./scene.js" */

/**
 * @typedef {object} Manner
 * @property {boolean} [instant] go straight there: no deal, no pauses, no showdown
 * @property {string} [next] the label of a button that takes the place of the actions
 * @property {string | Node} [note] what the status line says, in place of whose turn it is
 */

/**
 * @typedef {object} Listeners
 * @property {(move: string) => unknown} onMove no other move is offered until it has settled
 * @property {() => void} [onNext]
 * @property {(view: TableView, scene: Scene) => void} [onScene] after each step that is shown
 */

const PAUSE_MS = 750;
const QUICK_PAUSE_MS = 100;
const LINE_PAUSE_MS = 900;
// More missed moves than this are not replayed one by one.
const MOST_STEPS = 4;

export class Table {
  #root;
  #listeners;
  #cards;
  #figures;
  #controls;
  /** @type {{view: TableView, scene: Scene, manner: Manner} | null} */
  #shown = null;
  /** @type {HTMLElement | null} */
  #touched = null;
  #queue = Promise.resolve();
  #pending = 0;
  #lastStep = 0;
  #news = "";
  /** The round in which the table last took presses. */
  #restedIn = "";
  /** @type {{view: TableView, how: Moment & Manner} | null} What the page asked for last. */
  #asked = null;
  /** @type {(() => void) | null} Set while a line is shown in its place. */
  #onLineEnd = null;

  /**
   * @param {HTMLElement} root the markup of parts/table.html
   * @param {Listeners} listeners
   */
  constructor(root, listeners) {
    this.#root = root;
    this.#listeners = listeners;
    this.#cards = new Cards(root);
    this.#figures = new Figures(root);
    this.#controls = new Controls(root, {
      onLook: (option) => this.#look(option),
      onChoose: (option, card) => this.#choose(option, card),
    });
    find(".next", root).addEventListener("click", ({ detail }) => {
      if (detail > 1) return;
      screenChanged();
      listeners.onNext?.();
    });
    addEventListener("settings", () => {
      if (this.#shown && !this.#pending) this.#draw(this.#shown.view, this.#shown.scene);
    });
  }

  /**
   * Bring the table to a moment of a view, move by move where it follows from what is shown.
   * Calls take their turns; the promise settles when this one is on the table.
   * @param {TableView} view
   * @param {Moment & Manner} how
   */
  show(view, how = {}) {
    const instant = how.instant || Boolean(this.#onLineEnd);
    this.#setLine(null);
    this.#asked = { view, how };
    return this.#enqueue(view, { ...how, instant });
  }

  /**
   * Play a finished round that is not the page's own. It stays until `resume` or the next `show`.
   * @param {TableView} view
   * @param {number} from how many of its moves are made at once
   * @param {number} until after how many it stops
   * @param {() => void} onEnd
   */
  async digress(view, from, until, onEnd) {
    this.#setLine(onEnd);
    for (let moves = from; moves <= until && this.#onLineEnd === onEnd; moves++) {
      await this.#enqueue(view, { moves, instant: moves === from, note: "" });
      if (moves < until) await sleep(setting("quick") ? LINE_PAUSE_MS / 3 : LINE_PAUSE_MS);
    }
  }

  /** Leave a line, if one is shown. */
  resume() {
    if (this.#onLineEnd && this.#asked) this.show(this.#asked.view, this.#asked.how);
  }

  /** @param {(() => void) | null} onEnd */
  #setLine(onEnd) {
    this.#onLineEnd?.();
    this.#onLineEnd = onEnd;
    this.#root.classList.toggle("digressing", Boolean(onEnd));
  }

  /**
   * @param {TableView} view
   * @param {Moment & Manner} how
   */
  #enqueue(view, how) {
    const shown = this.#queue.then(() => this.#goTo(view, how));
    this.#queue = shown.catch(() => {});
    return this.#whileBusy(() => shown);
  }

  /**
   * Have the status line say this and nothing else, until it is told "".
   * @param {string} news
   */
  tell(news) {
    if (news === this.#news) return;
    this.#news = news;
    this.#look(null);
    if (news) announce(news);
  }

  /** @param {() => unknown} work */
  async #whileBusy(work) {
    this.#pending++;
    this.#root.ariaBusy = "true";
    this.#controls.offer([]);
    try {
      await work();
    } finally {
      if (--this.#pending === 0) this.#rest();
    }
  }

  /**
   * @param {TableView} view
   * @param {Moment & Manner} how
   */
  async #goTo(view, how) {
    const goal = sceneOf(view, how);
    const at = (/** @type {number} */ moves) => sceneOf(view, { ...how, moves });
    const shown = this.#shown;
    const sameRound = shown?.view.id === view.id && shown.scene.round === goal.round;
    let made = sameRound && leadsTo(shown.scene, goal) ? shown.scene.moves.length : null;
    if (!sameRound && !how.instant && goal.moves.length <= 1) {
      await this.#deal(view, at(0));
      made = 0;
    }
    if (made !== null && !how.instant) {
      if (goal.moves.length - made > MOST_STEPS) {
        made = goal.moves.length - 1;
        this.#draw(view, at(made));
      }
      for (; made < goal.moves.length; made++) await this.#step(view, at(made + 1));
    }
    this.#draw(view, goal, how);
  }

  /**
   * @param {TableView} view
   * @param {Scene} scene
   */
  async #deal(view, scene) {
    sound("deal");
    this.#hideNext();
    this.#cards.glide(() => this.#label(view, { ...scene, totals: [null, null], live: false }));
    this.#say(t("page.round", { number: scene.round }));
    await this.#cards.deal(scene);
    this.#draw(view, scene);
    this.#lastStep = performance.now();
    const hand = view.seat === null ? [] : scene.hands[view.seat];
    const cards = hand.map((card) => cardName(Number(card))).join(", ");
    announce(
      `${t("page.round", { number: scene.round })}. ${cards && t("page.your_hand", { cards })}`,
    );
  }

  /**
   * @param {TableView} view
   * @param {Scene} scene
   */
  async #step(view, scene) {
    const before = this.#shown?.scene ?? scene;
    const made = scene.moves[scene.moves.length - 1];
    if (made.seat !== view.seat && !document.hidden) {
      const pause = setting("quick") ? QUICK_PAUSE_MS : PAUSE_MS;
      await sleep(this.#lastStep + pause - performance.now());
    }
    const sentence = moveSentence(view, made);
    if (scene.outcome) {
      const stage = { root: this.#root, cards: this.#cards, figures: this.#figures };
      this.#say(sentence);
      announce(sentence);
      if (made.move === "K") await turnUpHands(stage, view, before, scene, made.seat);
      this.#draw(view, scene);
      award(stage, view, scene, scene.outcome);
      const { who, why } = verdictSentence(view, scene.outcome);
      announce(`${who} ${why}`);
    } else {
      sound("card");
      this.#draw(view, scene, {}, () => this.#cards.carry(scene, made, this.#touched));
      announce(`${sentence} ${t("page.limit_is", made)} ${turnSentence(view, scene)}`);
      await beat(made.seat === view.seat ? 420 : 260);
    }
    this.#lastStep = performance.now();
  }

  /**
   * @param {TableView} view
   * @param {Scene} scene
   * @param {Manner} manner
   * @param {() => void} [carry]
   */
  #draw(view, scene, manner = this.#pending ? {} : (this.#shown?.manner ?? {}), carry) {
    this.#shown = { view, scene, manner };
    this.#cards.glide(() => {
      carry?.();
      this.#cards.lay(scene);
      this.#label(view, scene);
      this.#look(null);
    });
    this.#listeners.onScene?.(view, scene);
  }

  /**
   * Everything but the cards.
   * @param {TableView} view
   * @param {Scene} scene
   */
  #label(view, scene) {
    const { dataset } = this.#root;
    const side = (/** @type {number | null} */ seat) =>
      seat === null ? "" : seat === scene.near ? "near" : "far";
    dataset.phase = scene.outcome ? "verdict" : "play";
    dataset.turn = side(scene.turn);
    dataset.winner = side(scene.outcome?.winner ?? null);
    this.#root.classList.toggle("watched", view.seat === null);
    const top = scene.pile.at(-1);
    const draw = t(top ? "page.do.D" : "page.word.D", { card: top });
    find("button[data-move=D] span", this.#root).textContent = draw;
    this.#figures.draw(view, scene, scene.live && setting("counter") ? view.counter : null);
    if (scene.outcome) writeVerdict(this.#root, view, scene.outcome);
  }

  /** Hand the table back to the player. */
  #rest() {
    this.#root.ariaBusy = "false";
    if (!this.#shown) return;
    const { view, scene, manner } = this.#shown;
    this.#controls.offer(scene.live && scene.turn === view.seat ? view.options : []);
    const next = find(".next", this.#root);
    const appears = next.hidden && manner.next;
    if (appears || this.#restedIn !== `${view.id} ${scene.round}`) screenChanged();
    this.#restedIn = `${view.id} ${scene.round}`;
    if (manner.next) next.hidden = false;
    else this.#hideNext();
    find("span", next).textContent = manner.next ?? "";
    if (appears) next.focus({ preventScroll: true });
  }

  /** A hidden button would drop the focus, so that goes to the hand. */
  #hideNext() {
    const next = find(".next", this.#root);
    if (next.matches(":focus")) find(".near .hand", this.#root).focus({ preventScroll: true });
    next.hidden = true;
  }

  /** @param {Option | null} option */
  #look(option) {
    if (!this.#shown) return;
    const { view, scene, manner } = this.#shown;
    const movesCard = option?.legal && /^[PDX]/.test(option.move);
    this.#figures.lookAhead(scene, movesCard ? option : null);
    if (this.#news) {
      this.#say(this.#news);
    } else if (!option) {
      const last = scene.moves.at(-1);
      this.#say(manner.note ?? turnSentence(view, scene), last ? moveSentence(view, last) : "");
    } else if (!option.legal) {
      this.#say(consequence(option));
    } else if (movesCard) {
      const again = this.#controls.awaitsSecondTap ? t("page.tap_again") : "";
      this.#say(again, consequence(option));
    } else {
      this.#say("", t(`page.means.${option.move}`, { name: nameOf(view, 1 - Number(view.seat)) }));
    }
  }

  /**
   * @param {string | Node} stressed
   * @param {string} lead
   */
  #say(stressed, lead = "") {
    const line = make("span", {}, lead, " ", make("strong", {}, stressed));
    find(".say", this.#root).replaceChildren(line);
  }

  /**
   * @param {Option} option
   * @param {HTMLElement | null} card
   */
  async #choose(option, card) {
    const view = this.#shown?.view;
    if (!view) return;
    if (!option.legal) {
      this.#look(option);
      announce(consequence(option));
      return;
    }
    if (option.move === "F") {
      const cost = t("page.means.F", { name: nameOf(view, 1 - Number(view.seat)) });
      if (!(await confirmed(t("page.fold_ask"), cost, t("page.word.F")))) return;
      // Another tab may have moved while the question was open.
      if (this.#shown?.view.moves.length !== view.moves.length) return;
      if (this.#shown.view.round !== view.round) return;
    }
    this.#touched = card;
    await this.#whileBusy(() => this.#listeners.onMove(option.move));
  }
}

/**
 * @param {Scene} earlier
 * @param {Scene} later
 */
function leadsTo(earlier, later) {
  const sameMoves = earlier.moves.every(({ move }, index) => later.moves[index]?.move === move);
  return sameMoves && earlier.near === later.near;
}

/**
 * @param {TableView} view
 * @param {Scene} scene
 */
function turnSentence(view, { turn }) {
  return turn === null ? "" : about(view, turn, "page.turn");
}
