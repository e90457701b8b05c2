// One match as this tab sees it: it sends moves, and paces what the table shows.

import { ask, Refusal } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { savedMatch, saveMatch } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { drawLog } from "../../table/log.js";
import { Table } from "../../table/table.js";
import { Feed } from "./feed.js";
import { Coach } from "./hint.js";
import { showCover, showEnding, showGone, showScreen, showWaiting } from "./screens.js";

/** @import { MatchView } from "../../api/types.js" */

// A watcher has no reason to press anything, so a result gives way by itself.
const WATCHER_PAUSE_MS = 7000;

/** Sends a `shown` event whenever the page has caught up with `view`. */
export class Match extends EventTarget {
  /** @type {MatchView | null} The latest view. On one device it is a watcher's. */
  view = null;
  /** @type {MatchView | null} On one device, the view of whoever has lifted the cover. */
  #uncovered = null;
  #near = 0;
  /** @type {number | null} How many rounds' results the player has moved past. */
  #seen;
  #feed;
  #coach = new Coach(this);
  #presenting = Promise.resolve();
  #gone = false;
  /** The number of the round whose result was shown last. */
  #result = 0;
  #watcherTimer = 0;

  /**
   * @param {string} id
   * @param {string[]} tokens
   */
  constructor(id, tokens) {
    super();
    this.id = id;
    this.tokens = tokens;
    this.oneDevice = tokens.length === 2;
    this.#seen = savedMatch(id).seen;
    this.table = new Table(find(".table"), {
      onMove: async (move) => (await this.#coach.allows(move)) && this.move(move),
      onNext: () => this.#moveOn(),
      onScene: (view, scene) => drawLog(find(".log"), view, scene),
    });
    this.#feed = new Feed(id, this.oneDevice ? undefined : tokens[0], {
      onView: (view) => this.#accept(view),
      onLost: ({ status, message }) => {
        this.#gone = true;
        showGone(status === 404 ? t("page.gone_why") : message);
      },
      onConnection: (connected) => {
        find("#offline").hidden = connected;
      },
    });
    addEventListener("storage", () => {
      const { seen } = savedMatch(id);
      if (seen === null || seen <= (this.#seen ?? 0)) return;
      this.#seen = seen;
      this.#present();
    });
  }

  /** The token to act with: on one device, that of the seat to move. */
  get token() {
    return this.tokens[this.oneDevice ? (this.view?.turn ?? 0) : 0];
  }

  /**
   * Post to one of the match's routes, and show the view that follows.
   * @param {string} route
   * @param {unknown} [body]
   */
  async post(route, body) {
    const view = await ask("POST", `matches/${this.id}/${route}`, { token: this.token, body });
    if (this.oneDevice) await this.#feed.refresh();
    else this.#accept(view);
  }

  /** @param {string} move */
  async move(move) {
    try {
      await this.post("moves", { move, version: this.view?.version });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(error.status ? error.message : t("page.move_unsent"));
      await this.#feed.refresh();
    }
    await this.#presenting;
  }

  /** Show the hand of the seat to move, on one device. */
  async uncover() {
    this.#uncovered = await ask("GET", `matches/${this.id}`, { token: this.token });
    this.#present();
  }

  refresh() {
    return this.#feed.refresh();
  }

  stop() {
    this.#feed.stop();
  }

  /** @param {MatchView} view */
  #accept(view) {
    const known = this.view;
    if (known && (view.version < known.version || JSON.stringify(view) === JSON.stringify(known)))
      return;
    this.view = view;
    this.#seen = Math.max(this.#seen ?? view.rounds.length, roundsBehind(view));
    this.#save();
    this.#present();
  }

  #moveOn() {
    if (!this.view || this.#result <= Number(this.#seen)) return;
    // A watcher who has fallen behind skips to the latest result.
    const skipped = this.tokens.length ? 0 : this.view.rounds.length - 1;
    this.#seen = Math.max(this.#result, skipped);
    this.#save();
    this.#present();
  }

  #save() {
    const saved = savedMatch(this.id);
    const seen = Number(this.#seen);
    const own = saved.tokens.length > 0 && saved.tokens[0] === this.tokens[0];
    if (own && (saved.seen === null || saved.seen < seen)) saveMatch(this.id, { seen });
  }

  #present() {
    this.#presenting = this.#presenting
      .then(async () => {
        if (!this.view || this.#gone) return;
        await this.#show(this.view, Number(this.#seen));
        if (!this.#gone) this.dispatchEvent(new Event("shown"));
      })
      .catch(reportError);
  }

  /**
   * @param {MatchView} view
   * @param {number} seen
   */
  async #show(view, seen) {
    if (view.status === "waiting") return showWaiting(view);
    const near = this.oneDevice ? this.#near : (view.seat ?? 0);
    if (seen < view.rounds.length) return this.#showResult(view, seen + 1, near);
    if (view.status === "over") {
      showEnding(view, this.tokens.length > 0);
      return this.table.show(view, { near, instant: true });
    }
    if (this.oneDevice) return this.#showOneDevice(view);
    showScreen("table");
    const note =
      view.bot_preparing && view.turn !== view.seat ? t("page.bot_preparing") : undefined;
    await this.table.show(view, { note });
  }

  /**
   * @param {MatchView} view
   * @param {number} round
   * @param {number} near
   */
  async #showResult(view, round, near) {
    showScreen("table");
    const last = view.status === "over" && round === view.rounds.length;
    await this.table.show(view, {
      round,
      near,
      next: t(last ? "page.to_result" : "page.next_round"),
    });
    if (this.#result === round) return;
    this.#result = round;
    clearTimeout(this.#watcherTimer);
    if (!this.tokens.length)
      this.#watcherTimer = setTimeout(() => this.#moveOn(), WATCHER_PAUSE_MS);
  }

  /** @param {MatchView} view */
  async #showOneDevice(view) {
    if (this.#uncovered?.version === view.version) {
      showScreen("table");
      return this.table.show(this.#uncovered);
    }
    // The move is shown with the hand already turned down; the table swings round under the cover.
    if (this.#uncovered?.round === view.round) await this.table.show(view, { near: this.#near });
    this.#uncovered = null;
    this.#near = Number(view.turn);
    showCover(view);
    await this.table.show(view, { near: this.#near, instant: true });
  }
}

/**
 * How many rounds lie before the last one in which the viewer moved, perhaps in another browser.
 * @param {MatchView} view
 */
function roundsBehind(view) {
  const rounds = [...view.rounds, { number: view.round, moves: view.moves }];
  const joined = rounds.findLast(({ moves }) => moves.some(({ seat }) => seat === view.seat));
  return joined ? joined.number - 1 : 0;
}
