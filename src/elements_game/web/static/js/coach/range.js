// "Every hand": how the coach plays all that the mover can hold. And "Think longer".

import { pageUrl } from "../lib/address.js";
import { chip, find, make } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { t } from "../lib/texts.js";
import { about } from "../lib/words.js";
import { percent, recommendation } from "./advice.js";
import { positionOf } from "./line.js";
import { askOnce, excuse, thinking } from "./requests.js";

/** @import { HandRange, RangeHand, RangeTotal, TableView } from "../api/types.js" */
/** @import { Turn } from "./line.js" */

/** @typedef {ReturnType<typeof positionOf>} Spot */

/**
 * @typedef {object} Showing
 * @property {TableView} view
 * @property {number} seat the mover's
 * @property {Turn} [turn]
 * @property {(effort: number) => Promise<unknown>} [deepen] asks again for the page's own advice
 * @property {(move: string) => unknown} [onMove] makes the picture the way to move on
 */

// A back end takes as much of this as it allows.
const LONG_EFFORT = 8;
const RARE = 0.005;

export class EveryHand {
  #root = find("#range");
  #toggle = find("#every-hand");
  #longer = find("#longer");
  /** @type {Showing | null} */
  #showing = null;
  #effort = 1;
  #queue = Promise.resolve();

