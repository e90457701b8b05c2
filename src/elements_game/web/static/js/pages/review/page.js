// The review page: of the match or record that the address holds, or of one that is handed in.

import "../../lib/shell.js";
import { ask } from "../../api/client.js";
import { askCoach } from "../../coach/requests.js";
import { saveRecord } from "../../coach/saving.js";
import { barePage, history, location, reload } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { savedMatch } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { onRecord, refuse, showForm } from "./form.js";
import { Reader } from "./reader.js";
import { Review } from "./review.js";

/** @import { CheckedRecord } from "../../api/types.js" */
/** @import { Players } from "./reader.js" */

const LONGEST_NAME = 24;

/** @type {{record: string, text: string} | null} The tidy record, and the text as it came. */
let shown = null;

/**
 * @param {BlobPart} content
 * @returns {Promise<CheckedRecord>}
 */
function check(content) {
  return askCoach("POST", "study/record", { body: new Blob([content]) });
}

/**
 * The players as the record names them, or else by its letters.
 * @param {(string | null)[]} given
 * @returns {Players}
 */
function playersOf(given) {
  const short = given.map((name) => {
    const letters = [...(name ?? "").slice(0, 4 * LONGEST_NAME).trim()];
    return letters.slice(0, LONGEST_NAME).join("") + (letters.length > LONGEST_NAME ? "…" : "");
  });
  const names = ["a", "b"].map((seat, index) => {
    if (!short[index]) return t("study.player", { seat });
    return short[0] === short[1] ? `${short[index]} (${seat})` : short[index];
  });
  return { seat: null, opponent: "device", names };
}

/**
 * @param {CheckedRecord} checked
 * @param {string} text
 * @param {Players} [players]
 */
function show({ record, tables, ignored }, text, players) {
  // A reader owns the page's controls for good, so a second one needs a new page.
  if (shown) return reload();
  shown = { record, text };
  find("#upload").hidden = true;
  find(".review").hidden = false;
  if (ignored.length) {
    const note = t("record.ignored", { lines: ignored.join(", "), count: ignored.length });
    Object.assign(find("#ignored"), { textContent: note, hidden: false });
    // On a phone, the line itself is below the first screen.
    toast(note);
  }
  scrollTo(0, 0);
  new Reader(new Review(record, tables), players ?? playersOf(tables[0].names));
}

/** @param {string} id */
async function startMatch(id) {
  const [{ seat, opponent, names }, record] = await Promise.all([
    ask("GET", `matches/${id}`, { token: savedMatch(id).tokens[0] }),
    ask("GET", `matches/${id}/record`),
  ]);
  show(await check(record), record, { seat, opponent, names });
}

/**
 * @param {string} text
 * @param {Players} [players]
 */
async function startText(text, players) {
  try {
    show(await check(text), text, players);
  } catch (error) {
    showForm(text);
    throw error;
  }
}

async function follow() {
  const link = new URLSearchParams(location.hash.slice(1));
  const id = link.get("match")?.match(/^\w+/)?.[0];
  const [record, state] = [link.get("record"), history.state ?? {}];
  if (!(id || record || state.reviewed)) return showForm(state.text ?? "");
  find("#upload").hidden = true;
  if (shown) return reload();
  const own = { seat: 0, opponent: "friend", names: [null, t("coach.opponent")] };
  if (id) await startMatch(id).catch(refuse);
  else if (record)
    await startText(record, link.get("seat") === "0" ? own : undefined).catch(refuse);
  else await startText(state.text).catch(refuse);
}

onRecord(async (content, text) => {
  const checked = await check(content);
  history.pushState({ text, reviewed: true }, "", barePage());
  show(checked, text);
});
find("#edit").addEventListener("click", () => {
  history.pushState({ text: shown?.text }, "", barePage());
  follow();
  scrollTo(0, 0);
  find("#upload textarea").focus();
});
find("#save").addEventListener("click", () => shown && saveRecord(shown.record));
addEventListener("popstate", follow);
await follow();
