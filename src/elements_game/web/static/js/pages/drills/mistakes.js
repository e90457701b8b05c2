// The player's own mistakes, a few at a time. The server keeps each until it is got right.

import { ask, insist } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { openMistakes } from "../../player/mistakes.js";

/** @import { DrillSet } from "./sets.js" */

const AT_A_TIME = 5;

let sending = Promise.resolve();

/**
 * Only the first answer in a sitting counts, since the second follows the solution.
 * @returns {Promise<DrillSet>}
 */
export async function mistakes() {
  await sending;
  const open = await openMistakes();
  const ids = open.slice(0, AT_A_TIME).map(({ id }) => id);
  /** @type {Map<string, boolean>} */
  const answers = new Map();
  return {
    name: "mistakes",
    ids,
    results: () => ids.map((id) => answers.get(id)),
    mark: (id, right) => {
      if (answers.has(id)) return;
      answers.set(id, right);
      const send = () => ask("POST", "me/mistakes", { body: { id, right } });
      sending = sending.then(() => attempt(() => insist(send)));
    },
    sumUp: () => {
      const right = [...answers.values()].filter(Boolean).length;
      const count = open.length - right;
      const tally = { right, all: ids.length };
      find("#done h2").textContent = t(
        `progress.${ids.length ? "put_right" : "no_mistakes"}`,
        tally,
      );
      find("#done p").textContent = t(`progress.${count ? "still_open" : "none_open"}`, { count });
      return count > 0;
    },
  };
}
