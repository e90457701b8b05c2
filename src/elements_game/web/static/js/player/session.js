// The player whom this browser's cookie holds, and the seats that the browser keeps beside it.

import { aboutServer, ask, Refusal } from "../api/client.js";
import { barePage, go, pageUrl, ROOT, reload } from "../lib/address.js";
import { make } from "../lib/dom.js";
import {
  changeSettings,
  forgetMatch,
  read,
  savedMatch,
  savedMatchIds,
  saveMatch,
  setting,
  write,
} from "../lib/storage.js";
import { t } from "../lib/texts.js";

/** @import { DatedSummary, Me } from "../api/types.js" */

const LINK = "elements.link";
/** For requests that go through every match of the player's. */
export const WHOLE_HISTORY = { patience: 180_000 };

let cookiesBlocked = false;
/** Whether another device has replaced the private link, as of the last `currentPlayer`. */
export let linkReplaced = false;

// A hand must not stay on show in another tab, or on a page that Back would bring up.
const playerLeft = new BroadcastChannel(`player left ${ROOT.pathname}`);
playerLeft.onmessage = reload;

/**
 * If the private link was replaced elsewhere, the page gives way to the profile, which says so.
 * @returns {Promise<Me | null>}
 */
export async function currentPlayer() {
  linkReplaced = false;
  const wasReplacing = read(LINK).replacing;
  try {
    return await ask("GET", "session");
  } catch (error) {
    if (!(error instanceof Refusal && error.key === "player.link_replaced")) throw error;
  }
  const { replacing } = read(LINK);
  if (replacing) {
    await sendLink(`${replacing}`).catch((error) => {
      if (error.passes) throw error;
      write(LINK, { replacing: null });
    });
  }
  // Another request, or another tab, may have finished it meanwhile.
  if ((wasReplacing || replacing) && !read(LINK).replacing) return currentPlayer();
  linkReplaced = true;
  if (document.querySelector("#replaced")) return null;
  write(LINK, { back: barePage() });
  go(pageUrl("me"), { replace: true });
  return new Promise(() => {});
}

/** Once the browser holds a player again: to the page that gave way, or else home. */
export function goBack() {
  const back = `${read(LINK).back}`;
  write(LINK, { back: null });
  go(back.startsWith(ROOT.href) ? back : pageUrl(), { replace: true });
}

/** The new token is saved before it is sent, so that a lost answer locks nobody out. */
export async function replaceLink() {
  // An earlier try may have gone through.
  await currentPlayer();
  const token = `p.${newToken()}`;
  write(LINK, { replacing: token });
  await sendLink(token);
}

/** @param {string} token */
async function sendLink(token) {
  await ask("POST", "token", { body: { token }, ...WHOLE_HISTORY });
  write(LINK, { replacing: null });
  dropSeatTokens(await ask("GET", "me"));
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The browser's player, who is made now if there is none. Play must go on without one, so the
 * answer is null where the server has too many or the browser keeps no cookie.
 * @param {string} [name] what they are called from now on, unless it is empty
 * @returns {Promise<Me | null>}
 */
export async function ensurePlayer(name) {
  const player = await currentPlayer();
  if (player) return !name || name === player.name ? player : rename(name);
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
 * @param {boolean} warn whether to say, once another name is typed, that it renames the player
 */
export function suggestName(field, player, warn = true) {
  field.defaultValue = player ? (player.name ?? "") : setting("name");
  const name = player?.name;
  if (!warn || !name) return;
  field.placeholder = name;
  const note = field.nextElementSibling ?? make("small", { class: "muted", hidden: "" });
  note.textContent = t("player.renames", { name });
  field.after(note);
  field.oninput = () => note.toggleAttribute("hidden", ["", name].includes(field.value.trim()));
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
function gatheredBy(player) {
  return savedMatchIds().filter((id) => savedMatch(id).player === player.id);
}

/**
 * The browser no longer holds this player, so it lets go of their seats too.
 * @param {Me} player
 */
export function forgetSeats(player) {
  for (const id of gatheredBy(player)) forgetMatch(id);
  playerLeft.postMessage(null);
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
