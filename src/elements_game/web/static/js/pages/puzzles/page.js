// The puzzles. The address names the puzzle, and the server plays the defence.

import "../../lib/shell.js";
import { ask, Refusal } from "../../api/client.js";
import { suggest } from "../../coach/advice.js";
import { askCoach, excuse, thinking } from "../../coach/requests.js";
import { onStep, showEnds } from "../../coach/steps.js";
import { history, location } from "../../lib/address.js";
import { chip, find, make, picture, shortcut } from "../../lib/dom.js";
import { toast } from "../../lib/notices.js";
import { markSolved, solvedIn } from "../../lib/solved.js";
import { t } from "../../lib/texts.js";
import { Table } from "../../table/table.js";

/** @import { ListedPuzzle, PuzzleState as State, TableView } from "../../api/types.js" */

/** @type {ListedPuzzle[]} */
let puzzles = [];
/** @type {{id: string, moves: string[], state: State} | null} */
let shown = null;

const table = new Table(find(".table"), {
  onMove: (move) => shown && play(shown.id, [...shown.moves, move]),
  onNext: () => {
    if (shown?.state.status === "failed") play(shown.id, shown.moves.slice(0, -1));
    else location.hash = nextUnsolved();
  },
});
const hint = make("button", {
  class: "button",
  type: "button",
  hidden: "",
  "aria-keyshortcuts": "H",
});
hint.append(picture("icon-hint", "icon"), t("study.hint"));
find(".tools").append(hint);

function wanted() {
  return location.hash
    .slice(1)
    .toUpperCase()
    .replace(/[^\w-]/g, "");
}

function place() {
  return puzzles.findIndex(({ id }) => id === wanted());
}

function nextUnsolved() {
  const solved = solvedIn("puzzles");
  const onward = [...puzzles.slice(place() + 1), ...puzzles];
  return (onward.find(({ id }) => !solved.has(id)) ?? onward[0]).id;
}

/**
 * @param {string} id
 * @param {string[]} moves
 */
async function play(id, moves) {
  suggest(null);
  /** @type {State} */
  let state;
  try {
    state = await askCoach("POST", `study/puzzles/${id}`, { body: { moves: moves.join(" ") } });
  } catch (error) {
    if (id !== wanted()) return;
    return shown?.id === id ? toast(excuse(error)) : showFailure(error);
  }
  if (id !== wanted()) return;
  const before = shown?.id === id && moves.length > shown.moves.length ? shown.state : null;
  shown = { id, moves, state };
  const { status, length, theme } = state;
  if (status === "solved") markSolved("puzzles", id);
  find(".task h2").replaceChildren(
    t("study.win_in", { count: length }),
    " ",
    make("small", {}, t("study.any_hand")),
  );
  find("#theme").textContent = t(`puzzle.theme.${theme}`);
  find(".table").hidden = false;
  hint.hidden = status !== "open";
  const view = { ...state.table, id, names: [null, t("coach.opponent")] };
  if (status !== "open") view.options = [];
  const next = { open: "", solved: t("study.puzzle_next"), failed: t("study.try_again") }[status];
  await table.show(view, { next, instant: !before, note: status === "failed" ? "" : undefined });
  if (shown.state !== state || id !== wanted()) return;
  tell(verdict(state, before), before ? status : "");
  drawClues(view, status === "open");
  if (status === "solved") drawProgress();
}

/**
 * Say why there is no puzzle, in the table's place.
 * @param {unknown} error
 */
function showFailure(error) {
  const lasting = error instanceof Refusal && error.status === 422;
  clearTask();
  tell("", "");
  find(".table").hidden = true;
  find("#failure").hidden = false;
  find("#failure p").textContent = excuse(error);
  find("#onward").hidden = !lasting;
  find("#reload").hidden = lasting;
}

function clearTask() {
  find(".task h2").textContent = t("study.puzzles");
  find("#theme").textContent = "";
  find("#clues").hidden = find("#failure").hidden = hint.hidden = true;
}

/**
 * @param {State} state
 * @param {State | null} before
 */
function verdict(state, before) {
  if (state.ending) return t(`puzzle.solved.${state.ending}`);
  if (state.status === "failed")
    return t(state.table.rounds.length ? "study.refuted" : "study.escaped");
  const count = quickest(state);
  if (!shown?.moves.length) return t(`puzzle.goal.${state.theme}`, { count });
  if (!before) return t("study.moves_left", { count });
  return t(count < quickest(before) ? "study.right" : "study.slower", { count });
}

