// The line above the table, on every screen: a lost connection, time running out, or who plays.

import { serverTime } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { announce, toast } from "../../lib/notices.js";
import { countdown, t } from "../../lib/texts.js";
import { about, nameOf } from "../../lib/words.js";

/** @import { MatchView } from "../../api/types.js" */
/** @import { Match } from "./match.js" */

// The banner warns for the last fifth of a move's time. It gets a minute, or a third of a short time.
const WARNING_SHARE = 0.2;
const LEAST_WARNING_SECONDS = 60;
const LONGEST_WARNING_SHARE = 1 / 3;

export class Banners {
  #match;
  #timer = find("#time-left");
  #sawOpenSeat = false;
  #wasSetAside = false;
  /** What was last announced, so that a ticking clock is not read out again and again. */
  #announced = "";

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  /** The seconds that the mover has left, once they are few enough to warn of. */
  secondsLeft() {
    const [left, whole] = [this.#timeLeft(), Number(this.#match.view?.move_seconds)];
    const least = Math.min(LEAST_WARNING_SECONDS, whole * LONGEST_WARNING_SHARE);
    return left !== null && left <= Math.max(least, whole * WARNING_SHARE) ? left : null;
  }

  #timeLeft() {
    const { view, connected, gone } = this.#match;
    // An outage puts the deadline off, so without a connection it is not known.
    if (!view?.deadline || !connected || gone) return null;
    const whole = Number(view.move_seconds);
    const left = view.can_claim ? 0 : Math.min(whole, view.deadline - serverTime());
    return Math.max(0, Math.ceil(left));
  }

  /** Until the banner warns, the time stands quietly beside the mover's name. */
  #drawTimeLeft() {
    const [{ view }, left] = [this.#match, this.#timeLeft()];
    this.#timer.hidden = left === null || this.secondsLeft() !== null;
    if (!view || left === null || this.#timer.hidden) return;
    const plate = find(`.${view.turn === (view.seat ?? 0) ? "near" : "far"} .plate`);
    if (this.#timer.parentNode !== plate) find(".markers", plate).after(this.#timer);
    const time = countdown(left);
    find("[aria-hidden]:last-child", this.#timer).textContent = countdown(left, "short");
    find(".spoken", this.#timer).textContent = about(view, Number(view.turn), "page.time_left", {
      time,
    });
  }

  draw() {
    this.#drawTimeLeft();
    const [name, text] = this.#news();
    for (const banner of document.querySelectorAll(".banner")) {
      banner.toggleAttribute("hidden", banner.id !== name);
    }
    if (name) find(`#${name} span`).textContent = text;
    const news = `${name} ${name === "watcher" || this.#match.view?.version} ${this.secondsLeft() === 0}`;
    if (name && news !== this.#announced) {
      const covered = document.querySelector("dialog[open], #panel:popover-open");
      (covered && name !== "offline" ? toast : announce)(text);
    }
    this.#announced = news;
  }

  /** @returns {[string, string]} the banner to show, if any, and its text */
  #news() {
    const { view, connected, gone } = this.#match;
    if (!connected && !gone) return ["offline", t("page.offline")];
    if (!view || gone) return ["", ""];
    this.#sawOpenSeat ||= view.seat_open;
    if (this.#wasSetAside && !view.set_aside && view.league) toast(t("club.counts_again"));
    this.#wasSetAside = view.set_aside;
    const left = this.secondsLeft();
    if (left !== null) return clock(view, left);
    if (view.set_aside && view.status === "playing") return ["watcher", t("club.set_aside")];
    if (view.seat !== null || view.opponent !== "friend" || view.status !== "playing")
      return ["", ""];
    const names = { host: nameOf(view, 0), guest: nameOf(view, 1) };
    return ["watcher", t(this.#sawOpenSeat ? "page.seat_taken" : "page.seats_taken", names)];
  }
}

/**
 * @param {MatchView} view
 * @param {number} left seconds
 * @returns {[string, string]}
 */
function clock(view, left) {
  const mover = Number(view.turn);
  if (left) {
    const atResult = mover === view.seat && find(".table").dataset.phase === "verdict";
    const time = countdown(left);
    const text = atResult
      ? t("page.next_round_runs", { time })
      : about(view, mover, "page.time_left", { time });
    return ["clock", text];
  }
  const text = about(view, mover, "page.time_up", { other: nameOf(view, 1 - mover) });
  if (view.seat !== 1 - mover) return ["clock", text];
  const came = [view, ...view.rounds].some(({ moves }) => moves.some(({ seat }) => seat === mover));
  // In a league, whoever has seen their hand has come too, and only the server knows that.
  const otherwise = view.league ? "club.end_match" : "page.call_off";
  find("#claim button").textContent = t(came ? "page.claim" : otherwise);
  return ["claim", text];
}
