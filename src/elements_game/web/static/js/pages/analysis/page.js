// The analysis board. The address holds the match, and the page follows the address.

import "../../lib/shell.js";
import { Refusal } from "../../api/client.js";
import { details, recommendation, suggest } from "../../coach/advice.js";
import { positionOf, showMe } from "../../coach/line.js";
import { EveryHand } from "../../coach/range.js";
import { askOnce, excuse, thinking } from "../../coach/requests.js";
import { moveButton, onStep, showCurrent, showEnds } from "../../coach/steps.js";
import { history, location } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { t } from "../../lib/texts.js";
import { moveSentence } from "../../lib/words.js";
import { Table } from "../../table/table.js";
import { fillForm, form, readForm } from "./form.js";
import { keepLine } from "./lines.js";
import { changed, inRound, lastRound, linkTo, NO_HAND, readLink } from "./link.js";
import { Opponent } from "./opponent.js";
import { drawResult } from "./result.js";

/** @import { Analysis, Board, TableView } from "../../api/types.js" */
/** @import { Entered } from "./link.js" */

/** @type {{match: Entered, analysis: Analysis, at: number} | null} */
let shown = null;
// Counts what was asked for, so that a late answer to an earlier wish is dropped.
let latest = 0;
let entering = false;

const table = new Table(find(".table"), { onMove: play, onNext: nextRound });
const everyHand = new EveryHand();
const opponent = new Opponent(play, (cards) => change({ shown: cards }));

/**
 * The match in its tidy form, and its analysis.
 * @param {Entered} entered
 */
async function analyse(entered) {
  const analysis = await askOnce("POST", "study/analysis", { body: entered });
  const { dealt, starter } = analysis.boards[0].table;
  const moves = analysis.line.map(({ move }) => move).join(" ");
  const cards = analysis.boards.at(-1)?.table.rounds[0]?.hands[1]?.join("") ?? "";
  const match = changed(entered, { hand: dealt.join("") || NO_HAND, starter, moves, shown: cards });
  return { match, analysis };
}

/**
 * @param {Entered} match
 * @param {string} refusal
 */
async function showForm(match, refusal = "") {
  const turn = ++latest;
  const earlier = match.rounds.length - 1;
  const before = earlier && (await analyse(inRound(match, earlier)).catch(() => null));
  if (turn !== latest) return;
  fillForm(match, before ? before.analysis : null);
  find(".refusal").textContent = refusal;
  find("#cancel").hidden = !(before || (shown && lastRound(match).hand));
  const fromTable = !find(".study").hidden;
  find(".study").hidden = true;
  form.hidden = false;
  if (fromTable) find("h2", form).focus();
}

async function follow() {
  const turn = ++latest;
  const link = readLink(location.hash);
  if (!lastRound(link.match).hand) return showForm(link.match);
  try {
    const { match, analysis } = await analyse(link.match);
    if (turn !== latest) return;
    shown = { match, analysis, at: Math.min(link.at, analysis.line.length) };
    keepLine(match);
    drawLine(analysis);
    await draw();
  } catch (error) {
    if (turn !== latest) return;
    const impossible = error instanceof Refusal && error.status === 422;
    if (impossible || !shown) return showForm(link.match, excuse(error));
    toast(excuse(error));
    await goTo(shown.at);
  }
}

function draw() {
  if (!shown) return;
  const turn = ++latest;
  const { match, analysis, at } = shown;
  const { line, boards } = analysis;
  const missing = at < boards.length ? 0 : analysis.missing;
  const board = boards[Math.min(at, boards.length - 1)];
  const view = { ...named(board), id: `${board.table.dealt} ${board.table.starter}` };
  const ended = view.rounds.length > 0;
  const mover = ended || missing ? null : view.turn;
  const browsing = lastRound(match).hand === NO_HAND;
  const advised = mover === 0 && !browsing;
  const instant = browsing || find(".study").hidden === true;
  find(".study").classList.toggle("browsing", browsing);
  form.hidden = true;
  find(".study").hidden = false;
  opponent.askMove(mover === 1 && !browsing ? board.replies : null);
  opponent.askCards(missing, board.table.counter.unseen);
  drawResult(match, analysis, board.table);
  find("#comment").replaceChildren(advised ? thinking() : "");
  find("#details").replaceChildren();
  suggest(null);
  showEnds(at, line.length);
  showCurrent([...find("#line").querySelectorAll("button")], at);
  const deepen = (effort = 1) => advise(board, line[at]?.move, turn, effort);
  if (advised) deepen().catch((error) => turn === latest && offerAgain(error));
  const ways = browsing ? { onMove: play } : advised ? { deepen } : {};
  everyHand.show(mover === null ? null : { view, seat: mover, ...ways });

  let note = mover === 1 && !browsing ? t("study.enter_reply") : undefined;
  if (missing) note = `${moveSentence(view, line[at - 1])} ${t("study.enter_cards")}`;
  const next = ended ? t(view.winner === null ? "page.next_round" : "study.new_match") : "";
  return table.show(missing ? { ...view, options: [] } : view, { instant, note, next });
}

