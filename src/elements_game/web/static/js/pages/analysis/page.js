// The analysis board. The address holds the position, and the page follows the address.

import "../../lib/shell.js";
import { ask } from "../../api/client.js";
import { choiceOf, details, recommendation, suggest } from "../../coach/advice.js";
import { askCoach, excuse, thinking } from "../../coach/requests.js";
import { moveButton, onStep, showCurrent, showEnds } from "../../coach/steps.js";
import { find, isShortcut, make } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { Table } from "../../table/table.js";
import { fillForm, form, linkTo, readForm, readLink } from "./position.js";

/** @import { Advice, Board, WholePosition } from "../../api/types.js" */

const MOST_LINES = 8;

/** @type {{position: WholePosition, line: string[], at: number, advice?: Advice} | null} */
let shown = null;
/** @type {WholePosition[]} */
let otherLines = [];
// Counts the addresses, so that a late answer about an earlier one is dropped.
let latest = 0;

const table = new Table(find(".table"), { onMove: play });
const replies = [...find("#replies").querySelectorAll("button")];

/**
 * @param {WholePosition} body
 * @returns {Promise<Board>}
 */
function boardOf(body) {
  return ask("POST", "study/board", { body });
}

/** @param {string} refusal */
function showForm(refusal) {
  find(".refusal").textContent = refusal;
  find(".study").hidden = true;
  form.hidden = false;
}

async function follow() {
  const turn = ++latest;
  const link = readLink();
  fillForm(link.position);
  if (!link.position.hand) return showForm("");
  try {
    const whole = await boardOf(link.position);
    const line = whole.table.moves.map(({ move }) => move);
    const at = Math.min(link.at, line.length);
    const position = { ...link.position, hand: whole.table.dealt.join(""), moves: line.join(" ") };
    const sofar = { ...position, moves: line.slice(0, at).join(" ") };
    const board = at < line.length ? await boardOf(sofar) : whole;
    if (turn !== latest) return;
    const earlier = shown;
    shown = { position, line, at };
    if (earlier?.position.moves !== position.moves || earlier.position.hand !== position.hand) {
      drawLine(whole);
      keepLine(earlier?.position, position);
    }
    const drawn = draw(board, position.hand, !earlier);
    if (board.table.turn === 0) advise(sofar, turn);
    await drawn;
  } catch (error) {
    if (turn === latest) showForm(excuse(error));
  }
}

/**
 * @param {Board} board
 * @param {string} id
 * @param {boolean} instant
 */
function draw(board, id, instant) {
  const theirs = board.table.turn !== 0;
  form.hidden = true;
  find(".study").hidden = false;
  find("#replies").hidden = !theirs;
  find("#comment").replaceChildren(theirs ? "" : thinking());
  find("#details").replaceChildren();
  suggest(null);
  for (const button of replies) button.ariaDisabled = `${!board.replies.includes(button.value)}`;
  showEnds(board.table.moves.length, shown?.line.length ?? 0);
  showCurrent([...find("#line").querySelectorAll("button")], board.table.moves.length);
  const note = theirs ? t("study.enter_reply") : undefined;
  return table.show({ ...named(board), id }, { instant, note });
}

/** @param {Board} board */
function named(board) {
  return { ...board.table, names: [null, t("coach.opponent")] };
}

/**
 * @param {WholePosition} body
 * @param {number} turn
 */
async function advise(body, turn) {
  try {
    /** @type {Advice} */
    const advice = await askCoach("POST", "study/advice", { body });
    if (turn !== latest || !shown) return;
    shown.advice = advice;
    find("#comment").replaceChildren(recommendation(advice));
    find("#details").replaceChildren(details(advice, shown.line[shown.at]));
    suggest(advice.move);
  } catch (error) {
    if (turn === latest) find("#comment").replaceChildren(excuse(error));
  }
}

/** @param {Board} whole */
function drawLine(whole) {
  const deal = make("button", { type: "button" }, t("study.deal"));
  deal.addEventListener("click", () => goTo(0));
  const moves = whole.table.moves.map((made, index) =>
    moveButton(named(whole), made, () => goTo(index + 1)),
  );
  find("#line").replaceChildren(...[deal, ...moves].map((button) => make("li", {}, button)));
}

/**
 * List the line that was just left, unless the new one only goes on from it.
 * @param {WholePosition | undefined} left
 * @param {WholePosition} now
 */
function keepLine(left, now) {
  otherLines = [...(left ? [left] : []), ...otherLines]
    .filter(({ hand, moves }) => hand === now.hand && !now.moves.startsWith(moves))
    .slice(0, MOST_LINES);
  const links = otherLines.map((line) => make("a", { href: linkTo(line) }, line.moves));
  find("#others").hidden = !links.length;
  find("#others ul").replaceChildren(...links.map((link) => make("li", {}, link)));
}

/** @param {number} at */
function goTo(at) {
  if (!shown) return;
  shown.at = at;
  showEnds(at, shown.line.length);
  history.replaceState(null, "", linkTo(shown.position, at < shown.line.length ? at : undefined));
  return follow();
}

/**
 * Go to a position, once the server has found it possible.
 * @param {WholePosition} position
 */
async function enter(position) {
  const { table: view } = await boardOf(position);
  const moves = view.moves.map(({ move }) => move).join(" ");
  history.pushState(null, "", linkTo({ ...position, hand: view.dealt.join(""), moves }));
  await follow();
}

/** @param {string} move */
async function play(move) {
  if (!shown) return;
  const { position, line, at, advice } = shown;
  if (move === "K" || move === "F") {
    return toast(`${t("study.ends_here")} ${advice ? choiceOf(advice, move).reason.text : ""}`);
  }
  if (move === line[at]) return goTo(at + 1);
  const moves = [...line.slice(0, at), move].join(" ");
  await enter({ ...position, moves }).catch((error) => toast(excuse(error)));
}

for (const button of replies) button.addEventListener("click", () => play(button.value));
document.addEventListener("keydown", (event) => {
  if (!isShortcut(event) || !find("#replies").offsetParent) return;
  const key = event.key.toUpperCase();
  replies.find(({ value }) => value === key || value === `P${key}`)?.click();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  shown = null;
  enter(readForm()).catch((error) => showForm(excuse(error)));
});
find("#edit").addEventListener("click", () => {
  showForm("");
  find("h2", form).focus();
});
onStep((by) => shown && goTo(shown.at + by));
addEventListener("hashchange", follow);
await follow();
