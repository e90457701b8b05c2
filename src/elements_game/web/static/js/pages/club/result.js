// The organiser enters, corrects or takes back a result.

import { find, make } from "../../lib/dom.js";
import { handler } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { club } from "./club.js";
import { dialog, onClick } from "./forms.js";

const sheet = dialog("result");
const [winner, winnerPoints, loser, loserPoints] = sheet.querySelectorAll("select");
// Another league may begin while the dialog is open.
let leagueId = "";

/**
 * @param {HTMLSelectElement} select
 * @param {[string, string][]} options values with their labels
 * @param {string} chosen
 */
function fill(select, options, chosen) {
  select.replaceChildren(
    ...[["", "–"], ...options].map(([value, label]) => make("option", { value }, label)),
  );
  select.value = chosen;
}

/**
 * @param {number} first
 * @param {number} count
 * @returns {[string, string][]}
 */
function numbers(first, count) {
  return Array.from({ length: count }, (_, step) => [`${first + step}`, `${first + step}`]);
}

function open(won = "", lost = "") {
  const { league } = club.view;
  if (!league) return;
  leagueId = league.id;
  const names = league.standings
    .map(({ player }) => /** @type {[string, string]} */ ([player, club.nameOf(player)]))
    .sort((a, b) => a[1].localeCompare(b[1]));
  const points = club.result(won, lost)?.points;
  fill(winner, names, won);
  fill(loser, names, lost);
  fill(winnerPoints, numbers(league.target, 2), `${points?.[0] ?? ""}`);
  fill(loserPoints, numbers(0, league.target), `${points?.[1] ?? ""}`);
  describe();
  sheet.showModal();
}

/** Say what saving would do, or why it cannot. */
function describe() {
  const known = club.result(winner.value, loser.value);
  const table = club.table(winner.value, loser.value);
  const given = known?.ending === "entered" || known?.ending === "decided";
  let obstacle = "";
  if (!winner.value || !loser.value) obstacle = t("club.enter_about");
  else if (winner.value === loser.value) obstacle = `${t("club.same_player")}.`;
  else if (known?.match) obstacle = `${t("club.played")}.`;
  else if (!winnerPoints.value !== !loserPoints.value) obstacle = t("club.both_points");
  const effects = [
    t(winnerPoints.value ? "club.with_points" : "club.without_points"),
    ...(given ? [t("club.replaces")] : []),
    ...(table && !table.waiting_for ? [t("club.interrupts")] : []),
  ];
  find("#result-about").textContent = obstacle || effects.join(" ");
  find(".primary", sheet).toggleAttribute("disabled", Boolean(obstacle));
  find("#reopen").hidden = !given;
}

sheet.addEventListener("change", describe);
club.addEventListener("change", () => sheet.open && describe());

find("form", sheet).addEventListener(
  "submit",
  handler(async () => {
    const points = winnerPoints.value ? [+winnerPoints.value, +loserPoints.value] : null;
    await club.change("POST", `leagues/${leagueId}/results`, {
      winner: winner.value,
      loser: loser.value,
      points,
    });
    sheet.close();
  }),
);

onClick("#reopen", async () => {
  await club.change("DELETE", `leagues/${leagueId}/results/${winner.value}/${loser.value}`);
  sheet.close();
});

onClick("#open-result", async () => open());

find(".standings").addEventListener("click", ({ target }) => {
  const pair = target instanceof Element && target.closest("[data-pair]");
  if (pair) open(...`${pair.getAttribute("data-pair")}`.split(" "));
});
