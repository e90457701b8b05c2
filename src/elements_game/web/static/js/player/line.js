// One match in a list: how it stands, and what can be done with it from there.

import { ask, enterMatch, matchUrl, removeMatch, serverTime } from "../api/client.js";
import { pageUrl } from "../lib/address.js";
import { make, picture } from "../lib/dom.js";
import { confirmed, handler } from "../lib/notices.js";
import { savedMatch } from "../lib/storage.js";
import { briefMoment, countdown, t, timeSpan } from "../lib/texts.js";
import { about, isAgainstBot, lengthName, nameOf, youIn } from "../lib/words.js";
import { signed } from "./words.js";

/** @import { DatedSummary, Expired } from "../api/types.js" */

/**
 * Whether this is a rematch or a challenge that waits for the viewer.
 * @param {DatedSummary} match
 */
export function isOffer(match) {
  return match.waiting_for === match.seat;
}

/**
 * Whether the other player's time has run out.
 * @param {DatedSummary} match
 */
export function isClaimable({ deadline, turn, seat }) {
  return deadline !== null && turn !== seat && serverTime() >= deadline;
}

/**
 * @param {DatedSummary & {rating_change?: number | null}} match
 * @param {() => Promise<void>} refresh draws the lists anew
 */
export function line(match, refresh) {
  const you = youIn(match);
  const near = you ?? 0;
  const names = (you === null ? [0, 1] : [1 - you]).map((seat) => nameOf(match, seat));
  const scored = match.score.some(Boolean) && !match.called_off;
  const link = make(
    "a",
    { href: matchUrl(match.id) },
    make("b", {}, match.seat_open ? t("page.invitation") : names.join(" · ")),
    stateLine(match, match.rating_change ?? null),
    make(
      "small",
      { class: "terms" },
      make("span", {}, lengthName(match)),
      make("span", {}, briefMoment(match.updated_at)),
    ),
    scored
      ? make("span", { class: "score" }, `${match.score[near]} : ${match.score[1 - near]}`)
      : "",
  );
  const item = make("li", { "data-key": match.id }, link);
  if (match.status === "over" && !match.called_off) {
    item.append(
      tool("a", "study.review", "review", { href: pageUrl(`review#match=${match.id}`) }),
      tool("a", "page.download", "download", {
        href: pageUrl(`api/matches/${match.id}/record`),
        download: "",
      }),
    );
  }
  if (isOffer(match)) {
    const button = make("button", { class: "button", type: "button" }, t("page.accept"));
    item.appendChild(button).onclick = handler(() => accept(match).finally(refresh));
  }
  if (match.can_remove) {
    const [label, icon] = isOffer(match) ? ["page.decline", "close"] : ["page.remove", "remove"];
    const button = item.appendChild(tool("button", label, icon, { type: "button" }));
    button.onclick = handler(() => remove(match).finally(refresh));
  }
  return item;
}

/** @param {Expired} offer */
export function expiredLine({ id, rematch, at }) {
  const link = make(
    "a",
    { href: matchUrl(id) },
    make("b", {}, t(rematch ? "page.rematch" : "page.invitation")),
    make("small", { class: "state" }, t("page.expired")),
    make("small", { class: "terms" }, make("span", {}, briefMoment(at))),
  );
  return make("li", { "data-key": id }, link);
}

/**
 * It keeps the time for as long as it is on the page.
 * @param {DatedSummary} match
 * @param {number | null} change of the rating
 */
function stateLine(match, change) {
  const you = youIn(match);
  // Its timer knows only this state of the match, so the next state gets a new element.
  const text = make("small", { class: "state", "data-key": `${match.turn} ${match.deadline}` });
  const won = match.winner === you && !match.called_off;
  const lit = you !== null && (match.turn === you || won || isOffer(match));
  const draw = () => {
    text.textContent = match.deadline ? clockState(match, match.deadline) : state(match);
    text.classList.toggle("lit", lit || isClaimable(match));
    if (match.deadline) setTimeout(() => text.isConnected && draw(), 1000);
  };
  draw();
  if (change !== null) {
    const label = make("span", { class: "spoken" }, `${t("player.rating")} `);
    text.append(
      " ",
      make("span", { class: "change", title: t("player.rating") }, label, signed(change)),
    );
  }
  return text;
}

/**
 * @param {DatedSummary} match
 * @param {number} deadline
 */
function clockState(match, deadline) {
  const left = Math.ceil(Math.min(Number(match.move_seconds), deadline - serverTime()));
  if (left > 0) return `${state(match)} · ${t("player.left", { time: countdown(left) })}`;
  return about(match, Number(match.turn), "player.late");
}

/** @param {DatedSummary} match */
function state(match) {
  if (match.seat_open) return t("page.waiting");
  if (match.status === "waiting" && match.rematch_of)
    return t(isOffer(match) ? "page.offers" : "page.offered");
  if (match.status === "waiting") {
    const state = t(isOffer(match) ? "player.challenges" : "player.challenged");
    const time = t("club.per_move", { time: timeSpan(Number(match.move_seconds)) });
    return `${state} · ${time.replaceAll(" ", "\u00a0")}`;
  }
  if (match.status === "playing") return about(match, Number(match.turn), "page.to_move");
  if (match.called_off) return t("page.called_off");
  const loser = 1 - Number(match.winner);
  if (match.ending !== "points") return about(match, loser, `page.${match.ending}`);
  return youIn(match) === loser ? t("page.lost") : about(match, 1 - loser, "page.won");
}

/**
 * @param {"a" | "button"} tag
 * @param {string} key of its label
 * @param {string} icon
 * @param {Record<string, string>} attributes
 */
function tool(tag, key, icon, attributes) {
  const look = { class: "button quiet", "data-key": key, "aria-label": t(key), title: t(key) };
  return make(tag, { ...look, ...attributes }, picture(`icon-${icon}`, "icon"));
}

/** @param {DatedSummary} match */
async function accept({ id }) {
  const { tokens } = savedMatch(id);
  await ask("POST", `matches/${id}/join`, { token: tokens[0] });
  enterMatch(id, tokens);
}

/** @param {DatedSummary} match */
async function remove(match) {
  const { id, status } = match;
  const [token] = savedMatch(id).tokens;
  const action = status !== "waiting" ? "remove" : isOffer(match) ? "decline" : "withdraw";
  const keeper = isAgainstBot(match) ? "league" : "friend";
  const means = [t(match.stays_if_removed ? `page.kept_by.${keeper}` : `page.${action}_means`)];
  if (status === "playing" && isAgainstBot(match)) {
    const { now } = await ask("GET", `matches/${id}/stake`, { token });
    means.unshift(t(now === "neither" ? "page.remove_loses" : "page.remove_loses_rated"));
  }
  const challenge = action === "decline" && !match.rematch_of;
  const question = t(challenge ? "player.decline_ask" : `page.${action}_ask`);
  if (await confirmed(question, means.join(" "), t(`page.${action}`))) await removeMatch(id, token);
}
