// Drills. The address names a set and the drill on the table, as docs/learning.md describes.

import "../../lib/shell.js";
import { onStep, showEnds } from "../../coach/steps.js";
import { drawDots } from "../../course/dots.js";
import { Exercise } from "../../course/exercise.js";
import { history, location } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { FILTERS, fits, setAt, shippedDrills } from "./sets.js";

/** @import { DrillSet } from "./sets.js" */

const TITLES = { daily: "learn.daily", mistakes: "progress.mistakes", chosen: "learn.drills" };

/** @type {DrillSet | null} */
let set = null;
/** @type {HTMLFormElement} */
const filters = find("#filters");

const exercise = new Exercise({
  onAnswer: (id, right) => {
    set?.mark(id, right);
    drawProgress();
    return t(nextToDo() ? "learn.next_drill" : "study.on");
  },
  onNext: () => show(nextToDo()),
  onRetry: start,
});

function address() {
  return new URLSearchParams(location.hash.slice(1));
}

function place() {
  return set?.ids.indexOf(address().get("id") ?? "") ?? -1;
}

function nextToDo() {
  const results = set?.results() ?? [];
  const toDo = (set?.ids ?? []).flatMap((id, index) =>
    results[index] === undefined ? [{ id, index }] : [],
  );
  const here = place();
  return (toDo.find(({ index }) => index > here) ?? toDo[0])?.id;
}

/** @param {string | undefined} id with none, the set is done */
async function show(id) {
  if (set?.isStale?.()) return renew();
  const here = address();
  if (id) here.set("id", id);
  else here.delete("id");
  history.replaceState(null, "", `#${here}`.replace(/(daily|mistakes)=(?=&|$)/, "$1"));
  drawProgress();
  if (id) return exercise.pose(id);
  const results = set?.results() ?? [];
  const tally = { right: results.filter(Boolean).length, all: results.length };
  const ending = set?.name === "daily" ? "daily" : tally.all ? "chosen" : "none";
  find("#done h2").textContent = t(`learn.done.${ending}`, tally);
  find("#done .muted").textContent = t(`learn.done_about.${ending}`);
  find("#done .streak").textContent = "";
  find("#shared").hidden = true;
  const [shown, first] = [set, await set?.sumUp?.()];
  if (shown !== set) return;
  for (const button of ["#again", "#share"]) find(button).hidden = button !== first;
  find("#more").classList.toggle("primary", !first);
  exercise.finish();
}

/** Midnight has passed while the page was open. */
async function renew() {
  toast(t("learn.new_day"));
  await start();
}

function drawProgress() {
  if (!set) return;
  const [results, short] = [set.results(), set.name !== "chosen"];
  const count = results.filter(Boolean).length;
  for (const dots of document.querySelectorAll(".dots")) {
    dots.toggleAttribute("hidden", !short);
    if (short) drawDots(dots, results, place());
  }
  find("#place").textContent = t(TITLES[set.name]);
  find("#solved").textContent = t("study.solved_of", { count, all: results.length });
  /** @type {HTMLProgressElement} */ (find("progress")).value = count / (results.length || 1);
  showEnds(place(), set.ids.length - 1);
}

/**
 * A choice that would leave no drill is dimmed.
 * @param {URLSearchParams} here
 */
async function drawFilters(here) {
  const short = here.has("daily") || here.has("mistakes");
  const hidden = short || here.has("ids");
  find("[data-opens=choose]").hidden = hidden;
  find("#progress").hidden = short;
  if (hidden) return;
  const drills = await shippedDrills();
  for (const name of FILTERS) {
    /** @type {HTMLSelectElement} */
    const select = find(`[name=${name}]`, filters);
    select.value = here.get(name) ?? "";
    for (const option of select.options) {
      const other = new URLSearchParams(here);
      other.set(name, option.value);
      option.disabled = option.value !== "" && !drills.some(fits(other));
    }
  }
}

async function start() {
  const [hash, here] = [location.hash, address()];
  try {
    const named = await setAt(here);
    await drawFilters(here);
    if (hash !== location.hash) return;
    set = named;
  } catch (error) {
    return exercise.fail(error);
  }
  // Yesterday's address leads to today's five, and any other set can be done again.
  if (set.name !== "chosen") await show(set.ids[place()] ?? nextToDo());
  else await show(here.get("id") || (nextToDo() ?? set.ids[0]));
}

filters.addEventListener("change", () => {
  const chosen = FILTERS.map((name) => [name, `${new FormData(filters).get(name) ?? ""}`]);
  location.hash = `${new URLSearchParams(chosen.filter(([, value]) => value))}`;
});
onStep((by) => show(set?.ids[place() + by]));
find("#again").addEventListener("click", start);
addEventListener("hashchange", start);
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && set?.isStale?.()) renew();
});
await start();
