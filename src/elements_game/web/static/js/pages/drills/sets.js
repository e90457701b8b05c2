// The sets of drills that an address can name. Each knows its order, and keeps its own marks.

import { ask } from "../../api/client.js";
import { markSolved, solvedIn } from "../../lib/solved.js";
import { daily } from "./daily.js";
import { mistakes } from "./mistakes.js";

/** @import { ListedDrill } from "../../api/types.js" */

/**
 * @typedef {object} DrillSet
 * @property {"daily" | "mistakes" | "chosen"} name
 * @property {string[]} ids
 * @property {() => (boolean | undefined)[]} results in the order of `ids`; undefined is still to do
 * @property {(id: string, right: boolean) => void} mark
 * @property {() => boolean} [isStale] whether another set has taken its place
 * @property {() => Promise<string | null>} [sumUp] adds to the closing screen, and names its button
 */

export const FILTERS = /** @type {const} */ (["kind", "theme", "difficulty"]);

/** @type {ListedDrill[] | undefined} */
let shipped;

export async function shippedDrills() {
  shipped ??= await ask("GET", "study/drills");
  return shipped;
}

/**
 * @param {URLSearchParams} address
 * @returns {Promise<DrillSet>}
 */
export async function setAt(address) {
  if (address.has("daily")) return daily();
  if (address.has("mistakes")) return mistakes();
  const ids = address.get("ids")?.split(",").filter(Boolean);
  return chosen(ids ?? (await shippedDrills()).filter(fits(address)).map(({ id }) => id));
}

/** @param {URLSearchParams} address */
export function fits(address) {
  return (/** @type {ListedDrill} */ drill) =>
    FILTERS.every((name) => !address.get(name) || address.get(name) === `${drill[name]}`);
}

/**
 * A drill that was answered wrongly stays to do, and so comes round again.
 * @param {string[]} ids
 * @returns {DrillSet}
 */
function chosen(ids) {
  return {
    name: "chosen",
    ids,
    results: () => {
      const solved = solvedIn("drills");
      return ids.map((id) => solved.has(id) || undefined);
    },
    mark: (id, right) => right && markSolved("drills", id),
  };
}
