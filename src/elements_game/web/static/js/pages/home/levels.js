// The choice of an opponent: the levels as numbered rungs, and a host's own bots by name.

import { find, make } from "../../lib/dom.js";
import { setting } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { levelName } from "../../lib/words.js";
import { levelsAmong, promotion } from "../../player/ladder.js";
import { overview } from "./overview.js";

const picker = find("#levels");

/** Until the server has named its bots, the stored one. */
export function level() {
  return picker.querySelector(":checked")?.getAttribute("value") ?? setting("level");
}

/** @param {string[]} bots */
export function drawLevels(bots) {
  const levels = levelsAmong(bots);
  const chosen = bots.includes(setting("level")) ? setting("level") : bots[0];
  for (const bot of bots) {
    const radio = make("input", { type: "radio", name: "level", value: bot });
    radio.checked = bot === chosen;
    const number = levels.indexOf(bot) + 1;
    if (number) {
      const rung = make("label", { title: levelName(bot) }, radio, `${number}`);
      rung.append(make("span", { class: "spoken" }, ` ${levelName(bot)}`));
      rung.style.setProperty("--height", `${number / levels.length}`);
      find(".rungs", picker).append(rung);
    } else {
      find(".guests", picker).append(make("label", {}, radio, bot));
    }
  }
  for (const source of [picker, overview]) source.addEventListener("change", () => describe(bots));
  describe(bots);
}

/** @param {string[]} bots */
function describe(bots) {
  const bot = level();
  const ready = promotion(overview.home?.matches ?? [], bots);
  const key = levelsAmong(bots).includes(bot)
    ? `page.level_about.${bot}`
    : "page.level_about_other";
  const about = find("#level-about");
  const next = find("#next-level");
  const suggests = ready?.from === bot;
  const [name, text] = [levelName(bot), suggests ? ready.why : t(key)];
  // The same words again would be read out again.
  if (about.textContent !== `${name} ${text}`)
    about.replaceChildren(make("b", {}, name), ` ${text}`);
  for (const radio of picker.querySelectorAll("input")) {
    radio.parentElement?.classList.toggle("ready", radio.value === ready?.to);
  }
  next.hidden = !suggests;
  if (!ready) return;
  next.textContent = t("progress.try_level", { level: levelName(ready.to) });
  next.onclick = () => {
    const radio = find(`[value="${ready.to}"]`, picker);
    radio.click();
    radio.focus();
  };
}
