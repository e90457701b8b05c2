// What waits for the player and what they have played, kept up to date.

import { Feed } from "../../api/feed.js";
import { pageUrl } from "../../lib/address.js";
import { find, make, picture } from "../../lib/dom.js";
import { section } from "../../lib/lists.js";
import { attempt } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { expiredLine, isClaimable, isOffer, line } from "../../player/line.js";
import { awaited, lobby } from "../../player/lobby.js";
import { gatherSeats } from "../../player/session.js";

/** @import { DatedSummary, Home, Prompt } from "../../api/types.js" */

const POLL_MS = 5000;
const PAST = 5;

/** Sends `change` with each new `home`. Other parts of the page draw themselves from that. */
class Overview extends EventTarget {
  /** @type {Home | null} Null while the browser holds no player. */
  home = null;
  /** @type {DatedSummary[]} No stream tells of these. */
  strays = [];
  /** @type {Feed<Home> | null} */
  #feed = null;
  #sections = [
    // Two lines leave room for Play on a phone's first screen.
    section("#unfinished", 2, () => this.#lines(this.#waiting())),
    section("#past", PAST, () => [
      ...(this.home?.expired ?? []).map(expiredLine),
      ...this.#lines(this.#matches().filter(isOver)),
    ]),
  ];

  constructor() {
    super();
    // A wait that ends takes its match along, so only one that begins needs this.
    lobby.addEventListener("change", () => awaited() && this.#draw());
  }

  async refresh() {
    const { player, strays } = await gatherSeats();
    this.strays = strays;
    if (player?.id !== this.home?.player.id) this.#leave();
    if (!player) return this.#draw();
    if (this.#feed) return this.#feed.refresh();
    this.#feed = new Feed(
      { path: "me/home", events: "me/events", pollMs: POLL_MS },
      {
        onView: (/** @type {Home} */ home) => {
          this.home = home;
          this.#draw();
        },
        onLost: () => {
          this.#leave();
          attempt(() => this.refresh());
        },
        onConnection: (connected) =>
          find("#trouble").replaceChildren(...(connected ? [] : [t("page.retrying")])),
      },
    );
  }

  #leave() {
    this.#feed?.stop();
    this.#feed = this.home = null;
  }

  #draw() {
    for (const draw of this.#sections) draw();
    const count = this.#waiting().filter((each) => urgency(each) > 1).length;
    document.title = `${count ? `(${count}) ` : ""}${t("page.title")}`;
    this.dispatchEvent(new Event("change"));
  }

  #matches() {
    const own = this.home?.matches ?? [];
    const strays = this.strays.filter(({ id }) => !own.some((match) => match.id === id));
    return [...own, ...strays].sort((a, b) => b.updated_at - a.updated_at);
  }

  #waiting() {
    const open = this.#matches().filter((match) => !isOver(match) && match.id !== awaited());
    return [...(this.home?.prompts ?? []), ...open].sort(byUrgency);
  }

  /** @param {(DatedSummary | Prompt)[]} entries */
  #lines(entries) {
    return entries.map((each) =>
      "link" in each ? promptLine(each) : line(each, () => this.refresh()),
    );
  }
}

/** @param {DatedSummary} match */
function isOver({ status }) {
  return status === "over";
}

export const overview = new Overview();

/**
 * A running clock comes first, then whatever else someone waits for, then a turn with no hurry.
 * @param {DatedSummary | Prompt} entry
 */
function urgency(entry) {
  if ("link" in entry || isOffer(entry) || isClaimable(entry)) return 2;
  if (entry.turn === entry.seat) return entry.deadline ? 3 : 1;
  return 0;
}

/**
 * @param {DatedSummary | Prompt} a
 * @param {DatedSummary | Prompt} b
 */
function byUrgency(a, b) {
  const due = (/** @type {DatedSummary | Prompt} */ entry) =>
    "link" in entry || urgency(entry) < 3 ? 0 : Number(entry.deadline);
  return urgency(b) - urgency(a) || due(a) - due(b);
}

/** @param {Prompt} prompt */
function promptLine({ key, params, link }) {
  const href = pageUrl(link);
  const text = make("span", { class: "lit" }, t(key, params));
  return make(
    "li",
    { class: "prompt", "data-key": link },
    make("a", { href }, text, picture("icon-next", "icon")),
  );
}
