// The button Play anyone, which says who else is here.

import { ask } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { handler } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { awaited, lobby, playAnyone } from "../../player/lobby.js";

const COUNT_MS = 5000;

async function whoIsHere() {
  const { waiting, others } = await ask("GET", "lobby");
  if (waiting && others) return t("lobby.someone");
  return others ? t("lobby.others", { count: others }) : t("lobby.nobody");
}

async function count() {
  if (document.hidden) return;
  // No count is more honest than an old one.
  const here = awaited() ? "" : await whoIsHere().catch(() => "");
  const label = find("#anyone small");
  label.textContent = awaited() ? t("lobby.you_wait") : here;
  label.classList.toggle("lit", Boolean(awaited()) || here === t("lobby.someone"));
}

if (document.querySelector("#anyone")) {
  find("#anyone").onclick = handler(playAnyone);
  lobby.addEventListener("change", count);
  document.addEventListener("visibilitychange", count);
  setInterval(count, COUNT_MS);
  count();
}
