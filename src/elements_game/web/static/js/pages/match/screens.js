// What the match page shows before, over and after the table.

import { matchUrl } from "../../api/client.js";
import { find, make } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { moment, t } from "../../lib/texts.js";
import { about, lengthName, moveSentence, nameOf, youIn } from "../../lib/words.js";
import { showLink } from "./links.js";

/** @import { MatchView } from "../../api/types.js" */

const OVER_THE_TABLE = ["cover", "ending"];

/**
 * Show one screen, and move the focus there if it is new.
 * @param {"table" | "invite" | "join" | "wait" | "cover" | "ending" | "gone"} name
 */
export function showScreen(name) {
  const main = find("main");
  if (main.dataset.screen === name) return;
  const first = !main.dataset.screen;
  main.dataset.screen = name;
  document.body.classList.toggle("seated", name === "table" || OVER_THE_TABLE.includes(name));
  find(".table").inert = name !== "table";
  for (const screen of main.querySelectorAll(".screen")) {
    screen.toggleAttribute("hidden", screen.id !== name);
  }
  const focus = name === "table" ? ".near .hand" : `#${name} [data-focus]`;
  if (!first || name === "cover") find(focus).focus({ preventScroll: true });
}

/** @param {MatchView} view */
export function showWaiting(view) {
  const host = nameOf(view, 1 - Number(view.waiting_for));
  const expiry = view.expires_at ? t("page.expires", { time: moment(view.expires_at) }) : "";
  if (view.seat_open && view.seat !== null) {
    find("#invite .expiry").textContent = expiry;
    showScreen("invite");
    attempt(() => showLink(find("#invite .link-box"), view.id));
  } else if (view.seat_open || view.seat === view.waiting_for) {
    const named = view.names[0] || !view.seat_open;
    find("#join h2").textContent = named ? t("page.invites", { name: host }) : t("page.invited");
    find("#join .length").textContent = lengthName(view);
    find("#join .field").hidden = !view.seat_open;
    showScreen("join");
  } else {
    const name = nameOf(view, Number(view.waiting_for));
    find("#wait h2").textContent = t("page.waiting_for", { name });
    find("#wait .expiry").textContent = expiry;
    find("#wait .withdraw").hidden = !view.can_remove;
    showScreen("wait");
  }
}

/** @param {MatchView} view */
export function showCover(view) {
  const name = nameOf(view, Number(view.turn));
  const last = view.moves.at(-1);
  find("#cover h2").textContent = t("page.pass_to", { name });
  find("#cover p").textContent = last ? moveSentence(view, last) : t("page.starts", { name });
  showScreen("cover");
}

/**
 * @param {MatchView} view
 * @param {boolean} seated
 */
export function showEnding(view, seated) {
  const ending = find("#ending");
  const winner = Number(view.winner);
  const near = youIn(view) ?? 0;
  ending.classList.toggle("lost", youIn(view) === 1 - winner);
  find("h2", ending).textContent = about(view, winner, "page.wins");
  find(".how", ending).textContent =
    view.ending === "points" ? lengthName(view) : about(view, 1 - winner, `page.${view.ending}`);
  find("tbody", ending).replaceChildren(...[near, 1 - near].map((seat) => scoreLine(view, seat)));

  const offered = view.opponent === "friend" && view.rematch && view.rematch.by !== view.seat;
  const name = nameOf(view, view.rematch?.by ?? 0);
  find(".offer", ending).textContent = offered ? t("page.rematch_offered", { name }) : "";
  find(".rematch", ending).hidden = !seated;
  /** @type {HTMLAnchorElement} */
  const follow = find(".follow", ending);
  follow.hidden = seated || !view.rematch;
  if (view.rematch) follow.href = matchUrl(view.rematch.id);
  showScreen("ending");
}

/**
 * A seat's line on the score sheet: its points round by round, then their sum.
 * @param {MatchView} view
 * @param {number} seat
 */
function scoreLine(view, seat) {
  const rounds = view.rounds.map(({ winner, points }) =>
    winner === seat ? make("i", { class: "won" }, `${points}`) : make("i"),
  );
  return make(
    "tr",
    { class: seat === view.winner ? "winner" : "" },
    make("th", { scope: "row" }, nameOf(view, seat)),
    make("td", {}, make("span", { class: "rounds" }, ...rounds)),
    make("td", {}, `${view.score[seat]}`),
  );
}

/** @param {string} why */
export function showGone(why) {
  find("#gone p").textContent = why;
  document.title = `${find("#gone h2").textContent} · ${t("page.title")}`;
  showScreen("gone");
}
