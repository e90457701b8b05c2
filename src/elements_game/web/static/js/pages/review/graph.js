// One seat's chance of winning, over all the stops of a match.

import { isFine, mark, percent } from "../../coach/advice.js";
import { find, make } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";

/** @import { Review } from "./review.js" */

/**
 * @param {Review} review
 * @param {number} seat
 * @param {number} at
 * @param {string} caption
 */
export function drawGraph(review, seat, at, caption) {
  const { stops } = review;
  const points = stops.map((stop, index) => {
    const chance = review.chance(seat, stop);
    return {
      stop,
      chance,
      x: (100 * index) / Math.max(1, stops.length - 1),
      y: 100 - 100 * (chance ?? 0.5),
    };
  });
  const known = points.filter(({ chance }) => chance !== undefined);
  // The line breaks off for a round in which the seat's hand is not known.
  /** @type {(typeof known)[]} */
  const stretches = [];
  for (const [index, point] of points.entries()) {
    if (point.chance === undefined) continue;
    if (points[index - 1]?.chance === undefined) stretches.push([]);
    stretches.at(-1)?.push(point);
  }
  const curves = stretches.map((stretch) => `M${stretch.map(({ x, y }) => `${x} ${y}`).join("L")}`);
  const areas = curves.map((curve, index) => `${curve}V100H${stretches[index][0].x}Z`);
  const deals = points.filter(({ stop }) => !stop.made && stop.round > 1);
  find(".graph .curve").setAttribute("d", curves.join(""));
  find(".graph .area").setAttribute("d", areas.join(""));
  find(".graph .grid").setAttribute(
    "d",
    `M0 50H100${deals.map(({ x }) => `M${x} 0V100`).join("")}`,
  );

  const marks = known.flatMap((point) => {
    const grade = point.stop.made?.seat === seat && review.graded(point.stop)?.grade;
    return grade && !isFine(grade) ? [placed(mark(grade), point)] : [];
  });
  find(".graph .marks").replaceChildren(placed(make("i"), points[at]), ...marks);

  const { stop, chance } = points[at];
  const reading = chance === undefined ? "" : `${caption} ${percent(chance)}`;
  const working = t("study.reviewed", { share: percent(review.progress) });
  find(".graph .caption").textContent = review.progress < 1 ? working : reading;
  /** @type {HTMLInputElement} */
  const slider = find(".graph input");
  slider.max = `${stops.length - 1}`;
  slider.value = `${at}`;
  slider.ariaValueText = `${t("study.place", stop)} ${reading}`;
  /** @type {HTMLProgressElement} */
  const progress = find(".graph progress");
  progress.value = review.progress;
  progress.hidden = review.progress === 1;
}

/**
 * @param {HTMLElement} element
 * @param {{x: number, y: number}} point
 */
function placed(element, { x, y }) {
  element.style.setProperty("--x", `${x}%`);
  element.style.setProperty("--y", `${y}%`);
  return element;
}