  constructor() {
    this.#toggle.addEventListener("click", async () => {
      this.#open(this.#root.hidden === true);
      await this.#ask();
      if (!this.#root.hidden) this.#toggle.scrollIntoView();
    });
    this.#longer.addEventListener("click", () => this.#thinkLonger());
  }

  /** @param {Showing | null} showing null where nobody is to move */
  show(showing) {
    this.#showing = showing;
    this.#setEffort(1);
    find(".deeper").hidden = !showing;
    if (showing?.onMove) this.#open(true);
    this.#ask();
  }

  /** @param {boolean} open */
  #open(open) {
    this.#root.hidden = !open;
    this.#toggle.ariaExpanded = `${open}`;
  }

  /** @param {number} effort */
  #setEffort(effort, busy = false) {
    this.#effort = effort;
    this.#longer.ariaDisabled = `${effort > 1}`;
    const said = effort > 1 ? t("study.thought_longer") : t("study.think_longer");
    this.#longer.replaceChildren(busy ? thinking() : said);
  }

  async #thinkLonger() {
    const showing = this.#showing;
    if (!showing || this.#effort > 1) return;
    this.#setEffort(LONG_EFFORT, true);
    if (!showing.deepen) this.#open(true);
    let effort = LONG_EFFORT;
    try {
      await showing.deepen?.(effort);
      await this.#ask();
    } catch (error) {
      effort = 1;
      toast(excuse(error));
    }
    if (showing === this.#showing) this.#setEffort(Math.min(effort, this.#effort));
  }

  /** One question at a time, so that quick steps leave no line of searches behind. */
  #ask() {
    const showing = this.#showing;
    if (!showing || this.#root.hidden) return this.#queue;
    const [title, picture] = [find("h2", this.#root), find(".picture", this.#root)];
    if (picture.matches(":focus-within")) title.focus({ preventScroll: true });
    title.replaceChildren(thinking());
    picture.inert = true;
    this.#queue = this.#queue.then(async () => {
      if (showing !== this.#showing) return;
      const spot = positionOf(showing.view, showing.turn ?? {}, showing.seat);
      const { moves, score, target } = spot;
      const body = { moves, score, target, effort: this.#effort };
      const range = await askOnce("POST", "study/range", { body }).catch(excuse);
      if (showing !== this.#showing) return;
      if (typeof range === "string") {
        this.#setEffort(1);
        return title.replaceChildren(range);
      }
      title.replaceChildren(about(showing.view, showing.seat, "study.range_of"));
      drawMoves(find(".moves", picture), range, showing.onMove);
      drawTotals(picture, range, spot, body.effort);
      picture.inert = false;
    });
    return this.#queue;
  }
}

/**
 * @param {HTMLElement} list
 * @param {HandRange} range
 * @param {Showing["onMove"]} onMove
 */
function drawMoves(list, range, onMove) {
  const keys = range.moves.flatMap(({ move, name, share }) => {
    const parts = [swatch(move), make("span", { class: "spoken" }, name), " ", often(share)];
    if (!onMove || /[KF]/.test(move)) return share < RARE ? [] : [make("li", {}, ...parts)];
    const button = make("button", { type: "button" }, ...parts);
    button.addEventListener("click", () => onMove(move));
    return [make("li", {}, button)];
  });
  list.replaceChildren(...keys);
}

/**
 * @param {HTMLElement} picture
 * @param {HandRange} range
 * @param {Spot} spot
 * @param {number} effort
 */
function drawTotals(picture, range, spot, effort) {
  const likeliest = Math.max(...range.totals.map(({ chance }) => chance));
  const groups = range.totals.map((total, index) => {
    const hands = range.hands.filter(
      (hand) => hand.total >= total.least && hand.total <= total.most,
    );
    const name = [...new Set([total.least, total.most])].join("–");
    const head = row(range, total, [name], () =>
      hands.map((hand) => handRow(range, hand, spot, effort)),
    );
    const ticks = hands.map(({ chance }) => sized(make("i"), chance / likeliest));
    find("td", head).prepend(make("span", { class: "ticks" }, ...ticks));
    markOwn(head, hands, spot);
    const rows = [head];
    if (total.most <= range.limit && !(range.totals[index + 1]?.most <= range.limit)) {
      const limit = make("td", { colspan: 3 }, t("study.range_limit", { limit: range.limit }));
      rows.push(make("tr", { class: "limit-line" }, limit));
    }
    return make("tbody", {}, ...rows);
  });
  const table = find("table", picture);
  table.replaceChildren(find("thead", table), ...groups);
  find(".doubt", picture).hidden = !range.hands.some(({ unsure }) => unsure);
}

/**
 * A total or a hand. A press puts more rows below it, and the next takes them away.
 * @param {HandRange} range
 * @param {RangeTotal | RangeHand} part
 * @param {(Node | string)[]} name
 * @param {() => HTMLElement[]} more
 */
function row({ moves }, { chance, mix, unsure }, name, more) {
  const made = moves.filter(({ move }) => mix[move]);
  const spoken = made.map(({ move, name }) => `${name} ${often(mix[move])}`);
  if (unsure) spoken.push(t("study.unsure"));
  const bar = make("span", { class: `mix ${unsure ? "unsure" : ""}`, title: spoken.join(", ") });
  bar.append(...made.map(({ move }) => sized(swatch(move), mix[move])));
  const button = make("button", { type: "button", "aria-expanded": "false" }, ...name);
  const line = make(
    "tr",
    {},
    make("th", { scope: "row" }, button),
    make("td", {}, make("small", {}, often(chance))),
    make("td", {}, bar, make("span", { class: "spoken" }, spoken.join(", "))),
  );
  /** @type {HTMLElement[]} */
  let below = [];
  line.addEventListener("click", () => {
    for (const each of below) each.querySelector("[aria-expanded=true]")?.closest("tr")?.click();
    for (const each of below) each.remove();
    below = below.length ? [] : more();
    line.after(...below);
    button.ariaExpanded = `${below.length > 0}`;
  });
  return line;
}

/**
 * @param {HandRange} range
 * @param {RangeHand} hand
 * @param {Spot} spot
 * @param {number} effort
 */
function handRow(range, hand, spot, effort) {
  const cards = hand.hand.length ? hand.hand.map(chip) : [t("study.no_cards")];
  const line = row(range, hand, cards, () => {
    const position = { ...spot, hand: hand.dealt.join("") };
    const cell = make("td", { colspan: 3 }, thinking());
    const link = new URLSearchParams();
    for (const [name, value] of Object.entries(position)) link.set(name, [value].flat().join(":"));
    const board = make("a", { href: pageUrl(`analysis#${link}`) }, t("study.to_board"));
    askOnce("POST", "study/advice", { body: { ...position, effort } }).then(
      (advice) => cell.replaceChildren(recommendation(advice), board),
      (error) => cell.replaceChildren(excuse(error)),
    );
    return [make("tr", { class: "opened" }, cell)];
  });
  line.className = "held";
  markOwn(line, [hand], spot);
  return line;
}

/**
 * @param {HTMLElement} line
 * @param {RangeHand[]} hands
 * @param {Spot} spot
 */
function markOwn(line, hands, spot) {
  if (hands.some(({ dealt }) => dealt.join("") === spot.hand)) line.ariaCurrent = "true";
}

/**
 * A move's colour with its card, or with its word or letter as the room allows.
 * @param {string} move
 */
function swatch(move) {
  const word = move.length > 1 ? "" : make("span", {}, t(`page.word.${move}`));
  const sign = make("b", {}, move.slice(-1));
  return make("i", { "data-mix": move, "aria-hidden": "true" }, sign, word);
}

/**
 * @param {HTMLElement} element
 * @param {number} share
 */
function sized(element, share) {
  element.style.setProperty("--share", `${share}`);
  return element;
}

/** @param {number} share */
function often(share) {
  return share && share < RARE ? `<${percent(0.01)}` : percent(share);
}
