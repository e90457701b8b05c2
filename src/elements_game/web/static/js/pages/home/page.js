// The home page: three ways to start a match.

import "../../lib/shell.js";
import { aboutServer, ask, enterMatch, insist } from "../../api/client.js";
import { find, make } from "../../lib/dom.js";
import { attempt, handler } from "../../lib/notices.js";
import { changeSettings, savedMatchIds, setting } from "../../lib/storage.js";
import { hasText, t } from "../../lib/texts.js";
import { stopOffering, wasOffered } from "../../lib/tutorial-offer.js";
import { levelName } from "../../lib/words.js";
import { showHistory } from "./history.js";

/** @import { Seating } from "../../api/types.js" */

const REFRESH_MS = 20_000;

/** @type {HTMLFormElement} */
const form = find("#start");

/**
 * @param {string} selector
 * @returns {HTMLInputElement}
 */
function input(selector) {
  return find(selector);
}

function level() {
  return `${new FormData(form).get("level")}`;
}

function describeLevel() {
  const key = `page.level_about.${level()}`;
  find("#level-about").textContent = t(hasText(key) ? key : "page.level_about_other");
}

/**
 * @param {string} opponent
 * @param {{name: string, other_name?: string}} names
 */
async function start(opponent, { name, other_name }) {
  const body = {
    opponent,
    name: name || undefined,
    other_name: other_name || undefined,
    target: input("[name=length][value=single]").checked ? 1 : undefined,
  };
  /** @type {Seating} */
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

onSubmit("#start", () => start(level(), { name: "" }));

onSubmit("#friend form", () => {
  const name = input("#friend [name=name]").value.trim();
  changeSettings({ name });
  return start("friend", { name });
});

onSubmit("#device form", () => {
  const name = input("#device [name=name]").value.trim();
  const otherName = input("#device [name=other]").value.trim();
  changeSettings({ name, otherName });
  return start("device", { name, other_name: otherName });
});

form.addEventListener("change", () => {
  changeSettings({ level: level(), single: input("[name=length][value=single]").checked });
  describeLevel();
});

input("#friend [name=name]").value = setting("name");
input("#device [name=name]").value = setting("name");
input("#device [name=other]").value = setting("otherName");
input(`[name=length][value=${setting("single") ? "single" : "match"}]`).checked = true;

function offerTutorial() {
  find("#offer").hidden = wasOffered() || savedMatchIds().length > 0;
}

find("#offer button").addEventListener("click", () => {
  stopOffering();
  find("#offer").hidden = true;
  find("#start .primary").focus();
});
offerTutorial();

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
  await attempt(() => load(showHistory));
  refreshing = false;
}

await attempt(async () => {
  const { bots } = await load(aboutServer);
  const chosen = bots.includes(setting("level")) ? setting("level") : bots[0];
  for (const bot of bots) {
    const radio = make("input", { type: "radio", name: "level", value: bot });
    radio.checked = bot === chosen;
    find("#levels").append(make("label", {}, radio, levelName(bot)));
  }
  describeLevel();
  for (const button of form.querySelectorAll("button")) button.disabled = false;
});
refresh();

// A friend may move, or offer a rematch, while this page lies open.
setInterval(() => document.hidden || refresh(), REFRESH_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  offerTutorial();
  refresh();
});
