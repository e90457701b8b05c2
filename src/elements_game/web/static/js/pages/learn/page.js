// The way in to lessons, drills and puzzles. It ticks off what is done, and points to what is next.

import "../../lib/shell.js";
import { followDaily } from "../../course/daily.js";
import { find } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { solvedIn } from "../../lib/solved.js";
import { t } from "../../lib/texts.js";
import { openMistakes } from "../../player/mistakes.js";

const links = [...find(".lessons").querySelectorAll("a")];

function nextLesson() {
  return links.find(({ hash }) => !solvedIn("lessons").has(hash.slice(1)));
}

function drawLessons() {
  const [solved, next] = [solvedIn("lessons"), nextLesson()];
  for (const link of links) {
    const done = solved.has(link.hash.slice(1));
    link.classList.toggle("done", done);
    link.classList.toggle("next", link === next);
    find(".spoken", link).hidden = !done;
  }
  find("#tutorial .tick").hidden = !solved.has("tutorial");
}

async function draw() {
  drawLessons();
  for (const collection of /** @type {const} */ (["drills", "puzzles"])) {
    const count = solvedIn(collection).size;
    find(`#${collection} b`).textContent = count ? t("learn.solved", { count }) : "";
  }
  const count = (await openMistakes()).length;
  find("#mistakes b").textContent = count ? t("progress.to_do", { count }) : "";
}

// The browser's Back may bring the page out of its cache, with the marks of before.
addEventListener("pageshow", ({ persisted }) => persisted && attempt(draw));
followDaily((open, all) => {
  const button = find("#daily .button");
  button.textContent = t(`learn.daily_${open === all ? "start" : open ? "go_on" : "result"}`);
  button.classList.toggle("primary", open > 0 && !nextLesson());
});
await attempt(draw);
