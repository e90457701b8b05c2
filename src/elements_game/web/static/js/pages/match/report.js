// What the coach makes of a finished match: accuracy, luck and the turning point.

import { percent } from "../../coach/advice.js";
import { askCoach, excuse, thinking } from "../../coach/requests.js";
import { pageUrl } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";
import { youIn } from "../../lib/words.js";

/** @import { Match } from "./match.js" */
/** @import { Summary, TurningPoint } from "../../api/types.js" */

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
      report.replaceChildren(
        ...draw(id, await askCoach("GET", `matches/${id}/summary`, { token })),
      );
    } catch (error) {
      report.replaceChildren(make("p", { class: "muted" }, excuse(error)));
    }
  });
}

/**
 * @param {string} id
 * @param {Summary} summary
 */
function draw(id, { accuracy, luck, turning_point }) {
  const figure = (/** @type {string} */ name, /** @type {string} */ value) =>
    make(
      "p",
      {},
      make("span", { class: "caps" }, t(`coach.${name}`)),
      " ",
      make("b", {}, value),
      " ",
      make("small", {}, t(`study.${name}_about`)),
    );
  return [
    figure("accuracy", percent(Number(accuracy))),
    figure("luck", percent(luck, true)),
    turning_point ? link(id, turning_point) : "",
  ];
}

/**
 * @param {string} id
 * @param {TurningPoint} point
 */
function link(id, { round, index, text }) {
  const place = `review#match=${id}&round=${round}&moves=${index === null ? 0 : index + 1}`;
  const title = make("span", { class: "caps" }, t("coach.turning_point"));
  return make("a", { href: pageUrl(place) }, title, " ", make("span", {}, text));
}
