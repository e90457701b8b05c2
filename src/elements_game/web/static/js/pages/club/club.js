// The club as the server last told it, and the ways to change it.

import { ask } from "../../api/client.js";
import { Feed } from "../../api/feed.js";
import { history, location } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { t, timeSpan } from "../../lib/texts.js";
import { lengthName, levelName } from "../../lib/words.js";

/** @import { ClubTable, ClubView, Known, LeagueLine, Method, RouteOf } from "../../api/types.js" */

const POLL_MS = 3000;
const query = new URLSearchParams(location.search);

/** Sends `change` with each new view, and `lost` once the player may not see it any more. */
class Club extends EventTarget {
  id = find("main").dataset.club ?? "";
  path = /** @type {const} */ (`clubs/${this.id}`);
  onBigScreen = query.has("tv");
  /** @type {ClubView | null} */
  #view = null;
  /** @type {Feed<ClubView> | null} */
  #feed = null;

  get view() {
    if (!this.#view) throw new Error("The club has not arrived yet");
    return this.#view;
  }

  get organises() {
    return this.view.you === this.view.organiser;
  }

  follow() {
    this.stop();
    const chosen = query.get("league")?.match(/^\w{1,32}/);
    const search = chosen ? `?league=${chosen}` : "";
    this.#feed = new Feed(
      { path: this.path + search, events: `${this.path}/events${search}`, pollMs: POLL_MS },
      {
        onView: (/** @type {ClubView} */ view) => {
          if (chosen && this.onBigScreen && isOvertaken(view)) return this.#followLatest();
          this.#view = view;
          this.dispatchEvent(new Event("change"));
        },
        onLost: () => this.dispatchEvent(new Event("lost")),
        onConnection: (connected) => {
          find("#trouble").textContent = connected ? "" : t("page.retrying");
        },
      },
    );
  }

  /** Nobody stands at a television to choose the next league. */
  #followLatest() {
    query.delete("league");
    history.replaceState(null, "", this.address({ league: null }));
    this.follow();
  }

  stop() {
    this.#feed?.stop();
  }

  /**
   * Ask for a change, and show what came of it even if the stream is down.
   * @template {Method} Verb
   * @template {string} Path
   * @param {Verb} method
   * @param {Known<Verb, Path>} path below api/
   * @param {RouteOf<Verb, Path>["body"]} [body]
   */
  async change(method, path, body) {
    try {
      return await ask(method, path, { body });
    } finally {
      await this.#feed?.refresh();
    }
  }

  /**
   * This page's address with other choices. Null takes one away.
   * @param {{league?: string | null, tv?: string | null}} choices
   */
  address(choices) {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries(choices)) {
      if (value === null) url.searchParams.delete(name);
      else url.searchParams.set(name, value);
    }
    return url.href;
  }

  /** @param {string} id of a player or a bot */
  nameOf(id) {
    const who = this.view.people[id];
    if (!who || who.kind === "deleted") return t("club.deleted_player");
    if (who.kind === "bot") return levelName(who.name ?? "");
    return who.name ?? t("club.nameless", { id: id.slice(0, 4) });
  }

  /** @param {string} id */
  member(id) {
    return this.view.members.find(({ player }) => player === id);
  }

  /** @param {string} id */
  entrant(id) {
    return this.view.league?.standings.find(({ player }) => player === id);
  }

  /**
   * The league's result between two.
   * @param {string} one
   * @param {string} other
   */
  result(one, other) {
    return this.view.league?.results.find(({ winner, loser }) =>
      winner === one ? loser === other : winner === other && loser === one,
    );
  }

  /**
   * Whom an entrant has yet to play in the league.
   * @param {string} id
   */
  opponents(id) {
    const own = (this.view.league?.pairings ?? []).filter((pair) => pair.includes(id));
    return own.map(([first, second]) => (first === id ? second : first));
  }

  /**
   * The league's unfinished match between two.
   * @param {string} one
   * @param {string} other
   */
  table(one, other) {
    const { tables, league } = this.view;
    return tables.find(
      ({ players, league: id }) =>
        id === league?.id && players.includes(one) && players.includes(other),
    );
  }
}

/**
 * Whether the league that is shown has ended while another runs.
 * @param {ClubView} view
 */
function isOvertaken({ league, leagues }) {
  return Boolean(league?.ended_at) && leagues.some(({ ended_at }) => !ended_at);
}

export const club = new Club();

/** @param {LeagueLine} league */
export function leagueName({ name, number }) {
  return name ?? t("club.league", { number });
}

/** @param {Pick<ClubTable, "target" | "move_seconds">} terms */
export function termsOf(terms) {
  return t("club.terms", { length: lengthName(terms), time: timeSpan(terms.move_seconds) });
}

/**
 * Whether both players are expected to stay at the table.
 * @param {Pick<ClubTable, "move_seconds">} terms
 */
export function isQuick({ move_seconds }) {
  return move_seconds < 3600;
}
