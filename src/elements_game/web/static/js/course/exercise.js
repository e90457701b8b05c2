// One question at the table: it is posed, answered, and explained. Any drill's id will do.

import { ask, Refusal } from "../api/client.js";
import { suggest } from "../coach/advice.js";
import { showMe } from "../coach/line.js";
import { askCoach, excuse, thinking } from "../coach/requests.js";
import { find, make, shortcut } from "../lib/dom.js";
import { attempt, toast } from "../lib/notices.js";
import { screenChanged } from "../lib/slips.js";
import { sound } from "../lib/sound.js";
import { t } from "../lib/texts.js";
import { Table } from "../table/table.js";
import { answerName, explain } from "./explanation.js";
import { drawStory } from "./story.js";

/** @import { Board, DrillSolution, PosedDrill, TableView } from "../api/types.js" */

/**
 * @typedef {object} Listeners
 * @property {(id: string, right: boolean) => string} onAnswer gives the next button's label
 * @property {() => void} onNext
 * @property {() => void} onRetry after a request that failed
 */

/**
 * @typedef {object} Manner
 * @property {string} [title] in place of the question
 * @property {(drill: PosedDrill) => (Node | string)[]} [words] in place of the moves so far
 * @property {string} [next] a button's label, where there is only something to read
 * @property {string} [shown] the one move on offer, which is lit
 */

const DECISIONS = ["K", "F", "on"];
const NOT_NOW = { key: "tutorial.not_now", params: {} };

