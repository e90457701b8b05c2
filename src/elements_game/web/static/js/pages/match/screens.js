// What the match page shows before, over and after the table.

import { insist, matchUrl } from "../../api/client.js";
import { find, make } from "../../lib/dom.js";
import { showLink } from "../../lib/links.js";
import { attempt } from "../../lib/notices.js";
import { screenChanged } from "../../lib/slips.js";
import { savedMatch } from "../../lib/storage.js";
import { moment, t, timeSpan } from "../../lib/texts.js";
import { about, lengthName, moveSentence, nameOf, youIn } from "../../lib/words.js";
import { currentPlayer } from "../../player/session.js";
import { fateOf } from "./seat.js";

/** @import { Refusal } from "../../api/client.js" */
/** @import { MatchView } from "../../api/types.js" */

const OVER_THE_TABLE = ["cover", "ending"];
// Longer than the pause between two impatient taps, and shorter than passing a phone takes.
const COVER_LOCK_MS = 1100;

let coverTimer = 0;

/**
 * Show one screen, and move the focus there if it is new.
 * @param {"table" | "invite" | "join" | "wait" | "cover" | "ending" | "gone"} name
 */
export function showScreen(name) {
  const main = find("main");
  if (main.dataset.screen === name) return;
  const first = !main.dataset.screen;
  main.dataset.screen = name;
  screenChanged();
  // Their questions were about the screen that is gone.
  for (const id of ["confirm", "who-resigns"]) {
    /** @type {HTMLDialogElement} */ (find(`#${id}`)).close();
  }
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
    attempt(() => insist(() => showLink(find("#invite .link-box"), `m/${view.id}`)));
  } else if (view.seat_open || view.seat === view.waiting_for) {
    const invitation = view.names[0] ? "page.invites" : "page.invited";
    const call = view.league ? "club.called" : "club.challenged";
    const heading = view.seat_open ? invitation : view.rematch_of ? "page.rematch_offered" : call;
    find("#join h2").textContent = t(heading, { name: host });
    find("#join .primary").textContent = t(view.seat_open ? "page.join" : "page.accept");
    find("#join .withdraw").hidden = view.seat_open;
    find("#join .expiry").textContent = moveTime(view);
    find("#join .length").textContent = lengthName(view);
    find("#join .about").hidden = !view.seat_open;
    find("#join .field").hidden = !view.seat_open;
    showScreen("join");
  } else {
    const name = nameOf(view, Number(view.waiting_for));
    find("#wait h2").textContent = t("page.waiting_for", { name });
    find("#wait .expiry").textContent = expiry;
    find("#wait .kept").hidden = view.seat !== null;
    find("#wait .withdraw").hidden = !view.can_remove;
    showScreen("wait");
  }
}

/** @param {MatchView} view */
export function moveTime({ move_seconds }) {
  return move_seconds ? t("page.move_time", { time: timeSpan(move_seconds) }) : "";
}

/** @param {MatchView} view */
export function showCover(view) {
  const name = nameOf(view, Number(view.turn));
  const last = view.moves.at(-1);
  find("#cover h2").textContent = t("page.pass_to", { name });
  find("#cover p").textContent = last ? moveSentence(view, last) : t("page.starts", { name });
  if (find("#cover").hidden) lockCover();
  showScreen("cover");
}

/** The cover's button lies where the pile was, so it waits until the taps have stopped. */
export function lockCover() {
  const button = find("#cover button");
  button.ariaDisabled = "true";
  clearTimeout(coverTimer);
  coverTimer = setTimeout(() => button.removeAttribute("aria-disabled"), COVER_LOCK_MS);
}

/**
 * @param {MatchView} view
 * @param {boolean} seated
 */
export function showEnding(view, seated) {
  const ending = find("#ending");
  const winner = Number(view.winner);
  const near = youIn(view) ?? 0;
  const how = view.called_off ? "never_moved" : view.ending;
  ending.classList.toggle("lost", view.called_off || youIn(view) === 1 - winner);
  find("h2", ending).textContent = headline(view);
  find(".how", ending).textContent =
    how === "points" ? lengthName(view) : about(view, 1 - winner, `page.${how}`);
  find("tbody", ending).replaceChildren(...[near, 1 - near].map((seat) => scoreLine(view, seat)));
  find("table", ending).hidden = view.called_off || !view.rounds.length;
  for (const link of ending.querySelectorAll(".study")) {
    link.toggleAttribute("hidden", view.called_off);
  }

  const { rematch, rematch_status } = view;
  const begun = rematch_status === "playing";
  const own = rematch?.by === view.seat;
  const news = begun ? "page.rematch_runs" : own ? "page.offered" : "page.rematch_offered";
  const alone = seated && !view.can_rematch;
  const otherwise = alone ? t("player.nobody_to_ask") : "";
  const offer = rematch ? t(news, { name: nameOf(view, rematch.by) }) : otherwise;
  find(".offer", ending).textContent = offer;
  find(".rematch", ending).ariaDisabled = `${alone && !rematch}`;
  find(".rematch span", ending).textContent = t(begun || own ? "page.to_rematch" : "page.rematch");
  find(".rematch", ending).hidden = !seated;
  find("#decline").hidden = !seated || !rematch || begun || own;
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

/**
 * How the match stands, in a few words.
 * @param {MatchView} view
 */
export function headline(view) {
  if (view.status === "waiting") return find(`#${find("main").dataset.screen} h2`).textContent;
  if (view.called_off) return t("page.called_off");
  if (view.status === "over") return about(view, Number(view.winner), "page.wins");
  return about(view, Number(view.turn), "page.to_move");
}

/**
 * The server remembers what has expired. For the rest, how the match was last seen tells.
 * @param {string} id
 * @param {MatchView | null} last
 * @param {Refusal} refusal
 * @param {string} [token]
 */
export async function showGone(id, last, refusal, token) {
  const { expires, rematchOf } = last
    ? { expires: last.expires_at, rematchOf: last.rematch_of }
    : savedMatch(id);
  let [title, why] = [t("page.gone"), t("page.gone_why")];
  const { expired } = await fateOf(id);
  if (refusal.status !== 404) {
    // The seat's token may have gone with a private link that was replaced.
    await currentPlayer().catch(() => {});
    why = refusal.message;
  } else if (expired || expires) {
    const kind = expired?.rematch || rematchOf ? "rematch" : "invitation";
    const fate = expired ? "expired" : "withdrawn";
    [title, why] = [t(`page.${fate}.${kind}`), t(`page.${fate}_why.${kind}`)];
  } else if (last) {
    [title, why] = [t("page.removed"), ""];
  }
  find("#gone h2").textContent = title;
  find("#gone p").textContent = why;
  document.title = `${title} · ${t("page.title")}`;
  showScreen("gone");
  if (!rematchOf || !(await fateOf(rematchOf, token)).kept) return;
  find("#gone .before").setAttribute("href", matchUrl(rematchOf));
  find("#gone .before").hidden = false;
}

/** Whether the move list stands beside the table. On a narrow screen it is a drawer. */
export function panelIsBeside() {
  return !find(".bar .panel-button").offsetParent;
}