/** @param {State} state */
function quickest({ wins }) {
  return Math.min(...Object.values(wins));
}

/**
 * @param {string | Node} text
 * @param {string} mood
 */
function tell(text, mood) {
  find("#status").replaceChildren(text);
  find("#status").dataset.mood = mood;
}

/**
 * @param {TableView} view
 * @param {boolean} open
 */
function drawClues({ counter }, open) {
  find("#clues").hidden = !open;
  if (!counter) return;
  const totals = counter.totals.map(({ total }) => total);
  const range = [...new Set([totals[0], totals.at(-1)])].join("–");
  find("#clues").replaceChildren(
    make("span", {}, t("page.unseen"), " ", ...counter.unseen.map(chip)),
    make("span", {}, t("page.their_total"), " ", make("b", {}, range)),
  );
}

function drawProgress() {
  const solved = solvedIn("puzzles");
  const count = puzzles.filter(({ id }) => solved.has(id)).length;
  find("#solved").textContent = t("study.solved_of", { count, all: puzzles.length });
  /** @type {HTMLProgressElement} */ (find("progress")).value = count / puzzles.length;
  for (const level of find("#levels").children) {
    const links = [...level.querySelectorAll("a")];
    for (const link of links) {
      const done = solved.has(link.hash.slice(1));
      link.classList.toggle("done", done);
      link.ariaLabel = done ? t("study.puzzle_solved", { number: link.textContent }) : null;
      link.ariaCurrent = link.hash.slice(1) === wanted() ? "page" : null;
    }
    const here = level.querySelectorAll(".done").length;
    find("summary small", level).textContent = `${here} / ${links.length}`;
  }
}

function listPuzzles() {
  const numbered = puzzles.map((puzzle, index) => ({ ...puzzle, number: index + 1 }));
  for (const length of new Set(puzzles.map((puzzle) => puzzle.length))) {
    const level = numbered.filter((puzzle) => puzzle.length === length);
    const groups = [...new Set(level.map(({ theme }) => theme))].flatMap((theme) => {
      const alike = level.filter((puzzle) => puzzle.theme === theme);
      const links = alike.map(({ id, number }) => make("a", { href: `#${id}` }, `${number}`));
      return [make("h3", { class: "caps" }, t(`puzzle.theme.${theme}`)), make("div", {}, ...links)];
    });
    const title = make("summary", {}, t("study.win_in", { count: length }), make("small"));
    find("#levels").append(make("details", { name: "level" }, title, ...groups));
  }
}

async function open() {
  if (!wanted()) history.replaceState(null, "", `#${nextUnsolved()}`);
  const number = place() + 1;
  shown = null;
  find("#number").textContent = number ? `${number} / ${puzzles.length}` : "";
  showEnds(place(), puzzles.length - 1);
  drawProgress();
  const level = document.querySelector("#levels details:has([aria-current])");
  level?.setAttribute("open", "");
  scrollTo(0, 0);
  clearTask();
  tell(thinking(), "");
  await play(wanted(), []);
}

hint.addEventListener("click", () => {
  if (shown?.state.status !== "open") return;
  const { wins, table: view } = shown.state;
  const [move] = Object.keys(wins).sort((a, b) => wins[a] - wins[b]);
  const card = move === "D" ? view.pile.at(-1) : move.slice(1);
  suggest(move);
  tell(t("coach.advice", { move: t(`coach.move.${move[0]}`, { card }) }), "");
});
document.addEventListener("keydown", (event) => {
  if (shortcut(event) === "H") hint.click();
});
find("#onward").addEventListener("click", () => {
  location.hash = nextUnsolved();
});
find("#reload").addEventListener("click", start);
onStep((by) => {
  if (puzzles.length) location.hash = puzzles[place() + by].id;
});

async function start() {
  if (!puzzles.length) {
    try {
      puzzles = await ask("GET", "study/puzzles");
    } catch (error) {
      return showFailure(error);
    }
    find("#levels").replaceChildren();
    listPuzzles();
  }
  await open();
}

addEventListener("hashchange", start);
await start();
