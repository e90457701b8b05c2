import { make, picture } from "../lib/dom.js";
import { t } from "../lib/texts.js";

/**
 * One mark for each question of a short set: right, wrong, or still open.
 * @param {Element} row
 * @param {(boolean | undefined)[]} results
 * @param {number} [current]
 */
export function drawDots(row, results, current) {
  const dots = results.map((right, index) => {
    const state = right === undefined ? "open" : right ? "right" : "wrong";
    const sign = right === undefined ? [] : [picture(right ? "icon-good" : "icon-close", "icon")];
    return make("i", { class: index === current ? `${state} current` : state }, ...sign);
  });
  const answered = results.filter((right) => right !== undefined).length;
  const right = results.filter(Boolean).length;
  row.ariaLabel = t("learn.tally", { answered, all: results.length, right });
  row.replaceChildren(...dots);
}
