// The tutorial. The server lays out each step, and offers only the move that it teaches.

import "../../lib/shell.js";
import { ask, enterMatch, matchUrl } from "../../api/client.js";
import { suggest } from "../../coach/advice.js";
import { history, location } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { attempt, handler } from "../../lib/notices.js";
import { markSolved } from "../../lib/solved.js";
import { t } from "../../lib/texts.js";
import { stopOffering } from "../../lib/tutorial-offer.js";
import { ensurePlayer } from "../../player/session.js";
import { Table } from "../../table/table.js";

/** @import { TableView } from "../../api/types.js" */

/** @type {{name: string, move: string | null, table: TableView}[]} */
let steps = [];
const address = new URLSearchParams(location.hash.slice(1));
// A newcomer who was invited goes back to their match.
const match = address.get("match")?.match(/^\w+$/)?.[0];
let at = 0;
let moving = false;

const table = new Table(find(".table"), { onMove: moveOn, onNext: moveOn });
/** @type {HTMLProgressElement} */
const progress = find("progress");

async function moveOn() {
  if (moving) return;
  if (at + 1 < steps.length) return show(at + 1);
  markSolved("lessons", "tutorial");
  for (const part of [".table", ".lesson", "#skip"]) find(part).hidden = true;
  find("#done").hidden = false;
  find("#done h2").focus();
}

/** @param {number} index */
async function show(index) {
  const { name, move, table: view } = steps[index];
  const words = find(".lesson p");
  at = index;
  moving = true;
  // The address keeps the step, since a switch of language loads the page anew.
  history.replaceState(null, "", match ? `#${name}&match=${match}` : `#${name}`);
  progress.value = (index + 1) / steps.length;
  suggest(null);
  words.classList.add("past");
  const over = view.rounds.some(({ number }) => number === view.round);
  const next = move ? undefined : t(over && view.winner === null ? "page.next_round" : "study.on");
  await table.show(
    { ...view, names: [null, t("tutorial.teacher")] },
    { next, note: move ? undefined : "" },
  );
  const task = move ? [" ", make("strong", {}, t(`tutorial.${name}.do`))] : [];
  words.replaceChildren(t(`tutorial.${name}`), ...task);
  words.classList.remove("past");
  find("main").dataset.step = name;
  suggest(move);
  moving = false;
}

find("#done button").addEventListener(
  "click",
  handler(async () => {
    await ensurePlayer();
    const { id, token } = await ask("POST", "matches", { body: { opponent: "novice" } });
    enterMatch(id, [token]);
  }),
);

if (match) {
  for (const link of ["#skip", "#back-to-match"]) find(link).setAttribute("href", matchUrl(match));
  find("#back-to-match").hidden = false;
  find("#done button").hidden = true;
}

stopOffering();
await attempt(async () => {
  steps = await ask("GET", "study/tutorial");
  const kept = steps.findIndex(({ name }) => address.has(name));
  await show(Math.max(0, kept));
});
