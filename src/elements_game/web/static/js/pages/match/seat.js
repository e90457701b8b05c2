// Which seat this tab holds: the one in a private link, or the one that the browser saved.

import { ask, Refusal } from "../../api/client.js";
import { toast } from "../../lib/notices.js";
import { isToken, savedMatch, saveMatch } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";

/**
 * The tokens to play with: none to watch, and one for each seat on one device.
 * @param {string} id
 * @returns {Promise<string[]>}
 */
export async function takeSeat(id) {
  const saved = savedMatch(id).tokens;
  const linked = new URLSearchParams(location.hash.slice(1)).get("seat")?.split(",");
  if (!linked) return saved;
  const dropFragment = () => history.replaceState(null, "", location.pathname);
  if (!linked.every(isToken) || (await isRefused(id, linked[0]))) {
    toast(t("page.link_broken"));
    dropFragment();
    return saved;
  }
  // A link never replaces a saved seat. It then stays in the address, for this tab alone.
  const otherSeat = saved.length > 0 && saved[0] !== linked[0];
  if (!otherSeat && saveMatch(id, { tokens: linked })) dropFragment();
  return linked;
}

/**
 * @param {string} id
 * @param {string} token
 */
async function isRefused(id, token) {
  try {
    await ask("GET", `matches/${id}`, { token });
    return false;
  } catch (error) {
    return error instanceof Refusal && error.key === "server.token_wrong";
  }
}
