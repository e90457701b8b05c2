// What a question rests on: the moves so far, and the count of the opponent's cards.

import { chip, find, make } from "../lib/dom.js";
import { t } from "../lib/texts.js";
import { nameOf } from "../lib/words.js";
import { drawLog } from "../table/log.js";
import { sceneOf } from "../table/scene.js";

/** @import { PosedDrill, Step, TableView } from "../api/types.js" */

/**
 * @param {PosedDrill} drill
 * @param {TableView} view
 */
export function drawStory(drill, view) {
  const rows = [view.starter, 1 - view.starter].flatMap((seat) => {
    const moves = view.moves.filter((made) => made.seat === seat).map(shortMove);
    return moves.length ? [make("span", {}, nameOf(view, seat)), make("p", {}, ...moves)] : [];
  });
  find("#story").replaceChildren(...rows);
  drawLog(find(".log"), view, sceneOf(view));

  const { totals } = drill.table.counter;
  const [least, most] = [totals[0].total, totals[totals.length - 1].total];
  const guessed = drill.kind !== "read" && least < most;
  const middle = guessed ? [", ", t("learn.middle"), " ", make("b", {}, `${drill.middle}`)] : [];
  find("#clues").replaceChildren(
    make("span", {}, t("page.unseen"), " ", ...drill.table.counter.unseen.map(chip)),
    make("span", {}, t("learn.theirs"), " ", make("b", {}, span(least, most)), ...middle),
  );
}

/** @param {Step} made */
function shortMove({ move, card }) {
  const word = move.startsWith("P") ? [] : [make("span", {}, t(`learn.short.${move}`))];
  return make("span", {}, ...word, chip(Number(card)));
}

/**
 * @param {number} least
 * @param {number} most
 */
export function span(least, most) {
  return least === most ? `${least}` : `${least}–${most}`;
}
