// The home page: the ways to start a match.

import "../../lib/shell.js";
import "./anyone.js";
import "./clubs.js";
import { aboutServer, ask, enterMatch, insist } from "../../api/client.js";
import { barePage, HAS_SERVER, history, location } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { attempt, handler } from "../../lib/notices.js";
import { changeSettings, savedMatchIds, setting } from "../../lib/storage.js";
import { t, timeSpan } from "../../lib/texts.js";
import { stopOffering, wasOffered } from "../../lib/tutorial-offer.js";
import { paces } from "../../player/paces.js";
import { ensurePlayer, suggestName } from "../../player/session.js";
import { renewAlerts } from "../../player/subscription.js";
import { ratingText } from "../../player/words.js";
import { drawLevels, level } from "./levels.js";
import { overview } from "./overview.js";

const REFRESH_MS = 20_000;

// It waits for the player's marks, which the rest of the page must not. Should it fail to load,
// its row is still a link.
import("../../course/daily.js").then(
  ({ followDaily }) => followDaily(),
  () => {},
);

/** @type {HTMLFormElement} */
const form = find("#start");

/**
 * @param {string} selector
 * @returns {HTMLInputElement}
 */
function input(selector) {
  return find(selector);
}

function pace() {
  return input("[name=pace]:checked").value;
}

function describePace() {
  find("#pace-about").textContent = t("page.move_time", { time: timeSpan(paces[pace()]) });
}

/**
 * @param {string} opponent
 * @param {{name?: string, other_name?: string, move_seconds?: number}} terms
 */
async function start(opponent, terms = {}) {
  // Whom a friend sees is the player's own name. The names at one device are not.
  await ensurePlayer(opponent === "friend" ? terms.name : undefined);
  const target = input("[name=length][value=single]").checked ? 1 : undefined;
  const body = { opponent, target, ...terms };
  const { id, token, other_token } = await ask("POST", "matches", { body });
  enterMatch(id, other_token ? [token, other_token] : [token]);
}

/**
 * @param {string} selector
 * @param {() => Promise<void>} action
 */
function onSubmit(selector, action) {
  find(selector).addEventListener("submit", handler(action));
}

onSubmit("#start", () => start(level()));

onSubmit("#friend form", () => {
  const name = input("#friend [name=name]").value.trim();
  return start("friend", { name, move_seconds: pace() === "relaxed" ? undefined : paces[pace()] });
});

onSubmit("#device form", () => {
  const name = input("#device [name=name]").value.trim();
  const otherName = input("#device [name=other]").value.trim();
  changeSettings({ name, otherName });
  return start("device", { name, other_name: otherName });
});

form.addEventListener("change", () => {
  changeSettings({ level: level(), single: input("[name=length][value=single]").checked });
});

find("#paces").addEventListener("change", () => {
  changeSettings({ pace: pace() });
  describePace();
});

input(`[name=pace][value=${setting("pace") in paces ? setting("pace") : "relaxed"}]`).checked =
  true;
input("#device [name=other]").value = setting("otherName");
input(`[name=length][value=${setting("single") ? "single" : "match"}]`).checked = true;

function offerTutorial() {
  find("#offer").hidden =
    wasOffered() || savedMatchIds().length > 0 || Boolean(overview.home?.matches.length);
}

find("#offer button").addEventListener("click", () => {
  stopOffering();
  find("#offer").hidden = true;
  find("#start .primary").focus();
});

function drawPlayer() {
  const player = overview.home?.player ?? null;
  suggestName(input("#friend [name=name]"), player);
  suggestName(input("#device [name=name]"), player, false);
  find("#me .roomy").textContent = player?.name ?? t("player.profile");
  find("#me .rating").textContent = player?.rated ? ratingText(player) : "";
  find("#to-profile").hidden = !player;
  offerTutorial();
}

overview.addEventListener("change", drawPlayer);
drawPlayer();
// In silence, since the profile's switch says what is wrong.
if (HAS_SERVER) renewAlerts().catch(() => {});

/**
 * Load a part of the page, and say so for as long as that fails.
 * @template T
 * @param {() => Promise<T>} request
 */
function load(request) {
  const trouble = find("#trouble");
  return insist(request, () => trouble.replaceChildren(t("page.retrying"))).finally(() =>
    trouble.replaceChildren(),
  );
}

let refreshing = false;

async function refresh() {
  if (refreshing) return;
  refreshing = true;
  await attempt(() => load(() => overview.refresh()));
  refreshing = false;
}

await attempt(async () => {
  const { bots, limits } = await load(aboutServer);
  paces.relaxed = limits.claim_seconds;
  describePace();
  drawLevels(bots);
  for (const button of form.querySelectorAll("button")) button.disabled = false;
  // A site without a server sends its players here for friends and clubs.
  if (HAS_SERVER && ["#friend", "#clubs"].includes(location.hash)) {
    find(`[data-opens=${location.hash.slice(1)}]`).click();
    history.replaceState(null, "", barePage());
  }
  // No link may begin a rated match, so this one only leads to the button.
  if (location.hash === "#anyone") document.getElementById("anyone")?.focus();
});
refresh();

setInterval(() => document.hidden || !overview.strays.length || refresh(), REFRESH_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  offerTutorial();
  refresh();
});
