import { ask } from "../api/client.js";
import { currentPlayer } from "./session.js";

/** @import { Mistake } from "../api/types.js" */

/**
 * The mistakes from the player's matches that are still to be got right.
 * @returns {Promise<Mistake[]>}
 */
export async function openMistakes() {
  return (await currentPlayer()) ? ask("GET", "me/mistakes") : [];
}
