// The review page: of the match that the address names, or of a record that is handed in.

import "../../lib/shell.js";
import { ask } from "../../api/client.js";
import { askCoach, excuse } from "../../coach/requests.js";
import { find } from "../../lib/dom.js";
import { savedMatch } from "../../lib/storage.js";
import { Reader } from "./reader.js";
import { Review } from "./review.js";

/** @import { Players } from "./reader.js" */

/** @type {HTMLInputElement} */
const file = find("#upload [type=file]");
/** @type {HTMLTextAreaElement} */
const text = find("#upload textarea");
let started = false;

/**
 * @param {BlobPart} content
 * @param {Players} [players]
 */
async function start(content, players) {
  const { record, tables } = await askCoach("POST", "study/record", { body: new Blob([content]) });
  if (started) return;
  started = true;
  // The tab's history keeps the record for a reload, and its Back leads to the form.
  if (!players && !history.state?.record) history.pushState({ record }, "");
  find("#upload").hidden = true;
  find(".review").hidden = false;
  const strangers = { seat: null, opponent: "device", names: tables[0].names };
  new Reader(new Review(record, tables), players ?? strangers);
}

/** @param {string} id */
async function startMatch(id) {
  const [{ seat, opponent, names }, record] = await Promise.all([
    ask("GET", `matches/${id}`, { token: savedMatch(id).tokens[0] }),
    ask("GET", `matches/${id}/record`),
  ]);
  await start(record, { seat, opponent, names });
}

/** @param {unknown} error */
function refuse(error) {
  find("#upload").hidden = false;
  find(".refusal").textContent = excuse(error);
  file.value = "";
}

file.addEventListener("change", () => file.files?.[0] && start(file.files[0]).catch(refuse));
find("#upload").addEventListener("submit", (event) => {
  event.preventDefault();
  start(text.value).catch(refuse);
});
addEventListener("popstate", () => location.reload());

const id = location.hash.match(/^#match=(\w+)/)?.[1];
if (history.state?.record) await start(history.state.record).catch(refuse);
else if (id) await startMatch(id).catch(refuse);
else find("#upload").hidden = false;
