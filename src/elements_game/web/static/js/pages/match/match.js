// One match as this tab sees it: it sends moves, and paces what the table shows.

import { areOwnTokens, ask, Refusal } from "../../api/client.js";
import { Feed } from "../../api/feed.js";
import { find } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { preparing } from "../../lib/preparing.js";
import { savedMatch, saveMatch } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { drawLog } from "../../table/log.js";
import { Table } from "../../table/table.js";
import { Coach } from "./hint.js";
import { showCover, showEnding, showGone, showScreen, showWaiting } from "./screens.js";
import { owedSeat, sitDown } from "./seat.js";

/** @import { MatchView, NewMove } from "../../api/types.js" */

// A watcher has no reason to press anything, so a result gives way by itself.
const WATCHER_PAUSE_MS = 7000;
const SENDING_AFTER_MS = 300;

/** Sends `shown` when the page has caught up with `view` or `gone`, and `connection` for `connected`. */
export class Match extends EventTarget {
  /** @type {MatchView | null} The latest view. On one device it is a watcher's. */
  view = null;
  connected = true;
  /** Whether this page has nothing more to show of the match. */
  gone = false;
  /** @type {MatchView | null} On one device, the view of whoever has lifted the cover. */
  #uncovered = null;
  /** How often the page was left. An answer from before that lifts no cover. */
  #absences = 0;
  #near = 0;
  /** @type {number | null} How many rounds' results the player has moved past. */
  #seen;
  #feed;
  #coach = new Coach(this);
  #presenting = Promise.resolve();
  /** Called when a later version comes, which answers a move as well as its own request does. */
  #onNews = () => {};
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
    this.#seen = savedMatch(id).seen;
    this.table = new Table(find(".table"), {
      onMove: async (move) => (await this.#coach.allows(move)) && this.move(move),
      onNext: () => this.#moveOn(),
      onScene: (view, scene) => drawLog(find(".log"), view, scene),
    });
    this.#feed = this.#follow();
    addEventListener("pagehide", () => this.#cover());
    document.addEventListener("visibilitychange", () => document.hidden && this.#cover());
    addEventListener("storage", () => {
      const { seen } = savedMatch(id);
      if (seen === null || seen <= (this.#seen ?? 0)) return;
      this.#seen = seen;
      this.#present();
    });
  }

  #follow() {
    const caller = this.oneDevice ? { withoutPlayer: true } : { token: this.tokens[0] };
    const source = { path: `matches/${this.id}`, caller };
    return new Feed(source, {
      onView: (/** @type {MatchView} */ view) => this.#receive(view),
      onLost: async (refusal) => {
        this.gone = true;
        await showGone(this.id, this.view, refusal, this.token);
        this.dispatchEvent(new Event("shown"));
      },
      onConnection: (connected) => {
        if (connected === this.connected) return;
        this.connected = connected;
        this.dispatchEvent(new Event("connection"));
      },
    });
  }

  get oneDevice() {
    return this.tokens.length === 2;
  }

  /** The token to act with: on one device, that of the seat to move. */
  get token() {
    return this.tokens[this.oneDevice ? (this.view?.turn ?? 0) : 0];
  }

  /**
   * Post to one of the match's routes, and show the view that follows.
   * @param {"moves" | "resign" | "claim"} route
   * @param {NewMove} [body]
   * @param {string} [token]
   */
  async post(route, body, token = this.token) {
    const view = await ask("POST", `matches/${this.id}/${route}`, { token, body });
    if (this.oneDevice) await this.#feed.refresh();
    else this.#accept(view);
  }

  /** @param {string} move */
  async move(move) {
    const version = this.view?.version ?? 0;
    const slow = setTimeout(() => this.table.tell(t("page.sending")), SENDING_AFTER_MS);
    await new Promise((resolve, reject) => {
      const settle = () => {
        clearTimeout(slow);
        // A later move may be under way by now.
        if (this.#onNews === settle) this.table.tell("");
        resolve(null);
      };
      this.#onNews = settle;
      this.post("moves", { move, version })
        .catch((error) => {
          if (!(error instanceof Refusal)) throw error;
          if (error.status) toast(error.message);
          else if (this.view?.version === version) toast(t("page.move_unsent"));
          this.#feed.refresh();
        })
        .then(settle, reject);
    });
    await this.#presenting;
  }

  /** Show the hand of the seat to move, on one device. */
  async uncover() {
    const absences = this.#absences;
    const view = await ask("GET", `matches/${this.id}`, { token: this.token });
    if (absences !== this.#absences) return;
    this.#uncovered = view;
    this.#present();
  }

  refresh() {
    return this.#feed.refresh();
  }

  /** Show no more: the page is about to go. */
  stop() {
    this.gone = true;
    this.#feed.stop();
  }

  /** @param {string[]} tokens */
  sitDown(tokens) {
    if (this.gone) return;
    this.stop();
    sitDown(this.id, tokens);
  }

  /** Whoever comes back to the page may be the other player. */
  #cover() {
    const { view } = this;
    this.#absences++;
    if (!view || !this.#uncovered || this.gone) return;
    this.#uncovered = null;
    if (view.status === "playing" && this.#seen === view.rounds.length) showCover(view);
    this.#present();
  }

  /** @param {MatchView} view */
  async #receive(view) {
    const owed = this.tokens.length ? [] : await owedSeat(view);
    if (areOwnTokens(owed)) return this.sitDown(owed);
    if (owed.length && !this.gone) {
      // The stream may still be a watcher's, and on one device it must become one.
      this.tokens = owed;
      this.#feed.stop();
      this.#feed = this.#follow();
      if (this.oneDevice) return;
    }
    this.#accept(view);
  }

  /** @param {MatchView} view */
  #accept(view) {
    const known = this.view;
    if (known && (view.version < known.version || JSON.stringify(view) === JSON.stringify(known)))
      return;
    this.view = view;
    if (known && view.version > known.version) this.#onNews();
    // A player who has yet to move has seen no result, though the other may have folded at once.
    const moved = lastRoundPlayed(view);
    const unknown = view.seat !== null && !moved ? 0 : view.rounds.length;
    this.#seen = Math.max(this.#seen ?? unknown, moved - 1);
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
    const own = !areOwnTokens(this.tokens) || saved.tokens[0] === this.tokens[0];
    if (!own || !this.tokens.length || !this.view) return;
    if (saved.seen === null || saved.seen < seen) saveMatch(this.id, { seen });
    const { expires_at: expires, rematch_of: rematchOf } = this.view;
    if (saved.expires !== expires) saveMatch(this.id, { expires, rematchOf });
  }

  #present() {
    this.#presenting = this.#presenting
      .then(async () => {
        if (!this.view || this.gone) return;
        await this.#show(this.view, Number(this.#seen));
        if (!this.gone) this.dispatchEvent(new Event("shown"));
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
    const waits = view.bot_preparing && view.turn !== view.seat;
    const words = t("page.bot_preparing");
    const note = waits ? (view.opponent === "sage" ? preparing(words) : words) : undefined;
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
 * The number of the last round in which the viewer moved, perhaps in another browser, or 0.
 * @param {MatchView} view
 */
function lastRoundPlayed(view) {
  const rounds = [...view.rounds, { number: view.round, moves: view.moves }];
  const joined = rounds.findLast(({ moves }) => moves.some(({ seat }) => seat === view.seat));
  return joined?.number ?? 0;
}
