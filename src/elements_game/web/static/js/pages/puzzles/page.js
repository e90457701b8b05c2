// The puzzles. The address names the puzzle, and the server plays the defence.

import "../../lib/shell.js";
import { ask } from "../../api/client.js";
import { suggest } from "../../coach/advice.js";
import { askCoach, excuse, thinking } from "../../coach/requests.js";
import { onStep, showEnds } from "../../coach/steps.js";
import { chip, find, make, picture } from "../../lib/dom.js";
import { attempt, toast } from "../../lib/notices.js";
import { read, write } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { Table } from "../../table/table.js";

/** @import { StudyTable, TableView } from "../../api/types.js" */

/**
 * @typedef {object} State
 * @property {"open" | "solved" | "failed"} status
 * @property {number} length
 * @property {Record<string, number>} wins
 * @property {StudyTable} table
 */

const KEY = "elements.puzzles";

/** @type {{id: string, length: number}[]} */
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
const hint = make("button", { class: "button", type: "button", hidden: "" });
hint.append(picture("icon-hint", "icon"), t("study.hint"));
find(".tools").append(hint);

function solvedIds() {
  const { solved } = read(KEY);
  return new Set(Array.isArray(solved) ? solved : []);
}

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
  const solved = solvedIds();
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
    return shown?.id === id ? toast(excuse(error)) : tell(excuse(error), "failed");
  }
  if (id !== wanted()) return;
  const before = shown?.id === id && moves.length > shown.moves.length ? shown.state : null;
  shown = { id, moves, state };
  const { status, length } = state;
  if (status === "solved") write(KEY, { solved: [...solvedIds().add(id)] });
  find(".task h2").replaceChildren(
    t("study.win_in", { count: length }),
    " ",
    make("small", {}, t("study.any_hand")),
  );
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
 * @param {State} state
 * @param {State | null} before
 */
function verdict(state, before) {
  if (state.status === "solved") return t("study.solved");
  if (state.status === "failed")
    return t(state.table.rounds.length ? "study.refuted" : "study.escaped");
  const count = quickest(state);
  if (!before) return t(count === state.length ? "study.find_move" : "study.moves_left", { count });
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
  const solved = solvedIds();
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
  for (const length of new Set(puzzles.map((puzzle) => puzzle.length))) {
    const links = puzzles.flatMap((puzzle, index) =>
      puzzle.length === length ? [make("a", { href: `#${puzzle.id}` }, `${index + 1}`)] : [],
    );
    const title = make("summary", {}, t("study.win_in", { count: length }), make("small"));
    find("#levels").append(make("details", { name: "level" }, title, make("div", {}, ...links)));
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
  tell(thinking(), "");
  await play(wanted(), []);
}

hint.addEventListener("click", () => {
  if (!shown) return;
  const { wins, table: view } = shown.state;
  const [move] = Object.keys(wins).sort((a, b) => wins[a] - wins[b]);
  const card = move === "D" ? view.pile.at(-1) : move.slice(1);
  suggest(move);
  tell(t("coach.advice", { move: t(`coach.move.${move[0]}`, { card }) }), "");
});
onStep((by) => {
  location.hash = puzzles[place() + by].id;
});

await attempt(async () => {
  puzzles = await ask("GET", "study/puzzles");
  listPuzzles();
  addEventListener("hashchange", open);
  await open();
});
