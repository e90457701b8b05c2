// The profile: who the player is, how they fare, and all their matches.

import "../../lib/shell.js";
import { ask, insist } from "../../api/client.js";
import { find, make } from "../../lib/dom.js";
import { attempt, handler, toast } from "../../lib/notices.js";
import { hasSolved, shareSolved } from "../../lib/solved.js";
import { LANGUAGE, t } from "../../lib/texts.js";
import { levelName } from "../../lib/words.js";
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
import { offerKeeping } from "./keeping.js";
import { showProgress } from "./progress.js";

/** @import { Me, OwnMatches, Profile, Tally } from "../../api/types.js" */

// More would push the private link out of sight.
const FIRST_TILES = 6;

/** @type {HTMLInputElement} */
const nameField = find("#rename input");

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
  suggestName(nameField, player);
}

/**
 * An opponent's tiles: one for matches, and one for single rounds.
 * @param {Tally} tally
 */
function tiles(tally) {
  const { kind, name, singles_won: won, singles_lost: lost } = tally;
  const who = { player: playerName(tally), bot: levelName(name ?? "") };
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

/** @param {HTMLElement[]} all */
function drawOpponents(all) {
  const [list, more] = [find("#tally"), find("#opponents .more")];
  find("#opponents").hidden = !all.length;
  list.replaceChildren(...all.slice(0, FIRST_TILES));
  more.hidden = all.length <= FIRST_TILES;
  more.onclick = () => {
    list.replaceChildren(...all);
    more.hidden = true;
    list.focus({ preventScroll: true });
  };
}

async function showProfile() {
  /** @type {[Profile, ...unknown[]]} */
  const [profile] = await Promise.all([
    ask("GET", "me/profile"),
    showMatches(null),
    showProgress(),
  ]);
  drawPlayer(profile.player);
  drawCourse(profile);
  drawOpponents(profile.opponents.flatMap(tiles));
  find("#profile").hidden = false;
}

/** @param {string | null} after */
async function showMatches(after) {
  /** @type {OwnMatches} */
  const { matches, next } = await ask("GET", `me/matches${after ? `?after=${after}` : ""}`);
  const lines = matches.map((match) => line(match, () => dropLine(match.id)));
  const list = find("#all .matches");
  if (after) list.append(...lines);
  else list.replaceChildren(...lines);
  if (after) lines[0]?.querySelector("a")?.focus();
  find("#all .none").hidden = list.hasChildNodes();
  find("#all .more").hidden = !next;
  find("#all .more").onclick = handler(() => showMatches(next));
}

/**
 * The pages that were opened stay as they are.
 * @param {string} id
 */
async function dropLine(id) {
  const { missing } = await ask("POST", "summaries", { body: { matches: [{ id }] } });
  if (missing.length) find(`#all a[href$="/${id}"]`).closest("li")?.remove();
}

find("#rename form").addEventListener(
  "submit",
  handler(async () => {
    drawPlayer(await rename(nameField.value.trim()));
    nameField.closest("dialog")?.close();
  }),
);

addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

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
      await offerAlerts();
    },
    () => toast(t("page.retrying")),
  ),
);
