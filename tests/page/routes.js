// Never run: tsc fails if it stops finding one of these mistakes.

import { ask } from "../../src/elements_game/web/static/js/api/client.js";

/** @param {string} id */
export async function mistakes(id) {
  (await ask("GET", `matches/${id}`)).turn;
  (await ask("GET", `me/matches?after=${id}`)).next;
  // @ts-expect-error: a match has no such field
  (await ask("GET", `matches/${id}`)).trun;
  // @ts-expect-error: nor has the answer of a route that only the page uses
  (await ask("GET", "token")).key;
  // @ts-expect-error: a hint is no match
  (await ask("GET", `matches/${id}/hint`)).turn;
  // @ts-expect-error: a move is text
  await ask("POST", `matches/${id}/moves`, { body: { move: 6 } });
  // @ts-expect-error: the body has no such field
  await ask("POST", "matches", { body: { opponent: "novice", goal: 1 } });
  // @ts-expect-error: there is no such route
  await ask("GET", `matches/${id}/hints`);
  // @ts-expect-error: nor such a method
  await ask("PUT", "matches");
}
