// The league: its standings, with the cross-table beside them.

import { matchUrl } from "../../api/client.js";
import { go } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { draw } from "../../lib/lists.js";
import { LANGUAGE, t } from "../../lib/texts.js";
import { signed } from "../../player/words.js";
import { club, leagueName, termsOf } from "./club.js";
import { headings } from "./headings.js";

/** @import { ClubResult, LeaguePlace, LeagueTable } from "../../api/types.js" */

// With more players, a cell has room only for who won.
const MOST_WITH_POINTS = 16;
const MOST_BESIDE_LISTS = 10;

/** @type {HTMLSelectElement} */
const chooser = find("#leagues");
chooser.addEventListener("change", () => go(club.address({ league: chooser.value })));

/**
 * A short sign, with the words that a screen reader says in its place.
 * @param {string} sign
 * @param {string} words
 */
function abbreviated(sign, words) {
  return [
    make("span", { "aria-hidden": "true", title: words }, sign),
    make("span", { class: "spoken" }, words),
  ];
}

/** @param {LeagueTable} league */
function heading({ standings }) {
  const column = (/** @type {string} */ name) =>
    make(
      "th",
      { scope: "col", class: name },
      ...abbreviated(t(`club.short.${name}`), t(`club.column.${name}`)),
    );
  const names = standings.map(({ player }) => club.nameOf(player));
  const short = headings(names, standings.length > MOST_WITH_POINTS ? 2 : 3);
  const opponents = names.map((name) =>
    make("th", { scope: "col", class: "cross" }, ...abbreviated(short.get(name) ?? "", name)),
  );
  const figures = ["place", "name", "wins", "losses", "difference"].map(column);
  return make("tr", {}, ...figures, ...opponents);
}

/**
 * @param {ClubResult} result
 * @param {boolean} won
 * @param {boolean} brief
 */
function resultSign({ points, ending }, won, brief) {
  const score = points && (won ? points : points.toReversed()).join(":");
  const sign = score ? (brief ? `${Number(won)}` : score) : won ? "+" : "−";
  const how = score ?? t(`club.ending.${ending}`);
  return abbreviated(sign, t(won ? "club.won" : "club.lost", { how }));
}

/**
 * @param {string} own
 * @param {string} other
 * @param {ClubResult | undefined} result
 * @param {boolean} brief
 */
function cell(own, other, result, brief) {
  if (own === other) return make("td", { class: "cross self" });
  const table = result ? undefined : club.table(own, other);
  let [kind, match] = ["open", result?.match];
  let content = abbreviated("·", t("club.not_played"));
  if (result) {
    kind = result.winner === own ? "won" : "lost";
    content = resultSign(result, kind === "won", brief);
  } else if (table && !table.waiting_for) {
    const score = (table.players[0] === own ? table.score : table.score.toReversed()).join(":");
    [kind, match] = ["live", table.id];
    content = abbreviated(brief ? "●" : score, t("club.live", { score }));
  }
  // The keyboard reaches a match once, and results by their own button.
  if (match) {
    const tabindex = own < other ? 0 : -1;
    content = [make("a", { href: matchUrl(match), tabindex }, ...content)];
  } else if (club.organises && !club.onBigScreen) {
    const pair = result ? `${result.winner} ${result.loser}` : `${own} ${other}`;
    content = [make("button", { type: "button", tabindex: -1, "data-pair": pair }, ...content)];
  }
  return make("td", { class: `cross ${kind}`, "data-key": other }, ...content);
}

/** @param {LeagueTable} league */
function rows({ standings, results }) {
  /** @type {Map<string, ClubResult>} */
  const byPair = new Map();
  for (const each of results) {
    byPair.set(`${each.winner} ${each.loser}`, each).set(`${each.loser} ${each.winner}`, each);
  }
  const brief = standings.length > MOST_WITH_POINTS;
  return standings.map(({ player, place, wins, losses, difference, withdrawn }) => {
    const name = make(
      "button",
      { type: "button", "data-person": player },
      make("b", {}, club.nameOf(player)),
      ...(withdrawn ? [make("small", {}, t("club.withdrawn"))] : []),
    );
    const own = player === club.view.you && !club.onBigScreen;
    return make(
      "tr",
      { class: `${own ? "own" : ""} ${withdrawn ? "withdrawn" : ""}`, "data-key": player },
      make("td", { class: "place" }, withdrawn || !results.length ? "" : `${place}`),
      make("th", { scope: "row", class: "name" }, name),
      make("td", { class: "wins" }, `${wins}`),
      make("td", { class: "losses" }, `${losses}`),
      make("td", { class: "difference" }, difference ? signed(difference) : "0"),
      ...standings.map(({ player: other }) =>
        cell(player, other, byPair.get(`${player} ${other}`), brief),
      ),
    );
  });
}

/** @param {LeaguePlace[]} standings */
function champions(standings) {
  const first = standings.filter(({ place, withdrawn }) => place === 1 && !withdrawn);
  const names = new Intl.ListFormat(LANGUAGE).format(
    first.map(({ player }) => club.nameOf(player)),
  );
  return first.length ? t("club.champion", { names, count: first.length }) : "";
}

function drawChooser() {
  const { leagues, league } = club.view;
  draw(
    chooser,
    leagues.map((each) => make("option", { value: each.id }, leagueName(each))),
  );
  chooser.value = league?.id ?? "";
  chooser.hidden = leagues.length < 2;
  const running = league?.ended_at ? leagues.find(({ ended_at }) => !ended_at) : undefined;
  /** @type {HTMLAnchorElement} */
  const link = find("#other-league");
  link.hidden = !running;
  link.href = club.address({ league: null });
  link.textContent = running ? t("club.now_running", { name: leagueName(running) }) : "";
}

export function drawLeague() {
  const { league } = club.view;
  find("#league").hidden = !league;
  drawChooser();
  if (!league) return;
  const { standings, open } = league;
  const terms = termsOf(league);
  find("#league-title").textContent = leagueName(league);
  find("#league-terms").textContent = open
    ? `${terms} · ${t("club.open", { count: open })}`
    : terms;
  const winners = open ? "" : champions(standings);
  find("#champion span").textContent = winners;
  find("#champion").hidden = !winners;
  find("#legend").textContent = t("club.legend", { target: league.target });
  find("#league .new-league").classList.toggle("quiet", open > 0);
  find("#open-result").classList.toggle("quiet", !open);
  find("#club").style.setProperty("--players", `${standings.length}`);
  find("#club").classList.toggle("wide", standings.length > MOST_BESIDE_LISTS);
  find("#club").classList.toggle("crowded", standings.length > MOST_WITH_POINTS);
  draw(find(".standings thead"), [heading(league)]);
  draw(find(".standings tbody"), rows(league));
}
