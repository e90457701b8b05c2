// The player's own mistakes, a few at a time. The server keeps each until it is got right.

import { ask, insist } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { noteSitting, sitting } from "../../lib/solved.js";
import { t } from "../../lib/texts.js";
import { openMistakes } from "../../player/mistakes.js";

/** @import { DrillSet } from "./sets.js" */

const AT_A_TIME = 5;

let sending = Promise.resolve();

/**
 * Only the first answer in a sitting counts, since the second follows the solution. A sitting
 * lasts until its closing screen, also through a reload.
 * @returns {Promise<DrillSet>}
 */
export async function mistakes() {
  await sending;
  const open = await openMistakes();
  const answers = new Map(Object.entries(sitting()));
  const ids = [...new Set([...answers.keys(), ...open.map(({ id }) => id)])].slice(0, AT_A_TIME);
  return {
    name: "mistakes",
    ids,
    results: () => ids.map((id) => answers.get(id)),
    mark: (id, right) => {
      if (answers.has(id)) return;
      noteSitting(Object.fromEntries(answers.set(id, right)));
      const send = () => ask("POST", "me/mistakes", { body: { id, right } });
      sending = sending.then(() => attempt(() => insist(send)));
    },
    sumUp: async () => {
      noteSitting({});
      const right = [...answers.values()].filter(Boolean).length;
      const count = open.filter(({ id }) => !answers.get(id)).length;
      const tally = { right, all: ids.length };
      find("#done h2").textContent = t(
        `progress.${ids.length ? "put_right" : "no_mistakes"}`,
        tally,
      );
      find("#done .muted").textContent = t(`progress.${count ? "still_open" : "none_open"}`, {
        count,
      });
      return count ? "#again" : null;
    },
  };
}
