// Both players' figures, and the list of all moves.

import { isFine, mark, percent } from "../../coach/advice.js";
import { thinking } from "../../coach/requests.js";
import { moveButton } from "../../coach/steps.js";
import { find, make } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";
import { about, nameOf, youIn } from "../../lib/words.js";

/** @import { Grade, Summary, TableView } from "../../api/types.js" */
/** @import { Review } from "./review.js" */

/** @type {Grade[]} */
const GRADES = ["best", "good", "inaccuracy", "mistake", "blunder"];

/**
 * @param {Review} review
 * @param {TableView} view
 */
export function drawSummary(review, view) {
  const seats = [Number(view.seat), 1 - Number(view.seat)];
  const summaries = seats.map((seat) => review.summaries[seat]);
  /** @type {(title: (Node | string)[], figure: (summary: Summary) => string) => HTMLElement} */
  const row = (title, figure) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, ...title),
      ...summaries.map((summary) => make("td", {}, summary?.moves ? figure(summary) : "–")),
    );
  const names = seats.map((seat) =>
    make("th", { scope: "col" }, make("bdi", {}, nameOf(view, seat))),
  );
  const counts = GRADES.map((grade) =>
    row(
      [make("span", { "aria-hidden": "true" }, mark(grade)), t(`coach.count.${grade}`)],
      ({ grades }) => `${grades[grade]}`,
    ),
  );
  find("#summary table").replaceChildren(
    make("thead", {}, make("tr", {}, make("td"), ...names)),
    make(
      "tbody",
      {},
      row([t("coach.accuracy")], ({ accuracy }) => percent(Number(accuracy))),
      row([t("coach.luck")], ({ luck }) => percent(luck, true)),
      row([t("coach.loss")], ({ loss }) => percent(-loss, true)),
    ),
    make("tbody", {}, ...counts),
  );
  const own = youIn(view) === seats[0];
  const to = own ? "" : t("study.spoken_to", { name: nameOf(view, seats[0]) });
  const story = summaries[0] ? (summaries[0].story ?? "") : thinking();
  find("#summary h2").textContent = t(view.winner === seats[1] ? "story.why" : "story.title");
  find("#story").replaceChildren(make("span", { class: "addressee" }, story && to), " ", story);
  const partial = seats.filter((seat) => review.known(seat) < view.round);
  find("#ungraded").hidden = !partial.length;
  find("#ungraded").textContent = partial
    .map((seat) =>
      about(view, seat, "study.graded_in", { known: review.known(seat), all: view.round }),
    )
    .concat(t("study.graded_why"))
    .join(" ");
  const count = review.mistakes(seats[0]).length;
  find("#practise").hidden = !count;
  find("#practise").textContent = t("study.practise", { count });
}

/**
 * List the moves by round.
 * @param {Review} review
 * @param {TableView} view
 * @param {(at: number) => void} goTo
 * @returns {HTMLElement[]} a button for each stop
 */
export function listMoves(review, view, goTo) {
  /** @type {HTMLElement[]} */
  const lines = [];
  const buttons = review.stops.map(({ round, made }, at) => {
    let button = make("button", { type: "button" }, t("study.deal"));
    if (made) button = moveButton(view, made, () => goTo(at));
    else button.addEventListener("click", () => goTo(at));
    lines[round - 1] ??= make("ol", { class: "line" });
    lines[round - 1].append(make("li", {}, button));
    return button;
  });
  const sections = lines.map((line, index) => {
    const title = make("h2", { class: "caps" }, t("page.round", { number: index + 1 }));
    const score = view.rounds[index]?.score;
    if (score)
      title.append(" ", make("b", {}, (view.seat ? score.toReversed() : score).join(" : ")));
    return make("div", {}, title, line);
  });
  find("#rounds").replaceChildren(...sections);
  return buttons;
}

/**
 * Mark the slips that have come in.
 * @param {Review} review
 * @param {HTMLElement[]} buttons
 */
export function markMoves(review, buttons) {
  for (const [at, button] of buttons.entries()) {
    const grade = review.graded(review.stops[at])?.grade;
    if (grade && !isFine(grade) && !button.querySelector(".mark")) button.append(mark(grade));
  }
}
