// At the end of a match: the next level, for a player who is ready for it.

import { aboutServer, ask, enterMatch } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { handler } from "../../lib/notices.js";
import { screenChanged } from "../../lib/slips.js";
import { changeSettings } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { levelName } from "../../lib/words.js";
import { promotion } from "../../player/ladder.js";

/** @import { OwnMatch } from "../../api/types.js" */

/**
 * @param {string} id the match that is shown
 * @param {OwnMatch[]} matches
 */
export async function offerNextLevel(id, matches) {
  const ready = promotion(matches, (await aboutServer()).bots);
  if (ready?.after !== id) return;
  const button = find("#ending .next-level");
  button.textContent = t("progress.try_level", { level: levelName(ready.to) });
  find("#ending .ready").textContent = ready.why;
  button.onclick = handler(async () => {
    const seating = await ask("POST", "matches", { body: { opponent: ready.to } });
    changeSettings({ level: ready.to });
    enterMatch(seating.id, [seating.token]);
  });
  button.hidden = false;
  screenChanged();
}
