// The rating after each rated match, drawn among the levels.

import { find, make } from "../../lib/dom.js";
import { briefMoment, t } from "../../lib/texts.js";
import { levelName } from "../../lib/words.js";

/** @import { Profile } from "../../api/types.js" */

const FIRST_RATING = 1500;
// Room above and below the line, so that the next level is in sight.
const MARGIN = 180;
// Levels closer than this share of the height get one label.
const LABEL_ROOM = 9;

/** @param {Profile} profile */
export function drawCourse({ player, course, levels }) {
  const points = [{ number: 0, rating: FIRST_RATING }, ...course];
  const ratings = points.map(({ rating }) => rating);
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const y = (/** @type {number} */ rating) =>
    (100 * (high + MARGIN - rating)) / (high - low + 2 * MARGIN);
  const x = (/** @type {number} */ number) => (100 * number) / Math.max(1, player.rated);
  const curve = `M${points.map(({ number, rating }) => `${x(number)} ${y(rating)}`).join("L")}`;
  find(".course .curve").setAttribute("d", curve);
  find(".course .area").setAttribute("d", `${curve}V100H0Z`);
  find(".course .now").style.cssText = `--x: ${x(player.rated)}%; --y: ${y(player.rating)}%`;

  let labelled = Number.POSITIVE_INFINITY;
  const rungs = Object.entries(levels)
    .sort(([, a], [, b]) => a - b)
    .flatMap(([level, rating]) => {
      if (y(rating) < 0 || y(rating) > 100 || labelled - y(rating) < LABEL_ROOM) return [];
      labelled = y(rating);
      const rung = make(
        "p",
        {},
        make("span", {}, levelName(level), make("small", {}, `${rating}`)),
      );
      rung.style.setProperty("--y", `${y(rating)}%`);
      return [rung];
    });
  find(".course .levels").replaceChildren(...rungs);
  find(".course").ariaLabel = t("player.course", { low, high, now: player.rating });
  const ends = [...course.slice(0, 1), ...course.slice(-1)].map(({ at }) => briefMoment(at));
  const dates = ends[0] === ends[1] ? [] : ends;
  find("#rating .dates").replaceChildren(...dates.map((date) => make("span", {}, date)));
}
