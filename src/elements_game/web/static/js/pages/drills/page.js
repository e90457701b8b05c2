// Drills. The address names a set and the drill on the table, as docs/lessons.md describes.

import "../../lib/shell.js";
import { onStep, showEnds } from "../../coach/steps.js";
import { drawDots } from "../../course/dots.js";
import { Exercise } from "../../course/exercise.js";
import { find } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";
import { FILTERS, fits, setAt, shippedDrills } from "./sets.js";

/** @import { DrillSet } from "./sets.js" */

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
  const here = address();
  if (id) here.set("id", id);
  else here.delete("id");
  history.replaceState(null, "", `#${here}`.replace(/daily=(?=&|$)/, "daily"));
  drawProgress();
  if (id) return exercise.pose(id);
  const results = set?.results() ?? [];
  const tally = { right: results.filter(Boolean).length, all: results.length };
  const ending = set?.name === "daily" ? "daily" : tally.all ? "chosen" : "none";
  find("#done h2").textContent = t(`learn.done.${ending}`, tally);
  find("#done p").textContent = t(`learn.done_about.${ending}`);
  exercise.finish();
}

function drawProgress() {
  if (!set) return;
  const [results, daily] = [set.results(), set.name === "daily"];
  const count = results.filter(Boolean).length;
  for (const dots of document.querySelectorAll(".dots")) {
    dots.toggleAttribute("hidden", !daily);
    if (daily) drawDots(dots, results, place());
  }
  find("#place").textContent = t(daily ? "learn.daily" : "learn.drills");
  find("#solved").textContent = t("study.solved_of", { count, all: results.length });
  /** @type {HTMLProgressElement} */ (find("progress")).value = count / (results.length || 1);
  showEnds(place(), set.ids.length - 1);
}

/**
 * A choice that would leave no drill is dimmed.
 * @param {URLSearchParams} here
 */
async function drawFilters(here) {
  const hidden = here.has("daily") || here.has("ids");
  filters.hidden = hidden;
  find("#progress").hidden = here.has("daily");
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
  if (set.name === "daily") await show(set.ids[place()] ?? nextToDo());
  else await show(here.get("id") || (nextToDo() ?? set.ids[0]));
}

filters.addEventListener("change", () => {
  const chosen = FILTERS.map((name) => [name, `${new FormData(filters).get(name) ?? ""}`]);
  location.hash = `${new URLSearchParams(chosen.filter(([, value]) => value))}`;
});
onStep((by) => show(set?.ids[place() + by]));
addEventListener("hashchange", start);
await start();
