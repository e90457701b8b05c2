// A private link is opened, or pasted: this browser takes on its player, once that is confirmed.

import { ask, Refusal } from "../../api/client.js";
import { barePage, go, history, location } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { showLink } from "../../lib/links.js";
import { handler, toast } from "../../lib/notices.js";
import { forgetSolved } from "../../lib/solved.js";
import { changeSettings } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import {
  currentPlayer,
  dropSeatTokens,
  ensurePlayer,
  forgetSeats,
  gatherSeats,
  goBack,
  linkReplaced,
  privatePath,
} from "../../player/session.js";
import { stopAlerts } from "../../player/subscription.js";
import { playerName, ratingText } from "../../player/words.js";

/** @import { Me } from "../../api/types.js" */

// A chat may have put a full stop or a bracket after it.
const TOKEN = /#player=(p\.[\w-]+)/;

/** Whether the page now asks about a private link: the address has one, or the browser needs one. */
export async function arrive() {
  if (!location.hash.startsWith("#player")) {
    await currentPlayer();
    find("#replaced").hidden = !linkReplaced;
    return linkReplaced;
  }
  const token = location.hash.match(TOKEN)?.[1];
  const [linked, here] = await Promise.all([token ? playerOf(token) : null, currentPlayer()]);
  if (!linked) {
    find("#dead-link").hidden = false;
    return true;
  }
  if (linked.id === here?.id) {
    history.replaceState(null, "", barePage());
    return false;
  }
  const screen = find("#arrival");
  find("h1", screen).textContent = playerName(linked);
  find(".record", screen).textContent = summary(linked);
  find(".here", screen).hidden = !here;
  find(".primary.switch-player", screen).textContent = t(here ? "player.switch" : "player.go_on");
  if (here) {
    find(".here b", screen).textContent = playerName(here);
    find(".here small", screen).textContent = summary(here);
  }
  find(".here button", screen).onclick = handler(async () => {
    await showLink(find("#leaving .link-box"), await privatePath());
    /** @type {HTMLDialogElement} */ (find("#leaving")).showModal();
  });
  find(".switch-player", screen).onclick = handler(async () => {
    // Each seat must know its player, to leave with them.
    if (here) await gatherSeats();
    try {
      await ask("PUT", "session", { token, body: { leave: here?.id } });
    } catch (error) {
      // Another tab has made a player meanwhile, who must be asked about too.
      if (error instanceof Refusal && error.status === 409) return arrive();
      throw error;
    }
    if (!(await currentPlayer())) return toast(t("player.no_cookies"));
    await stopAlerts();
    dropSeatTokens(linked);
    if (here) {
      forgetSolved();
      forgetSeats(here);
    }
    changeSettings({ name: linked.name ?? "" });
    goBack();
  });
  screen.hidden = false;
  return true;
}

find("#replaced .anew").onclick = handler(async () => {
  if (await ensurePlayer()) goBack();
  else toast(t("page.failed"));
});

/** @param {Me} player */
function summary(player) {
  return `${t("player.rated", { rating: ratingText(player) })} · ${t("page.won_lost", player)}`;
}

/**
 * @param {string} token
 * @returns {Promise<Me | null>}
 */
async function playerOf(token) {
  try {
    return await ask("GET", "me", { token });
  } catch (error) {
    if (error instanceof Refusal && error.key === "server.player_unknown") return null;
    throw error;
  }
}

// An installed app may have cookies of its own, and no address bar.
find("#paste form").addEventListener("submit", (event) => {
  event.preventDefault();
  const pasted = /** @type {HTMLInputElement} */ (find("#paste input")).value.replace(/\s/g, "");
  const fragment = pasted.match(TOKEN)?.[0];
  if (fragment) go(fragment, { replace: true });
  else toast(t("player.no_link"));
});