export class Exercise {
  #listeners;
  #table;
  #buttons = make("div", { class: "answers", role: "group", "aria-labelledby": "question" });
  /** @type {{drill: PosedDrill, solution: Promise<DrillSolution>} | null} */
  #posed = null;
  // Counts the questions, so that a late reply to an earlier one is dropped.
  #turn = 0;
  #open = false;

  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.#listeners = listeners;
    this.#table = new Table(find(".table"), {
      onMove: (move) => this.#answer(move),
      onNext: listeners.onNext,
    });
    find(".actions").prepend(this.#buttons);
    // On a phone, the table gives way to a long explanation.
    new ResizeObserver(() => {
      find("main").style.setProperty("--taken", `${find(".lead").offsetHeight}px`);
    }).observe(find(".lead"));
    find("#reload").addEventListener("click", listeners.onRetry);
    document.addEventListener("keydown", (event) => this.#key(event), { capture: true });
  }

  /**
   * An answer's key is kept from the table, which would refuse it as a move.
   * @param {KeyboardEvent} event
   */
  #key(event) {
    const key = shortcut(event);
    const button = [...this.#buttons.children].find((one) => one.ariaKeyShortcuts === key);
    if (!(button instanceof HTMLElement && button.offsetParent)) return;
    event.stopPropagation();
    button.click();
  }

  /**
   * @param {string} id
   * @param {Manner} manner
   */
  async pose(id, { title, words, next, shown } = {}) {
    const turn = this.#leave();
    const again = this.#posed?.drill.id === id;
    try {
      if (!again) await this.#load(id, turn);
    } catch (error) {
      if (turn === this.#turn) this.fail(error);
      return;
    }
    if (turn !== this.#turn || !this.#posed) return;
    const { drill } = this.#posed;
    const view = named(drill.table, drill.id);
    if (next) view.options = [];
    if (shown) view.options = view.options.map((option) => only(shown, option));
    showScreen("table");
    scrollTo(0, 0);
    find("#question").textContent = title ?? t(`learn.ask.${drill.kind}`);
    find("#words").replaceChildren(...(words?.(drill) ?? []));
    find("#explanation").replaceChildren();
    find("main").dataset.phase = next ? "reading" : shown ? "example" : "asking";
    drawStory(drill, view);
    this.#offer(next || drill.kind === "card" ? null : drill, shown);
    // Their last move is made before the player's eyes.
    if (!again)
      this.#table.show(view, { moves: Math.max(0, view.moves.length - 1), instant: true });
    this.#open = !next;
    suggest(shown ?? null);
    await this.#table.show(view, { next, instant: again, note: next ? "" : undefined });
    if (turn === this.#turn) find("main").dataset.drill = drill.id;
  }

  /** Show the page's closing screen in the table's place. */
  finish() {
    this.#leave();
    showScreen("done");
    scrollTo(0, 0);
    find("#done h2").focus();
  }

  /**
   * Say why there is no question.
   * @param {unknown} error
   */
  fail(error) {
    this.#leave();
    find("#failure p").textContent = excuse(error);
    find("#reload").hidden = !(error instanceof Refusal && error.passes);
    showScreen("failure");
  }

  #leave() {
    this.#open = false;
    delete find("main").dataset.drill;
    suggest(null);
    return ++this.#turn;
  }

  /**
   * @param {string} id
   * @param {number} turn
   */
  async #load(id, turn) {
    const drill = await ask("GET", `study/drills/${encodeURIComponent(id)}`);
    if (turn === this.#turn) this.#posed = { drill, solution: solve(drill) };
  }

  /**
   * Buttons for the answers that are no single move, or none.
   * @param {PosedDrill | null} drill
   * @param {string} [shown]
   */
  #offer(drill, shown) {
    const answers = drill?.kind === "decide" ? DECISIONS : (drill?.answers ?? []);
    const buttons = answers.map((answer, index) => {
      const posed = /** @type {PosedDrill} */ (drill);
      const key = posed.kind === "read" ? `${index + 1}` : answer.replace("on", "P");
      const barred = !posed.answers.includes(answer) || (shown ?? answer) !== answer;
      const button = make(
        "button",
        { class: "button", type: "button", "aria-keyshortcuts": key, "aria-disabled": `${barred}` },
        make("span", {}, answerName(posed, answer)),
        make("kbd", { "aria-hidden": "true" }, key),
      );
      button.classList.toggle("lit", answer === shown);
      button.addEventListener("click", () => {
        if (!barred) return this.#answer(answer);
        // Whoever cannot play on cannot draw either, and that says why.
        const option = posed.table.options.find(({ move }) => move === answer.replace("on", "D"));
        const why = shown || !option?.why ? NOT_NOW : option.why;
        toast(t(why.key, why.params));
      });
      return button;
    });
    this.#buttons.replaceChildren(...buttons);
  }

  /** @param {string} answer */
  async #answer(answer) {
    if (!this.#open || !this.#posed) return;
    const [posed, turn] = [this.#posed, this.#turn];
    const { drill } = posed;
    this.#open = false;
    const words = [...find("#words").childNodes];
    find("#words").replaceChildren(thinking());
    let solution;
    try {
      posed.solution = posed.solution.catch(() => solve(drill));
      solution = await posed.solution;
    } catch (error) {
      if (turn !== this.#turn) return;
      this.#open = true;
      find("#words").replaceChildren(...words);
      return toast(excuse(error));
    }
    const after = await tableAfter(drill, answer);
    if (turn !== this.#turn) return;
    const right = solution.right.includes(answer);
    const next = this.#listeners.onAnswer(drill.id, right);
    const lines = showMe(this.#table, named(drill.table, drill.id));
    const { verdict, more } = explain(drill, solution, answer, lines);
    find("#words").replaceChildren(verdict);
    find("#explanation").replaceChildren(...more);
    find("main").dataset.phase = right ? "right" : "wrong";
    sound(right ? "win" : "loss");
    suggest(null);
    this.#offer(null);
    await this.#table.show({ ...named(after, drill.id), options: [] }, { next, note: "" });
  }
}

/**
 * It is asked for at once, so that it is there when the player has answered.
 * @param {PosedDrill} drill
 * @returns {Promise<DrillSolution>}
 */
function solve({ id }) {
  const solution = askCoach("GET", `study/drills/${id}/solution`);
  solution.catch(() => {});
  return solution;
}

/**
 * The table once a card has moved. A knock has no showdown here, since no hand is dealt to them.
 * @param {PosedDrill} drill
 * @param {string} answer
 */
async function tableAfter({ table }, answer) {
  if (!/^(P\d|D|X)$/.test(answer)) return table;
  const { starter, score, target } = table;
  const moves = [...table.moves.map(({ move }) => move), answer].join(" ");
  const body = { hand: table.dealt.join(""), moves, starter, score, target };
  /** @type {Board} */
  let board = { table, replies: [] };
  await attempt(async () => {
    board = await ask("POST", "study/board", { body });
  });
  return board.table;
}

/**
 * @param {PosedDrill["table"]} table
 * @param {string} id
 * @returns {TableView}
 */
function named(table, id) {
  return { ...table, id, names: [null, t("coach.opponent")] };
}

/**
 * @param {string} shown
 * @param {TableView["options"][number]} option
 */
function only(shown, option) {
  if (option.move === shown || !option.legal) return option;
  return { ...option, legal: false, why: NOT_NOW };
}

/** @param {"table" | "done" | "failure"} screen */
function showScreen(screen) {
  screenChanged();
  find("main").dataset.screen = screen;
  find(".table").hidden = screen !== "table";
  find("#done").hidden = screen !== "done";
  find("#failure").hidden = screen !== "failure";
}
