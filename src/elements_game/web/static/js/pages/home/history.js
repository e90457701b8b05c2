// This browser's unfinished and past matches, and its wins and losses by level.

import { aboutServer, ask, matchUrl, Refusal } from "../../api/client.js";
import { find, make, picture, ROOT } from "../../lib/dom.js";
import { confirmed, handler } from "../../lib/notices.js";
import { forgetMatch, savedMatch, savedMatchIds } from "../../lib/storage.js";
import { moment, t } from "../../lib/texts.js";
import { about, isAgainstBot, levelName, nameOf, youIn } from "../../lib/words.js";

/** @import { DatedSummary } from "../../api/types.js" */

const PAGE_LENGTH = 6;
let shownPast = PAGE_LENGTH;

export async function showHistory() {
  const { bots, limits } = await aboutServer();
  const saved = savedMatchIds()
    .map((id) => ({ id, token: savedMatch(id).tokens[0] }))
    .filter(({ id, token }) => token && /^\w{1,32}$/.test(id));
  /** @type {DatedSummary[]} */
  const matches = [];
  while (saved.length) {
    const body = { matches: saved.splice(0, limits.summaries) };
    matches.push(...(await ask("POST", "summaries", { body })).matches);
  }
  const own = matches.filter(({ seat }) => seat !== null);
  draw(
    own.sort((a, b) => b.updated_at - a.updated_at),
    bots,
  );
}

/**
 * @param {DatedSummary[]} matches
 * @param {string[]} bots
 */
function draw(matches, bots) {
  const open = matches.filter(({ status }) => status !== "over");
  const past = matches.filter(({ status }) => status === "over");
  find("#unfinished").hidden = !open.length;
  find("#unfinished ul").replaceChildren(...open.map(line));
  find("#past").hidden = !past.length;
  find("#past .matches").replaceChildren(...past.slice(0, shownPast).map(line));
  const opponents = new Set([
    ...bots,
    ...past.filter(isAgainstBot).map(({ opponent }) => opponent),
    "friend",
  ]);
  find("#tally").replaceChildren(...[...opponents].flatMap((opponent) => tally(opponent, past)));
  const more = find("#more");
  more.hidden = past.length <= shownPast;
  more.onclick = () => {
    shownPast += 4 * PAGE_LENGTH;
    draw(matches, bots);
  };
}

/**
 * @param {string} opponent
 * @param {DatedSummary[]} past
 */
function tally(opponent, past) {
  const played = past.filter((match) => match.opponent === opponent);
  if (!played.length) return [];
  const won = played.filter(({ winner, seat }) => winner === seat).length;
  const bar = make("i");
  bar.style.setProperty("--share", `${won / played.length}`);
  const name = opponent === "friend" ? t("page.friends") : levelName(opponent);
  const record = t("page.won_lost", { won, lost: played.length - won });
  return [make("li", {}, make("b", {}, name), " ", make("span", {}, record), bar)];
}

/** @param {DatedSummary} match */
function line(match) {
  const you = youIn(match);
  const near = you ?? 0;
  const names = (you === null ? [0, 1] : [1 - you]).map((seat) => nameOf(match, seat));
  const title = match.status === "waiting" ? t("page.invitation") : names.join(" · ");
  const state = {
    waiting: () => t("page.waiting"),
    playing: () => about(match, Number(match.turn), "page.to_move"),
    over: () =>
      you === 1 - Number(match.winner)
        ? t("page.lost")
        : about(match, Number(match.winner), "page.won"),
  }[match.status]();
  const lit = you !== null && (match.turn === you || match.winner === you);
  const link = make(
    "a",
    { href: matchUrl(match.id) },
    make("b", {}, title),
    make(
      "small",
      {},
      make("span", { class: lit ? "lit" : "" }, state),
      ` · ${moment(match.updated_at)}`,
    ),
    make("span", { class: "score" }, `${match.score[near]} : ${match.score[1 - near]}`),
  );
  const item = make("li", {}, link);
  if (match.status === "over") {
    const review = { class: "button quiet", href: new URL(`review#match=${match.id}`, ROOT).href };
    item.append(
      make("a", { ...review, ...labelled("study.review") }, picture("icon-review", "icon")),
    );
    const href = new URL(`api/matches/${match.id}/record`, ROOT).href;
    const record = { class: "button quiet", href, download: "", ...labelled("page.download") };
    item.append(make("a", record, picture("icon-download", "icon")));
  }
  if (match.can_remove) {
    const attributes = { class: "button quiet", type: "button", ...labelled("page.remove") };
    const button = item.appendChild(make("button", attributes, picture("icon-remove", "icon")));
    button.onclick = handler(() => remove(match));
  }
  return item;
}

/** @param {string} key */
function labelled(key) {
  return { "aria-label": t(key), title: t(key) };
}

/** @param {DatedSummary} match */
async function remove({ id, status, opponent }) {
  const shared = status === "over" && opponent === "friend";
  const consequence = t(shared ? "page.forget_means" : "page.remove_means");
  if (!(await confirmed(t("page.remove_ask"), consequence, t("page.remove")))) return;
  try {
    await ask("DELETE", `matches/${id}`, { token: savedMatch(id).tokens[0] });
  } catch (error) {
    if (!(error instanceof Refusal && error.key === "server.no_match")) throw error;
  }
  forgetMatch(id);
  await showHistory();
}
