// The way in to lessons, drills and puzzles. It ticks off what is done, and points to what is next.

import "../../lib/shell.js";
import { ask } from "../../api/client.js";
import { drawDots } from "../../course/dots.js";
import { find } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { dailyResults, solvedIn, today } from "../../lib/solved.js";
import { t } from "../../lib/texts.js";
import { openMistakes } from "../../player/mistakes.js";

/** Gives whether a lesson is still to do. */
function drawLessons() {
  const solved = solvedIn("lessons");
  const links = [...find(".lessons").querySelectorAll("a")];
  const next = links.find(({ hash }) => !solved.has(hash.slice(1)));
  for (const link of links) {
    const done = solved.has(link.hash.slice(1));
    link.classList.toggle("done", done);
    link.classList.toggle("next", link === next);
    find(".spoken", link).hidden = !done;
  }
  return Boolean(next);
}

async function draw() {
  const learning = drawLessons();
  for (const collection of /** @type {const} */ (["drills", "puzzles"])) {
    const count = solvedIn(collection).size;
    find(`#${collection} b`).textContent = count ? t("learn.solved", { count }) : "";
  }
  const day = today();
  const drills = await ask("GET", `study/daily/${day}`);
  const results = drills.map(({ id }) => dailyResults(day)[id]);
  const open = results.filter((right) => right === undefined).length;
  drawDots(find("#daily .dots"), results);
  const state = open === results.length ? "start" : open ? "go_on" : "result";
  find("#daily .button").textContent = t(`learn.daily_${state}`);
  find("#daily .button").classList.toggle("primary", open > 0 && !learning);
  const count = (await openMistakes()).length;
  find("#mistakes b").textContent = count ? t("progress.to_do", { count }) : "";
}

// The browser's Back may bring the page out of its cache, with the marks of before.
addEventListener("pageshow", ({ persisted }) => persisted && attempt(draw));
await attempt(draw);
