// One match in a list: how it stands, and what can be done with it from there.

import { ask, enterMatch, matchUrl, removeMatch } from "../../api/client.js";
import { make, picture, ROOT } from "../../lib/dom.js";
import { confirmed, handler } from "../../lib/notices.js";
import { savedMatch } from "../../lib/storage.js";
import { briefMoment, t } from "../../lib/texts.js";
import { about, lengthName, nameOf, youIn } from "../../lib/words.js";

/** @import { DatedSummary } from "../../api/types.js" */

/**
 * Whether this is a rematch that waits for the viewer.
 * @param {DatedSummary} match
 */
export function isOffer(match) {
  return match.waiting_for === match.seat;
}

/**
 * @param {DatedSummary} match
 * @param {() => Promise<void>} refresh draws the lists anew
 */
export function line(match, refresh) {
  const you = youIn(match);
  const near = you ?? 0;
  const names = (you === null ? [0, 1] : [1 - you]).map((seat) => nameOf(match, seat));
  const won = match.winner === you && !match.called_off;
  const lit = you !== null && (match.turn === you || won || isOffer(match));
  const scored = match.score.some(Boolean) && !match.called_off;
  const link = make(
    "a",
    { href: matchUrl(match.id) },
    make("b", {}, match.seat_open ? t("page.invitation") : names.join(" · ")),
    make("small", { class: lit ? "state lit" : "state" }, state(match)),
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
  const item = make("li", {}, link);
  if (match.status === "over" && !match.called_off) {
    const href = (/** @type {string} */ path) => new URL(path, ROOT).href;
    item.append(
      tool("a", "study.review", "review", { href: href(`review#match=${match.id}`) }),
      tool("a", "page.download", "download", {
        href: href(`api/matches/${match.id}/record`),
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

/** @param {DatedSummary} match */
function state(match) {
  if (match.seat_open) return t("page.waiting");
  if (match.status === "waiting") return t(isOffer(match) ? "page.offers" : "page.offered");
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
  const look = { class: "button quiet", "aria-label": t(key), title: t(key) };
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
  const { id, status, opponent } = match;
  const action = status !== "waiting" ? "remove" : isOffer(match) ? "decline" : "withdraw";
  const shared = status === "over" && opponent === "friend";
  const consequence = t(shared ? "page.forget_means" : `page.${action}_means`);
  if (await confirmed(t(`page.${action}_ask`), consequence, t(`page.${action}`)))
    await removeMatch(id, savedMatch(id).tokens[0]);
}
