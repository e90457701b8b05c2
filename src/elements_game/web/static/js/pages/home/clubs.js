// The player's clubs, and the way to start one.

import { ask, clubUrl } from "../../api/client.js";
import { go } from "../../lib/address.js";
import { find, make, picture } from "../../lib/dom.js";
import { draw } from "../../lib/lists.js";
import { handler, toast } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { ensurePlayer, suggestName } from "../../player/session.js";
import { overview } from "./overview.js";

const sheet = find("#clubs");
const [title, ownName] = sheet.querySelectorAll("input");
ownName.required = true;

find("form", sheet).addEventListener(
  "submit",
  handler(async () => {
    if (!(await ensurePlayer(ownName.value.trim()))) return toast(t("club.needs_cookie"));
    const { id } = await ask("POST", "clubs", { body: { name: title.value } });
    title.value = "";
    go(clubUrl(id));
  }),
);

function drawClubs() {
  const { player = null, clubs = [] } = overview.home ?? {};
  suggestName(ownName, player);
  for (const section of document.querySelectorAll(".own-clubs")) {
    const lines = clubs.map(({ id, name }) => {
      const content = [make("b", {}, name), picture("icon-next", "icon")];
      const link = make("a", { href: clubUrl(id) }, ...content);
      return make("li", { class: "prompt", "data-key": id }, link);
    });
    draw(find("ul", section), lines);
    section.toggleAttribute("hidden", !clubs.length);
  }
}

overview.addEventListener("change", drawClubs);
drawClubs();
