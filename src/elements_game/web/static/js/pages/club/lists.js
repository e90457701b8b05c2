// Live tables, members and recent results.

import { matchUrl } from "../../api/client.js";
import { make, picture } from "../../lib/dom.js";
import { section } from "../../lib/lists.js";
import { briefMoment, t } from "../../lib/texts.js";
import { ratingText } from "../../player/words.js";
import { club } from "./club.js";

/** @import { ClubMember, ClubResult, ClubTable } from "../../api/types.js" */

/** @param {ClubTable} table */
function tableRow({ id, players, score, league, set_aside }) {
  const [first, second] = players.map((player) => club.nameOf(player));
  const kind = t(league && !set_aside ? "club.league_match" : "club.friendly");
  const link = make(
    "a",
    { href: matchUrl(id) },
    make(
      "div",
      {},
      make("b", {}, t("club.versus", { first, second })),
      make("small", { class: "state running" }, kind),
    ),
    make("span", { class: "figure" }, score.join(":")),
    picture("icon-eye", "icon"),
  );
  return make("li", { "data-key": id }, link);
}

/** @param {ClubMember} member */
function memberRow({ player, here }) {
  const { you, organiser, people } = club.view;
  const notes = [
    t(
      player === you && !club.onBigScreen
        ? "page.you"
        : here
          ? "club.state.here"
          : "club.state.away",
    ),
    ...(player === organiser ? [t("club.organiser")] : []),
  ];
  const button = make(
    "button",
    { type: "button", "data-person": player },
    make(
      "span",
      { class: "lines" },
      make("b", {}, club.nameOf(player)),
      make("small", { class: `state ${here ? "here" : "away"}` }, notes.join(" · ")),
    ),
    make("span", { class: "figure rating" }, ratingText(people[player])),
    picture("icon-forward", "icon"),
  );
  return make("li", { "data-key": player }, button);
}

/** @param {ClubResult} result */
function resultRow({ winner, loser, ending, points, match, at }) {
  const names = { winner: club.nameOf(winner), loser: club.nameOf(loser) };
  const notes = [
    briefMoment(at ?? 0),
    ...(ending === "points" ? [] : [t(`club.ending.${ending}`)]),
  ];
  const content = [
    make("div", {}, make("b", {}, t("club.beat", names)), make("small", {}, notes.join(" · "))),
    make("span", { class: "figure" }, points?.join(":") ?? ""),
  ];
  if (!match) return make("li", {}, ...content);
  return make("li", { "data-key": match }, make("a", { href: matchUrl(match) }, ...content));
}

function members() {
  const { members, people } = club.view;
  const rating = (/** @type {ClubMember} */ { player }) => people[player].rating ?? 0;
  return members.toSorted((a, b) => Number(b.here) - Number(a.here) || rating(b) - rating(a));
}

const sections = [
  section("#tables", 6, () => club.view.tables.filter((each) => !each.waiting_for).map(tableRow)),
  section("#members", club.onBigScreen ? 12 : 6, () => members().map(memberRow)),
  section("#results", club.onBigScreen ? 8 : 4, () => club.view.results.map(resultRow)),
];

export function drawLists() {
  for (const draw of sections) draw();
}
