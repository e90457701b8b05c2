// How a player and their rating are written.

import { t } from "../lib/texts.js";
import { personName } from "../lib/words.js";

/** @param {{name: string | null}} player */
export function playerName({ name }) {
  return name && personName(name) ? name : t("player.nameless");
}

/**
 * A provisional rating has a question mark, as in chess.
 * @param {{rating: number | null, provisional: boolean}} player
 */
export function ratingText({ rating, provisional }) {
  return rating === null ? "" : `${rating}${provisional ? "?" : ""}`;
}

/** @param {number} change */
export function signed(change) {
  return `${change < 0 ? "−" : "+"}${Math.abs(change)}`;
}
