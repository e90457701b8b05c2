// What waits for the player and what they have played, kept up to date.

import { Feed } from "../../api/feed.js";
import { find, make, picture, ROOT } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { isClaimable, isOffer, line } from "../../player/line.js";
import { gatherSeats } from "../../player/session.js";

/** @import { DatedSummary, Home, Prompt } from "../../api/types.js" */

const POLL_MS = 5000;
const PAST = 5;
const MORE = 24;

/** Sends `change` whenever `home` has changed. Other parts of the page draw themselves from that. */
class Overview extends EventTarget {
  /** @type {Home | null} Null while the browser holds no player. */
  home = null;
  /** @type {DatedSummary[]} No stream tells of these. */
  strays = [];
  /** @type {Feed<Home> | null} */
  #feed = null;
  // Two lines leave room for Play on a phone's first screen.
  #shown = { unfinished: 2, past: PAST };
  #drawn = "";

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
    // Drawing the same lists again would only drop the focus.
    const now = JSON.stringify([this.home, this.strays]);
    if (now === this.#drawn) return;
    this.#drawn = now;
    const own = this.home?.matches ?? [];
    const strays = this.strays.filter(({ id }) => !own.some((match) => match.id === id));
    const matches = [...own, ...strays].sort((a, b) => b.updated_at - a.updated_at);
    const open = matches.filter(({ status }) => status !== "over");
    const waiting = [...(this.home?.prompts ?? []), ...open].sort(byUrgency);
    this.#drawList("unfinished", waiting);
    this.#drawList(
      "past",
      matches.filter(({ status }) => status === "over"),
    );
    const count = waiting.filter((each) => urgency(each) > 1).length;
    document.title = `${count ? `(${count}) ` : ""}${t("page.title")}`;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {"unfinished" | "past"} name
   * @param {(DatedSummary | Prompt)[]} entries
   */
  #drawList(name, entries) {
    const section = find(`#${name}`);
    const list = find(".matches", section);
    const focused = list.querySelector("li:focus-within a")?.getAttribute("href");
    const lines = entries
      .slice(0, this.#shown[name])
      .map((each) => ("link" in each ? promptLine(each) : line(each, () => this.refresh())));
    section.hidden = !entries.length;
    list.replaceChildren(...lines);
    [...list.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
    const more = find(".more", section);
    more.hidden = entries.length === lines.length;
    more.onclick = () => {
      this.#shown[name] += MORE;
      this.#drawList(name, entries);
      find(`li:nth-child(${lines.length + 1}) a`, list).focus();
    };
  }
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
  const href = new URL(link, ROOT).href;
  const text = make("span", { class: "lit" }, t(key, params));
  return make("li", { class: "prompt" }, make("a", { href }, text, picture("icon-next", "icon")));
}
