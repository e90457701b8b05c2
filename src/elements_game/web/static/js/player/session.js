// The player whom this browser's cookie holds, and the seats that the browser keeps beside it.

import { aboutServer, ask, Refusal } from "../api/client.js";
import { changeSettings, savedMatch, savedMatchIds, saveMatch, setting } from "../lib/storage.js";

/** @import { DatedSummary, Me } from "../api/types.js" */

let cookiesBlocked = false;

/** @returns {Promise<Me | null>} */
export function currentPlayer() {
  return ask("GET", "session");
}

/**
 * The browser's player, who is made now if there is none. Play must go on without one, so the
 * answer is null where the server has too many or the browser keeps no cookie.
 * @param {string} [name] what they are called from now on
 * @returns {Promise<Me | null>}
 */
export async function ensurePlayer(name) {
  const player = await currentPlayer();
  if (player) return name === undefined || name === (player.name ?? "") ? player : rename(name);
  if (name !== undefined) changeSettings({ name });
  if (cookiesBlocked) return null;
  try {
    await ask("POST", "players", { body: { name: setting("name") } });
  } catch (error) {
    if (error instanceof Refusal && error.status) return null;
    throw error;
  }
  const made = await currentPlayer();
  cookiesBlocked = !made;
  return made;
}

/**
 * @param {string} name
 * @returns {Promise<Me>}
 */
export async function rename(name) {
  const player = await ask("PATCH", "me", { body: { name } });
  changeSettings({ name });
  return player;
}

/**
 * Put the player's name into a field, unless something has been typed there.
 * @param {HTMLInputElement} field
 * @param {Me | null} player
 */
export function suggestName(field, player) {
  field.defaultValue = player ? (player.name ?? "") : setting("name");
}

/**
 * Give the browser's seats to its player. `strays` are those that stay the browser's alone, such
 * as another player's seat that came by its link.
 * @returns {Promise<{player: Me | null, strays: DatedSummary[]}>}
 */
export async function gatherSeats() {
  let player = await currentPlayer();
  const ids = savedMatchIds().filter((id) => !player || savedMatch(id).player !== player.id);
  const seats = await summaries(ids);
  seats.push(...(await summaries(inheritRematches(seats))));
  if (seats.length) player ??= await ensurePlayer();
  if (!player) return { player, strays: seats };
  const own = await askInBatches(
    "me/seats",
    seats.map(({ id }) => id),
  );
  for (const id of own) saveMatch(id, { player: player.id });
  return { player, strays: seats.filter(({ id }) => !own.includes(id)) };
}

/**
 * The saved matches that have joined this player.
 * @param {Me} player
 */
export function gatheredBy(player) {
  return savedMatchIds().filter((id) => savedMatch(id).player === player.id);
}

/**
 * A new private link voids the tokens of the player's seats, so none may be passed on any more.
 * @param {Me} player
 */
export function dropSeatTokens(player) {
  for (const id of gatheredBy(player)) saveMatch(id, { tokens: [], joining: null });
}

/** The player's private link, below the game's address. */
export async function privatePath() {
  return `me#player=${(await ask("GET", "token")).token}`;
}

/**
 * How those of the matches stand in which this browser has a seat.
 * @param {string[]} ids
 */
async function summaries(ids) {
  const matches = await askInBatches("summaries", ids);
  const own = matches.filter(({ seat }) => seat !== null);
  // The answer to taking a seat may have been lost.
  for (const { id } of own) {
    const { tokens, joining } = savedMatch(id);
    if (joining && !tokens.length) saveMatch(id, { tokens: [joining] });
  }
  return own;
}

/**
 * Post these matches with their tokens, and join the answers' `matches`.
 * @template {"summaries" | "me/seats"} Path
 * @param {Path} path
 * @param {string[]} ids
 * @returns {Promise<Path extends "summaries" ? DatedSummary[] : string[]>}
 */
async function askInBatches(path, ids) {
  const tickets = ids
    .map((id) => ({ id, token: savedMatch(id).tokens[0] ?? savedMatch(id).joining }))
    .filter(({ id, token }) => token && /^\w{1,32}$/.test(id));
  /** @type {any} */
  const matches = [];
  while (tickets.length) {
    const body = { matches: tickets.splice(0, (await aboutServer()).limits.summaries) };
    matches.push(...(await ask("POST", /** @type {"summaries"} */ (path), { body })).matches);
  }
  return matches;
}

/**
 * Save the seats in rematches that were asked for elsewhere, and give their ids.
 * @param {DatedSummary[]} matches
 */
function inheritRematches(matches) {
  return matches.flatMap(({ id, rematch }) => {
    if (!rematch || savedMatch(rematch.id).tokens.length) return [];
    saveMatch(rematch.id, { tokens: savedMatch(id).tokens });
    return [rematch.id];
  });
}
