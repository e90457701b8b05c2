// How well the player plays, and what to work on. It fills in as the coach gets through matches.

import { ask, insist } from "../../api/client.js";
import { pageUrl } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { attempt } from "../../lib/notices.js";
import { hasText, t } from "../../lib/texts.js";
import { drawLosses, lossRate, RUN } from "./losses.js";

/** @import { Performance, Progress } from "../../api/types.js" */

const POLL_MS = 3000;

const section = find("#progress");
let drawn = "";
let timer = 0;

/** Draws it, and goes on doing so while matches wait. */
export async function showProgress() {
  const progress = await ask("GET", "me/progress");
  if (drawn !== JSON.stringify(progress)) draw(progress);
  drawn = JSON.stringify(progress);
  if (progress.waiting) lookAgain();
}

function lookAgain() {
  clearTimeout(timer);
  timer = setTimeout(
    () => (document.hidden ? lookAgain() : attempt(() => insist(showProgress))),
    POLL_MS,
  );
}

/** @param {Progress} progress */
function draw(progress) {
  const { matches, waiting, reviewing } = progress;
  for (const part of section.querySelectorAll(".reviewed")) {
    part.toggleAttribute("hidden", !matches.length);
  }
  let news = matches.length ? "" : t("progress.none");
  if (waiting) news = t("progress.waiting", { count: waiting });
  find(".news", section).textContent = reviewing ? news : t("progress.off");
  section.hidden = !reviewing && !matches.length;
  if (!matches.length) return;
  drawAverage(matches);
  drawLosses(matches);
  drawAdvice(progress);
}

/** @param {Performance[]} matches */
function drawAverage(matches) {
  const [earlier, latest] = [matches.slice(-2 * RUN, -RUN), matches.slice(-RUN)];
  const words = [t("progress.average", { count: latest.length })];
  if (earlier.length) words.push(t("progress.before", { before: Math.round(lossRate(earlier)) }));
  find(".figure", section).textContent = `${Math.round(lossRate(latest))}`;
  find(".trend", section).textContent = words.join(" ");
}

/** @param {Progress} progress */
function drawAdvice({ weaknesses, mistakes }) {
  const weakest = weaknesses.find(({ theme }) => hasText(`coach.theme.${theme}`));
  const [name, words, lesson] = ["h3", "p", ".lesson"].map((part) => find(`.weakest ${part}`));
  name.hidden = !weakest;
  lesson.hidden = !weakest;
  words.textContent = t("progress.no_weakness");
  if (weakest) {
    const { theme, moves, points_lost } = weakest;
    const cost = t("progress.slips", { moves, count: Math.max(1, Math.round(points_lost)) });
    name.textContent = t(`coach.theme.${theme}`);
    words.textContent = `${t(`coach.theme_about.${theme}`)} ${cost}`;
    lesson.setAttribute("href", pageUrl(`lesson#${theme}`));
  }
  find(".mistakes", section).hidden = !mistakes;
  find(".mistakes span", section).textContent = t("progress.drill_mistakes", { count: mistakes });
}
