// The player's clubs, and the way to start one.

import { ask, clubUrl } from "../../api/client.js";
import { go, HAS_SERVER } from "../../lib/address.js";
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

/** @type {string | undefined} Whose clubs are shown. */
let shown;

async function drawClubs() {
  const player = overview.home?.player ?? null;
  suggestName(ownName, player);
  if (player?.id === shown) return;
  shown = player?.id;
  const { clubs } = player && HAS_SERVER ? await ask("GET", "me/clubs") : { clubs: [] };
  for (const section of document.querySelectorAll(".own-clubs")) {
    const lines = clubs.map(({ id, name }) => {
      const content = [make("b", {}, name), picture("icon-next", "icon")];
      return make(
        "li",
        { class: "prompt", "data-key": id },
        make("a", { href: clubUrl(id) }, ...content),
      );
    });
    draw(find("ul", section), lines);
    section.toggleAttribute("hidden", !clubs.length);
  }
}

function forget() {
  shown = undefined;
}

// Home says when the server cannot be reached, and the next change tries again.
overview.addEventListener("change", () => drawClubs().catch(forget));
addEventListener("pageshow", () => {
  forget();
  drawClubs().catch(forget);
});
suggestName(ownName, null);
