// The move list. It goes as far as the table has got, so it gives no showdown away.

import { chip, make } from "../lib/dom.js";
import { t } from "../lib/texts.js";
import { about, nameOf, youIn } from "../lib/words.js";

/** @import { FinishedRound, Step, TableView } from "../api/types.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @param {HTMLElement} log
 * @param {TableView} view
 * @param {Scene} scene
 */
export function drawLog(log, view, scene) {
  const earlier = view.rounds.filter(({ number }) => number < scene.round);
  log.replaceChildren(
    ...earlier.map((round) => roundSection(view, round.number, round.moves, round)),
    roundSection(view, scene.round, scene.moves, scene.outcome),
  );
  log.scrollTop = log.scrollHeight;
}

/**
 * @param {TableView} view
 * @param {number} number
 * @param {Step[]} moves
 * @param {FinishedRound | null} outcome
 */
function roundSection(view, number, moves, outcome) {
  const title = make("h3", { class: "caps" }, t("page.round", { number }));
  const column = make("span", { class: "caps", "aria-hidden": "true" }, t("page.limit"));
  const list = make("ol", {}, ...moves.map((made) => moveLine(view, made)));
  const section = make(
    "div",
    { class: "log-round" },
    make("div", { class: "log-head" }, title, column),
    list,
  );
  if (outcome) {
    const who = about(view, outcome.winner, "page.gains", { count: outcome.points });
    // On one device the viewer changes with each turn, and the list must not.
    const order = youIn(view) === 1 ? [1, 0] : [0, 1];
    const score = order.map((seat) => outcome.score[seat]).join(" : ");
    section.append(make("p", {}, make("span", {}, who), make("b", {}, score)));
  } else if (!moves.length) {
    section.append(make("small", { class: "muted" }, t("page.no_moves")));
  }
  return section;
}

/**
 * @param {TableView} view
 * @param {Step} made
 */
function moveLine(view, { move, seat, card, limit }) {
  return make(
    "li",
    { class: seat === (youIn(view) ?? 0) ? "own" : "" },
    make("bdi", {}, nameOf(view, seat)),
    make("span", {}, t(`page.word.${move[0]}`)),
    card === null ? make("span") : chip(card),
    make("span", {}, make("span", { class: "spoken" }, `${t("page.limit")} `), `${limit}`),
  );
}