/** @param {Board} board */
function named({ table }) {
  // The table lays a hand that is null face down.
  const hand = table.dealt.length ? table.hand : null;
  return /** @type {TableView} */ ({ ...table, hand, names: [null, t("coach.opponent")] });
}

/**
 * @param {Board} board
 * @param {string | undefined} played
 * @param {number} turn
 * @param {number} effort
 */
async function advise(board, played, turn, effort) {
  const body = { ...positionOf(board.table, {}), effort };
  const advice = await askOnce("POST", "study/advice", { body });
  if (turn !== latest) return;
  const lines = showMe(table, named(board));
  find("#comment").replaceChildren(recommendation(advice, lines));
  find("#details").replaceChildren(details(advice, played, false, lines));
  suggest(advice.move);
}

/** @param {unknown} error */
function offerAgain(error) {
  const again = make("button", { class: "button", type: "button" }, t("study.ask_again"));
  again.addEventListener("click", draw);
  find("#comment").replaceChildren(make("p", { class: "reason" }, excuse(error)), again);
}

/** @param {Analysis} analysis */
function drawLine({ line, boards }) {
  const deal = make("button", { type: "button" }, t("study.deal"));
  deal.addEventListener("click", () => goTo(0));
  const moves = line.map((made, index) =>
    moveButton(named(boards[0]), made, () => goTo(index + 1)),
  );
  find("#line").replaceChildren(...[deal, ...moves].map((button) => make("li", {}, button)));
}

/** @param {number} at */
function goTo(at) {
  if (!shown) return;
  shown.at = at;
  const link = linkTo(shown.match, at < shown.analysis.line.length ? at : undefined);
  history.replaceState(history.state, "", link);
  return draw();
}

/**
 * Go to a match, once the server has found it possible.
 * @param {Entered} entered
 */
async function enter(entered) {
  if (entering) return;
  entering = true;
  const { match } = await analyse(entered).finally(() => {
    entering = false;
  });
  await open(match);
}

/** @param {Entered} match */
function open(match) {
  history.pushState(history.state, "", linkTo(match));
  return follow();
}

/** @param {{moves?: string, shown: string}} changes to the round on the board */
async function change(changes) {
  if (shown) await enter(changed(shown.match, changes)).catch((error) => toast(excuse(error)));
}

/** @param {string} move */
function play(move) {
  if (!shown) return;
  const line = shown.analysis.line.map((made) => made.move);
  if (move === line[shown.at]) return goTo(shown.at + 1);
  return change({ moves: [...line.slice(0, shown.at), move].join(" "), shown: "" });
}

function nextRound() {
  const last = shown?.analysis.boards.at(-1)?.table;
  if (!shown || !last?.rounds.length) return;
  if (last.winner !== null) return newMatch();
  if (shown.match.later.length) return open(inRound(shown.match, shown.match.rounds.length + 1));
  const round = { hand: "", starter: last.rounds[0].winner, moves: "", shown: "" };
  return open({ ...shown.match, rounds: [...shown.match.rounds, round] });
}

function newMatch() {
  return open({ ...readLink("").match, target: readLink(location.hash).match.target });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  enter(readForm()).catch((error) => {
    find(".refusal").textContent = excuse(error);
  });
});
find("#cancel").addEventListener("click", () => {
  const { match } = readLink(location.hash);
  if (lastRound(match).hand && shown) goTo(shown.at);
  else open(inRound(match, match.rounds.length - 1));
});
find("#anew").addEventListener("click", newMatch);
find("#edit").addEventListener("click", () => shown && showForm(shown.match));
find("#reshow").addEventListener("click", () => change({ shown: "" }));
onStep((by) => shown && goTo(shown.at + by));
addEventListener("hashchange", follow);
await follow();
