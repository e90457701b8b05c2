// Which seat this tab holds: the one in a private link, or one that the browser has or is owed.

import { ask, insist, PLAYERS_SEATS, Refusal, seatFragment } from "../../api/client.js";
import { barePage, history, location, reload } from "../../lib/address.js";
import { toast } from "../../lib/notices.js";
import { forgetMatch, isToken, keepSeat, savedMatch, saveMatch } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { ensurePlayer, newToken } from "../../player/session.js";

/** @import { MatchView } from "../../api/types.js" */

/** @type {string | null} The token with which this tab asked for the open seat. */
let joining = null;
/** @type {Promise<boolean> | undefined} */
let joined;

/**
 * The tokens to play with: none to watch, and one for each seat on one device.
 * @param {string} id
 * @returns {Promise<string[]>}
 */
export async function takeSeat(id) {
  const saved = savedMatch(id).tokens;
  const linked = new URLSearchParams(location.hash.slice(1)).get("seat")?.split(",");
  if (!linked) return saved;
  const dropFragment = () => history.replaceState(null, "", barePage());
  // If the server cannot tell now, the link is trusted.
  if (!linked.every(isToken) || !(await holdsSeat(id, linked[0]).catch(() => true))) {
    toast(t("page.link_broken"));
    dropFragment();
    return saved;
  }
  // A link never replaces a saved seat. It then stays in the address, for this tab alone.
  if (keepSeat(id, linked)) dropFragment();
  return linked;
}

/**
 * Ask for the open seat. The token is saved first, so that a lost answer loses nothing.
 * @param {string} id
 * @param {string} name
 */
export async function join(id, name) {
  await ensurePlayer(name);
  joining ??= savedMatch(id).joining ?? newToken();
  const token = joining;
  saveMatch(id, { joining: token });
  await ask("POST", `matches/${id}/join`, { body: { name: name || null, token } });
  return [token];
}

/**
 * The seat of a tab that only seems to be a watcher's: one that another tab took, the player's,
 * one in a rematch, or one whose answer was lost.
 * @param {MatchView} view
 * @returns {Promise<string[]>}
 */
export async function owedSeat({ id, seat, opponent, status, rematch_of }) {
  const saved = savedMatch(id);
  if (saved.tokens.length) return saved.tokens;
  if (seat !== null) return opponent === "device" ? PLAYERS_SEATS : [PLAYERS_SEATS[seat]];
  if (rematch_of) return savedMatch(rematch_of).tokens;
  const token = joining ?? saved.joining;
  if (!token || status === "waiting") return [];
  joined ??= insist(() => holdsSeat(id, token)).catch(() => false);
  if (await joined) return [token];
  if (!savedMatch(id).tokens.length) forgetMatch(id);
  return [];
}

/**
 * Start the page again in this seat.
 * @param {string} id
 * @param {string[]} tokens
 */
export function sitDown(id, tokens) {
  if (!keepSeat(id, tokens)) history.replaceState(null, "", seatFragment(tokens));
  reload();
}

/**
 * Whether the match is still `kept` for this seat, which may have removed it, or has `expired`.
 * @param {string} id
 * @param {string} [token]
 */
export async function fateOf(id, token) {
  const ticket = isToken(token) ? { id, token } : { id };
  const found = await ask("POST", "summaries", { body: { matches: [ticket] } }).catch(() => null);
  return { kept: Boolean(found?.matches.length), expired: found?.expired?.[0] };
}

/**
 * @param {string} id
 * @param {string} token
 */
async function holdsSeat(id, token) {
  try {
    await ask("GET", `matches/${id}`, { token, withoutPlayer: true });
    return true;
  } catch (error) {
    if (error instanceof Refusal && error.key === "server.token_wrong") return false;
    throw error;
  }
}
