// "Show me": the likely line after a move, played on the page's own table.

import { find, make, picture, shortcut } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { t } from "../lib/texts.js";
import { nameOf, youIn } from "../lib/words.js";
import { sceneOf } from "../table/scene.js";
import { askCoach, excuse } from "./requests.js";

/** @import { Table } from "../table/table.js" */
/** @import { Choice, TableView } from "../api/types.js" */

/**
 * @typedef {object} Turn A moment of a view at which its seat is to move.
 * @property {number} [round] its number; the latest by default
 * @property {number} [moves] how many of its moves have been made; all by default
 */

/** @typedef {(choice: Choice, label?: string) => HTMLElement} ShowMe */

const MOVES_AT_ONCE = 4;

// Counts the wishes, so that a late answer to an earlier one is dropped.
let latest = 0;

/**
 * A moment as the study routes take it, with this seat as seat 0. Only the view's own has a hand.
 * @param {TableView} view
 * @param {Turn} turn
 */
export function positionOf(view, turn, seat = view.seat) {
  const scene = sceneOf(view, turn);
  const whole = view.rounds.find(({ number }) => number === scene.round) ?? view;
  return {
    hand: (seat === view.seat && whole.dealt?.join("")) || "",
    moves: scene.moves.map(({ move }) => move).join(" "),
    starter: whole.starter === seat ? 0 : 1,
    score: seat ? scene.score.toReversed() : scene.score,
    target: view.target,
  };
}

/**
 * A maker of buttons, each of which plays the line after one move of this turn.
 * @param {Table} table
 * @param {TableView} view
 * @param {Turn} turn
 * @returns {ShowMe}
 */
export function showMe(table, view, turn = {}) {
  return (choice, label = t("study.show_me")) => {
    const name = { class: "show-me", type: "button", title: choice.name };
    const button = make("button", name, picture("icon-forward", "icon"), label);
    button.addEventListener("click", async () => {
      const wish = ++latest;
      button.ariaBusy = "true";
      try {
        const body = { ...positionOf(view, turn), move: choice.move };
        const line = await askCoach("POST", "study/line", { body });
        if (wish !== latest || !button.checkVisibility()) return;
        const from = sceneOf(view, turn).moves.length;
        play(table, { ...line.table, ...playersOf(view), id: "line" }, from, choice.name, button);
      } catch (error) {
        toast(excuse(error));
      } finally {
        button.ariaBusy = "false";
      }
    });
    return button;
  };
}

/**
 * The mover sits near, so a reader who is the other player goes by no name.
 * @param {TableView} view
 */
function playersOf(view) {
  const seat = Number(view.seat);
  if (youIn(view) === seat) return { names: [view.names[seat], nameOf(view, 1 - seat)] };
  return { opponent: "device", names: [nameOf(view, seat), t("coach.opponent")] };
}

/**
 * @param {Table} table
 * @param {TableView} line
 * @param {number} from
 * @param {string} move
 * @param {HTMLElement} opener
 */
function play(table, line, from, move, opener) {
  const until = Math.min(from + MOVES_AT_ONCE, line.moves.length);
  const ends = until === line.moves.length;
  const back = make("button", { class: "button", type: "button" }, t("study.leave_line"));
  const more = make("button", { class: "button primary", type: "button" }, t("study.more"));
  more.hidden = ends;
  more.addEventListener("click", () => play(table, line, until, move, opener));
  const guessed = ends && line.rounds[0].reason !== "fold";
  const about = make("small", {}, t(guessed ? "study.line_guess" : "study.line_about"));
  const title = make("p", {}, t("study.line", { move }), about);
  const bar = make("div", { class: "line-bar" }, title, back, more);
  back.addEventListener("click", () => {
    table.resume();
    opener.focus();
  });
  bar.addEventListener("keydown", (event) => shortcut(event) === "ESCAPE" && back.click());
  table.digress(line, from, until, () => bar.remove());
  find(".board").append(bar);
  find(".table").scrollIntoView({ block: "end" });
  (ends ? back : more).focus({ preventScroll: true });
}
