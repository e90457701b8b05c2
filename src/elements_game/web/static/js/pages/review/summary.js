// Both players' figures, and the list of all moves.

import { isFine, mark, percent } from "../../coach/advice.js";
import { moveButton } from "../../coach/steps.js";
import { find, make } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";
import { about, nameOf } from "../../lib/words.js";

/** @import { Grade, TableView } from "../../api/types.js" */
/** @import { Review } from "./review.js" */

/** @type {Grade[]} */
const GRADES = ["best", "good", "inaccuracy", "mistake", "blunder"];

/** @param {number[]} values */
function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * @param {Review} review
 * @param {TableView} view
 */
export function drawSummary(review, view) {
  const seats = [Number(view.seat), 1 - Number(view.seat)];
  const rounds = seats.map((seat) => review.rounds[seat].filter((round) => round !== undefined));
  const moves = rounds.map((own) => own.flatMap((round) => round.moves));
  const row = (/** @type {(Node | string)[]} */ title, /** @type {string[]} */ cells) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, ...title),
      ...cells.map((cell, index) => make("td", {}, review.known(seats[index]) ? cell : "–")),
    );
  const names = seats.map((seat) =>
    make("th", { scope: "col" }, make("bdi", {}, nameOf(view, seat))),
  );
  const luck = rounds.map((own) => percent(sum(own.map((round) => round.luck)), true));
  const loss = moves.map((own) => percent(-sum(own.map((move) => move.loss)), true));
  const accuracy = moves.map((own) =>
    own.length ? percent(own.filter(({ grade }) => isFine(grade)).length / own.length) : "–",
  );
  const counts = GRADES.map((grade) =>
    row(
      [make("span", { "aria-hidden": "true" }, mark(grade)), t(`coach.count.${grade}`)],
      moves.map((own) => `${own.filter((move) => move.grade === grade).length}`),
    ),
  );
  find("#summary table").replaceChildren(
    make("thead", {}, make("tr", {}, make("td"), ...names)),
    make(
      "tbody",
      {},
      row([t("coach.accuracy")], accuracy),
      row([t("coach.luck")], luck),
      row([t("coach.loss")], loss),
    ),
    make("tbody", {}, ...counts),
  );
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
