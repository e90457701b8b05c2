// What the coach makes of a finished match: what decided it, and where it turned.

import { percent } from "../../coach/advice.js";
import { askCoach, excuse, thinking } from "../../coach/requests.js";
import { pageUrl } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";
import { youIn } from "../../lib/words.js";

/** @import { Match } from "./match.js" */
/** @import { Summary } from "../../api/types.js" */

/**
 * Ask once, when the player comes to the end screen. Its room is kept, so no button moves.
 * @param {Match} match
 */
export function reportOn(match) {
  const report = find("#report");
  match.addEventListener("shown", async () => {
    const { id, token, view } = match;
    if (!view || find("#ending").hidden || !report.hidden) return;
    const own = youIn(view);
    const moved = [...view.rounds, view].some(({ moves }) => moves.some((m) => m.seat === own));
    if (!moved) return;
    report.hidden = false;
    report.replaceChildren(thinking());
    try {
      const summary = await askCoach("GET", `matches/${id}/summary`, { token });
      report.replaceChildren(...draw(id, summary, view.winner === 1 - Number(own)));
    } catch (error) {
      report.replaceChildren(make("p", { class: "muted" }, excuse(error)));
    }
  });
}

/**
 * @param {string} id
 * @param {Summary} summary
 * @param {boolean} lost
 */
function draw(id, { story, accuracy, turning_point: point }, lost) {
  const title = make("h3", { class: "caps" }, t(lost ? "story.why" : "story.title"));
  const figure = `${t("coach.accuracy")}: ${percent(Number(accuracy))}`;
  const parts = [title, make("p", {}, story ?? "", " ", make("span", { class: "muted" }, figure))];
  if (!point) return parts;
  const moves = point.index === null ? 0 : point.index + 1;
  const href = pageUrl(`review#match=${id}&round=${point.round}&moves=${moves}`);
  const name = make("span", { class: "spoken" }, t("coach.turning_point"));
  return [...parts, make("a", { href }, name, " ", point.text)];
}
