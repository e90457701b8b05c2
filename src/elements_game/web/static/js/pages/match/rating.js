// What a hint would do to the player's rating, and what a finished match has done to it.

import { ask } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { confirmed } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { currentPlayer } from "../../player/session.js";
import { signed } from "../../player/words.js";
import { offerNextLevel } from "./promotion.js";

/** @import { MatchView } from "../../api/types.js" */

let asked = false;
let hinted = false;

/**
 * Whether the player wants a hint, once they know what it costs. It is asked until they take one.
 * @param {{id: string, token: string}} match
 */
export async function acceptsHint({ id, token }) {
  if (hinted) return true;
  const { now, after_hint: then } = await ask("GET", `matches/${id}/stake`, { token });
  hinted =
    now === then ||
    (await confirmed(t("player.hint_ask"), t(`player.hint_means.${then}`), t("player.hint")));
  return hinted;
}

/** @param {MatchView} view */
export function showRating({ id, status, seat }) {
  if (asked || status !== "over" || seat === null) return;
  asked = true;
  // The result stands without it.
  draw(id).catch(() => {});
}

/** @param {string} id */
async function draw(id) {
  if (!(await currentPlayer())) return;
  const { player, matches } = await ask("GET", "me/home");
  // The rating is this match's only while no later one has changed it.
  const latest = matches.find(({ rating_change }) => rating_change !== null);
  if (latest?.id !== id) return;
  const link = find("#ending .rating");
  const change = signed(Number(latest.rating_change));
  link.textContent = t("player.rating_now", { rating: player.rating, change });
  link.hidden = false;
  await offerNextLevel(id, matches);
}
