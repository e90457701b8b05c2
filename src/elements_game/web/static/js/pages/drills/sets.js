// The sets of drills that an address can name. Each knows its order, and keeps its own marks.

import { ask } from "../../api/client.js";
import { dailyResults, markDaily, markSolved, solvedIn, today } from "../../lib/solved.js";
import { mistakes } from "./mistakes.js";

/** @import { ListedDrill } from "../../api/types.js" */

/**
 * @typedef {object} DrillSet
 * @property {"daily" | "mistakes" | "chosen"} name
 * @property {string[]} ids
 * @property {() => (boolean | undefined)[]} results in the order of `ids`; undefined is still to do
 * @property {(id: string, right: boolean) => void} mark
 * @property {() => boolean} [sumUp] writes the closing screen, and gives whether more is to come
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

/** @returns {Promise<DrillSet>} */
async function daily() {
  const day = today();
  const ids = (await ask("GET", `study/daily/${day}`)).map(({ id }) => id);
  return {
    name: "daily",
    ids,
    results: () => ids.map((id) => dailyResults(day)[id]),
    mark: (id, right) => {
      markDaily(day, id, right);
      if (right) markSolved("drills", id);
    },
  };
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
