// Today's five as a set of drills, with a result to share.

import { ask } from "../../api/client.js";
import { closeDay, resultOf, streakText } from "../../course/daily.js";
import { pageUrl } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { copy } from "../../lib/links.js";
import { dailyAnswers, markDaily, markSolved, today } from "../../lib/solved.js";
import { LANGUAGE, t } from "../../lib/texts.js";

/** @import { DrillSet } from "./sets.js" */

/** @type {HTMLTextAreaElement} */
const shared = find("#shared");

/** @returns {Promise<DrillSet>} */
export async function daily() {
  const day = today();
  const ids = (await ask("GET", `study/daily/${day}`)).map(({ id }) => id);
  const results = () => resultOf(day) ?? ids.map((id) => dailyAnswers(day)[id]);
  closeDay(day, results());
  return {
    name: "daily",
    ids,
    results,
    isStale: () => day !== today(),
    mark: (id, right) => {
      markDaily(day, id, right);
      closeDay(day, results());
      if (right) markSolved("drills", id);
    },
    sumUp: async () => {
      const streak = await streakText().catch(() => "");
      const date = new Date(`${day}T12:00`).toLocaleDateString(LANGUAGE, { dateStyle: "medium" });
      const tally = { date, right: results().filter(Boolean).length, all: ids.length };
      const signs = results().map((right) => (right ? "✅" : "❌"));
      const lines = [t("learn.shared", tally), signs.join(""), streak, pageUrl("drills#daily")];
      shared.value = lines.filter(Boolean).join("\n");
      find("#done .streak").textContent = streak;
      return "#share";
    },
  };
}

find("#share").addEventListener("click", async () => {
  try {
    await navigator.share({ text: shared.value });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    shared.hidden = false;
    await copy(shared, "learn.copied", "learn.copy_by_hand");
  }
});
