// This browser's unfinished and past matches, and its wins and losses by level.

import { aboutServer, ask } from "../../api/client.js";
import { find, make } from "../../lib/dom.js";
import { savedMatch, savedMatchIds, saveMatch } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { isAgainstBot, levelName } from "../../lib/words.js";
import { isOffer, line } from "./line.js";

/** @import { DatedSummary } from "../../api/types.js" */

const MORE = 24;
// Two unfinished matches leave room for Play on a phone's first screen.
const shown = { unfinished: 2, past: 6 };
let drawn = "";
let latestLook = 0;

export async function showHistory() {
  const look = ++latestLook;
  const { bots } = await aboutServer();
  const matches = await summaries(savedMatchIds());
  matches.push(...(await summaries(adoptRematches(matches))));
  matches.sort((a, b) => b.updated_at - a.updated_at);
  // Drawing the same lists again would only drop the focus.
  if (look !== latestLook || drawn === JSON.stringify(matches)) return;
  drawn = JSON.stringify(matches);

  const open = matches.filter(({ status }) => status !== "over");
  const past = matches.filter(({ status }) => status === "over");
  drawList(
    "unfinished",
    open.sort((a, b) => urgency(b) - urgency(a)),
  );
  drawList("past", past);
  const counted = past.filter(({ called_off }) => !called_off);
  const opponents = new Set([
    ...bots,
    ...counted.filter(isAgainstBot).map(({ opponent }) => opponent),
    "friend",
  ]);
  find("#tally").replaceChildren(
    ...[...opponents].flatMap((opponent) =>
      [false, true].flatMap((single) => tally(opponent, single, counted)),
    ),
  );
}

/**
 * How those of the matches stand in which this browser has a seat.
 * @param {string[]} ids
 */
async function summaries(ids) {
  const { limits } = await aboutServer();
  const tickets = ids
    .map((id) => ({ id, token: savedMatch(id).tokens[0] ?? savedMatch(id).joining }))
    .filter(({ id, token }) => token && /^\w{1,32}$/.test(id));
  /** @type {DatedSummary[]} */
  const matches = [];
  while (tickets.length) {
    const body = { matches: tickets.splice(0, limits.summaries) };
    matches.push(...(await ask("POST", "summaries", { body })).matches);
  }
  const own = matches.filter(({ seat }) => seat !== null);
  // The answer to taking a seat may have been lost.
  for (const { id } of own) {
    const { tokens, joining } = savedMatch(id);
    if (joining && !tokens.length) saveMatch(id, { tokens: [joining] });
  }
  return own;
}

/**
 * Save the seats in rematches that were asked for elsewhere, and give their ids.
 * @param {DatedSummary[]} matches
 */
function adoptRematches(matches) {
  return matches.flatMap(({ id, rematch }) => {
    if (!rematch || savedMatch(rematch.id).tokens.length) return [];
    saveMatch(rematch.id, { tokens: savedMatch(id).tokens });
    return [rematch.id];
  });
}

/**
 * A running clock comes first, then an offer, then any other own turn.
 * @param {DatedSummary} match
 */
function urgency(match) {
  if (match.turn === match.seat) return match.deadline ? 3 : 1;
  return isOffer(match) ? 2 : 0;
}

/**
 * @param {keyof typeof shown} name
 * @param {DatedSummary[]} matches
 */
function drawList(name, matches) {
  const section = find(`#${name}`);
  const lines = matches.slice(0, shown[name]).map((match) => line(match, showHistory));
  section.hidden = !matches.length;
  find(".matches", section).replaceChildren(...lines);
  const more = find(".more", section);
  more.hidden = matches.length === lines.length;
  more.onclick = () => {
    shown[name] += MORE;
    drawList(name, matches);
    find(`.matches li:nth-child(${lines.length + 1}) a`, section).focus();
  };
}

/**
 * @param {string} opponent
 * @param {boolean} single whether to count single rounds, or matches
 * @param {DatedSummary[]} past
 */
function tally(opponent, single, past) {
  const played = past.filter(
    (match) => match.opponent === opponent && (match.target === 1) === single,
  );
  if (!played.length) return [];
  const won = played.filter(({ winner, seat }) => winner === seat).length;
  const bar = make("i");
  bar.style.setProperty("--share", `${won / played.length}`);
  const name = make("b", {}, opponent === "friend" ? t("page.friends") : levelName(opponent));
  const title = make("span", {}, name, single ? ` ${t("page.singles")}` : "");
  const record = t("page.won_lost", { won, lost: played.length - won });
  return [make("li", {}, title, " ", make("span", {}, record), bar)];
}
