// The profile: who the player is, how they fare, and all their matches.

import "../../lib/shell.js";
import { ask, insist } from "../../api/client.js";
import { HAS_SERVER, reload } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { draw, focusRow, section } from "../../lib/lists.js";
import { attempt, handler, toast } from "../../lib/notices.js";
import { hasSolved, shareSolved } from "../../lib/solved.js";
import { LANGUAGE, t } from "../../lib/texts.js";
import { levelName, personName } from "../../lib/words.js";
import { line } from "../../player/line.js";
import {
  currentPlayer,
  ensurePlayer,
  gatherSeats,
  rename,
  suggestName,
} from "../../player/session.js";
import { playerName, ratingText } from "../../player/words.js";
import { offerAlerts } from "./alerts.js";
import { arrive } from "./arrival.js";
import { drawCourse } from "./course.js";
import { offerHabits } from "./habits.js";
import { offerKeeping } from "./keeping.js";
import { showProgress } from "./progress.js";

/** @import { Me, OwnMatch, Tally } from "../../api/types.js" */

// More would push the private link out of sight.
const FIRST_TILES = 6;

/** @type {HTMLInputElement} */
const nameField = find("#rename input");
const matchList = find("#all .matches");
/** @type {OwnMatch[]} */
let matches = [];
/** @type {Tally[]} */
let opponents = [];

/** @param {Me} player */
function drawPlayer(player) {
  const since = new Date(player.created_at * 1000);
  find("#profile h1").textContent = playerName(player);
  find("#profile .record").textContent = t("page.won_lost", player);
  find("#profile .since").textContent = t("player.since", {
    month: since.toLocaleDateString(LANGUAGE, { month: "long", year: "numeric" }),
  });
  find("#rating .figure").textContent = ratingText(player);
  const state = !player.rated ? "unrated" : player.provisional ? "provisional" : "settled";
  find("#rating .about").textContent = t(`player.rating.${state}`, { count: player.rated });
  suggestName(nameField, player, false);
}

/**
 * An opponent's tiles: one for matches, and one for single rounds.
 * @param {Tally} tally
 */
function tiles(tally) {
  const { kind, name, singles_won: won, singles_lost: lost } = tally;
  const who = { player: personName(name) ?? playerName(tally), bot: levelName(name ?? "") };
  const title = kind === "player" || kind === "bot" ? who[kind] : t(`player.opponent.${kind}`);
  return [
    { won: tally.won - won, lost: tally.lost - lost, note: ratingText(tally) },
    { won, lost, note: t("page.singles") },
  ]
    .filter(({ won, lost }) => won + lost)
    .map(({ won, lost, note }) => {
      const bar = make("i");
      bar.style.setProperty("--share", `${won / (won + lost)}`);
      const head = make("span", {}, make("b", {}, title), " ", make("small", {}, note));
      return make("li", {}, head, " ", make("span", {}, t("page.won_lost", { won, lost })), bar);
    });
}

const drawOpponents = section("#opponents", FIRST_TILES, () => opponents.flatMap(tiles));

async function showProfile() {
  const [profile] = await Promise.all([
    ask("GET", "me/profile"),
    showMatches(null),
    showProgress(),
  ]);
  opponents = profile.opponents;
  drawPlayer(profile.player);
  drawCourse(profile);
  drawOpponents();
  await offerHabits(profile);
  find("#profile").hidden = false;
}

function drawMatches() {
  draw(
    matchList,
    matches.map((match) => line(match, () => dropLine(match.id))),
  );
  find("#all .none").hidden = matches.length > 0;
}

/** @param {string | null} after */
async function showMatches(after) {
  const page = await ask("GET", after ? `me/matches?after=${after}` : "me/matches");
  const before = after ? matches : [];
  matches = [...before, ...page.matches];
  drawMatches();
  if (after) focusRow(matchList, before.length);
  find("#all .more").hidden = !page.next;
  find("#all .more").onclick = handler(() => showMatches(page.next));
}

/**
 * The pages that were opened stay as they are.
 * @param {string} id
 */
async function dropLine(id) {
  const { missing } = await ask("POST", "summaries", { body: { matches: [{ id }] } });
  matches = matches.filter((match) => !missing.includes(match.id));
  drawMatches();
}

find("#rename form").addEventListener(
  "submit",
  handler(async () => {
    drawPlayer(await rename(nameField.value.trim()));
    nameField.closest("dialog")?.close();
  }),
);

addEventListener("hashchange", () => reload());
addEventListener("pageshow", ({ persisted }) => persisted && reload());

await attempt(() =>
  insist(
    async () => {
      if (await arrive()) return;
      // Marks need a player to carry them to another device.
      if (hasSolved() && !(await currentPlayer())) await ensurePlayer().then(shareSolved);
      const { player } = await gatherSeats();
      find("#nobody").hidden = Boolean(player);
      if (!player) return;
      await showProfile();
      offerKeeping(player);
      if (HAS_SERVER) await offerAlerts();
    },
    () => toast(t("page.retrying")),
  ),
);
