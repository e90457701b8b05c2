// The club's own settings, and its downloads.

import { ask, download } from "../../api/client.js";
import { go, pageUrl } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { attempt, confirmed, handler } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { club, leagueName } from "./club.js";
import { dialog, onClick } from "./forms.js";

const sheet = dialog("manage");
const [nameField, closed] = sheet.querySelectorAll("input");

function draw() {
  const { league, results } = club.view;
  closed.checked = club.view.closed;
  find("#delete-league").hidden = find("[data-owner=leagues]").hidden = !league;
  find("[data-owner=leagues] h3").textContent = league && leagueName(league);
  find("[data-opens=downloads]").hidden = !league && !results.length;
}

club.addEventListener("change", draw);

onClick("#open-manage", async () => {
  nameField.value = club.view.name;
  sheet.showModal();
});

find("form", sheet).addEventListener(
  "submit",
  handler(async () => {
    await club.change("PATCH", club.path, { name: nameField.value });
    sheet.close();
  }),
);

closed.addEventListener("change", () =>
  attempt(() => club.change("PATCH", club.path, { closed: closed.checked })).then(draw),
);

/** @param {string} name */
function sureToDelete(name) {
  const answer = confirmed(
    t("club.delete_ask", { name }),
    t("club.delete_means"),
    t("club.delete"),
  );
  find("#confirm [value=no]").focus();
  return answer;
}

onClick("#delete-league", async () => {
  const { league } = club.view;
  if (!league || !(await sureToDelete(leagueName(league)))) return;
  await club.change("DELETE", `leagues/${league.id}`);
  sheet.close();
});

onClick("#delete-club", async () => {
  if (!(await sureToDelete(club.view.name))) return;
  await ask("DELETE", club.path);
  club.stop();
  go(pageUrl());
});

for (const button of dialog("downloads").querySelectorAll("[data-file]")) {
  const file = button.getAttribute("data-file");
  const ofLeague = Boolean(button.closest("[data-owner=leagues]"));
  button.addEventListener(
    "click",
    handler(() => {
      const { name, league } = club.view;
      if (!(ofLeague && league)) return download(`${club.path}/${file}`, `${name} ${file}`);
      return download(`leagues/${league.id}/${file}`, `${name} ${leagueName(league)} ${file}`);
    }),
  );
}
