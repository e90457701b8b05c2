// A bar for each match's points lost in 100 moves, a line for their trend, and the luck below.

import { percent } from "../../coach/advice.js";
import { pageUrl } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { draw } from "../../lib/lists.js";
import { moment, t } from "../../lib/texts.js";

/** @import { Performance } from "../../api/types.js" */

/** The number of matches in an average. */
export const RUN = 5;
const LEAST_PLACES = 10;
const LEAST_LUCK = 0.2;

/** The id of the match whose bar the player chose. */
let picked = "";

/**
 * The points lost in 100 moves. Every move weighs the same, so a short match counts for less.
 * @param {Performance[]} matches
 */
export function lossRate(matches) {
  const sum = (/** @type {"points_lost" | "moves"} */ name) =>
    matches.reduce((total, match) => total + match[name], 0);
  return (100 * sum("points_lost")) / sum("moves");
}

/** @param {Performance[]} matches the oldest first, and at least one */
export function drawLosses(matches) {
  const chart = find("#progress .losses");
  const losses = matches.map((match) => lossRate([match]));
  const top = 10 * Math.max(1, Math.ceil(Math.max(...losses) / 10));
  const luckiest = Math.max(LEAST_LUCK, ...matches.map(({ luck }) => Math.abs(luck)));
  const places = Math.max(LEAST_PLACES, matches.length);
  chart.style.setProperty("--places", `${places}`);
  for (const [index, value] of [top, top / 2, 0].entries()) {
    find(".scale", chart).children[index].textContent = `${value}`;
  }

  const chosen = matches.find(({ id }) => id === picked) ?? matches[matches.length - 1];
  const bars = matches.map((match, index) => {
    const radio = make("input", { type: "radio", name: "match", value: match.id });
    radio.ariaLabel = facts(match).join(", ");
    radio.onchange = () => {
      picked = match.id;
      describe(match);
    };
    const bar = make(
      "label",
      { "data-key": match.id },
      radio,
      make("i", { class: "loss" }),
      make("i", { class: "luck" }),
    );
    bar.style.cssText = `--loss: ${losses[index] / top}; --luck: ${match.luck / luckiest}`;
    return bar;
  });
  draw(find(".bars", chart), bars);
  /** @type {HTMLInputElement} */ (find(`[value="${chosen.id}"]`, chart)).checked = true;
  describe(chosen);

  const trend = matches.map((_, index) => {
    const average = lossRate(matches.slice(0, index + 1).slice(-RUN));
    return `${(100 * (index + 0.5)) / places} ${100 - (100 * average) / top}`;
  });
  find("path", chart).setAttribute("d", `M${trend.join("L")}`);
}

/** @param {Performance} match */
function facts(match) {
  return [
    moment(match.ended_at),
    t("progress.match", { count: Math.round(lossRate([match])) }),
    t("progress.match_luck", { luck: percent(match.luck, true) }),
  ];
}

/** @param {Performance} match */
function describe(match) {
  const [when, lost, luck] = facts(match);
  find("#progress .chosen p").replaceChildren(
    make("small", {}, when),
    make("b", {}, lost),
    make("small", {}, luck),
  );
  const link = find("#progress .chosen a");
  link.hidden = !match.kept;
  link.setAttribute("href", pageUrl(`review#match=${match.id}`));
}
