// The organiser starts a league.

import { aboutServer } from "../../api/client.js";
import { go, location } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { draw } from "../../lib/lists.js";
import { attempt, handler } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { levelName } from "../../lib/words.js";
import { club } from "./club.js";
import { chosenTerms, dialog, onClick } from "./forms.js";

const [FEWEST, MOST] = [3, 32];

const sheet = dialog("new-league");
/** @type {HTMLFormElement} */
const form = find("form", sheet);
/** @type {Set<string>} Whoever joins while the dialog is open plays too. */
const leftOut = new Set();

/**
 * @param {string} name
 * @param {string} value
 * @param {string} label
 */
function pick(name, value, label) {
  const box = make("input", { type: "checkbox", name, value });
  return make("label", { "data-key": value }, box, make("span", {}, label));
}

/** @param {string} name */
function picked(name) {
  return new FormData(form).getAll(name).map(String);
}

function drawForm() {
  const people = club.view.members.map(({ player }) =>
    pick("players", player, club.nameOf(player)),
  );
  draw(find("#pick-players"), people);
  for (const box of find("#pick-players").querySelectorAll("input")) {
    box.checked = !leftOut.has(box.value);
  }
  const count = picked("players").length + picked("bots").length;
  const fits = count >= FEWEST && count <= MOST;
  find("#league-size").textContent = fits
    ? t("club.size", { count, each: count - 1 })
    : `${t("club.league_size", { least: FEWEST, most: MOST })}.`;
  find(".primary", form).ariaDisabled = `${!fits}`;
}

onClick(".new-league", async () => {
  const { bots } = await aboutServer();
  draw(
    find("#pick-bots"),
    bots.map((bot) => pick("bots", bot, levelName(bot))),
  );
  const number = Math.max(0, ...club.view.leagues.map((each) => each.number)) + 1;
  find("[name=name]", form).setAttribute("placeholder", t("club.league", { number }));
  await chosenTerms(form);
  drawForm();
  sheet.showModal();
});

form.addEventListener("change", ({ target }) => {
  const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
  if (name === "players") leftOut[checked ? "delete" : "add"](value);
  drawForm();
  attempt(() => chosenTerms(form));
});

form.addEventListener(
  "submit",
  handler(async () => {
    const field = { name: picked("name")[0], players: picked("players"), bots: picked("bots") };
    const terms = { system: picked("system")[0], ...(await chosenTerms(form)) };
    await club.change("POST", `${club.path}/leagues`, { ...field, ...terms });
    sheet.close();
    form.reset();
    leftOut.clear();
    const latest = club.address({ league: null });
    if (latest !== location.href) go(latest);
  }),
);

club.addEventListener("change", () => sheet.open && drawForm());
