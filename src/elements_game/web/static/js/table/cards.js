// The sixteen cards: lasting elements that travel between the rows of the table.

import { find, make, picture } from "../lib/dom.js";
import { t } from "../lib/texts.js";
import { cardName } from "../lib/words.js";
import { animate, beat, duration, offset } from "./motion.js";

/** @import { Step } from "../api/types.js" */
/** @import { Scene } from "./scene.js" */

const DECK_SIZE = 16;
const TRAVEL_MS = 460;
const TURN_MS = 130;
// Degrees by which the pile's cards are askew, as if laid by hand.
const TILTS = [-1.6, 1.1, -0.5, 1.8, -1.2, 0.6];

/** @param {Element} row */
export function cardsIn(row) {
  return /** @type {HTMLElement[]} */ ([...row.children]);
}

/**
 * Describe a card as a picture, not as something to press.
 * @param {HTMLElement} card
 */
export function describe(card) {
  const value = Number(card.dataset.card);
  card.setAttribute("role", "img");
  card.setAttribute("aria-label", value ? cardName(value) : t("page.face_down"));
}

/**
 * Give a card its face, or its back for null, turning it over if that is a change.
 * @param {HTMLElement} card
 * @param {number | null} value
 */
export function turn(card, value) {
  const face = `${value ?? "back"}`;
  if (card.dataset.card === face) return;
  card.dataset.card = face;
  describe(card);
  const leaf = find(".leaf", card);
  const paint = () => find("use", leaf).setAttribute("href", `#card-${card.dataset.card}`);
  if (!duration(TURN_MS) || !card.isConnected) return paint();
  const tilted = (/** @type {number} */ angle) => `perspective(30rem) rotateY(${angle}deg)`;
  const frames = [
    { transform: tilted(0), easing: "ease-in" },
    { transform: `${tilted(90)} scale(1.12)`, offset: 0.4 },
    { transform: `${tilted(-90)} scale(1.12)`, offset: 0.4, easing: "ease-out" },
    { transform: tilted(0) },
  ];
  animate(leaf, frames, TURN_MS / 0.4, { easing: "linear" });
  setTimeout(paint, duration(TURN_MS));
}

export class Cards {
  #root;
  #aside;
  #all = Array.from({ length: DECK_SIZE }, () =>
    make("div", { class: "card", "data-card": "back" }, picture("card-back", "leaf")),
  );

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#aside = find(".aside", root);
    this.pile = find(".pile", root);
    this.#aside.append(...this.#all);
    this.#all.forEach(describe);
  }

  /**
   * @param {Scene} scene
   * @param {number} seat
   * @param {"hand" | "drawn" | "out"} kind
   */
  row(scene, seat, kind) {
    return find(`.side.${seat === scene.near ? "near" : "far"} .row.${kind}`, this.#root);
  }

  /**
   * Change the layout, and let each card glide from where it was.
   * @param {() => void} change
   * @param {number} stagger milliseconds between two cards that change rows
   */
  glide(change, stagger = 0) {
    const before = this.#all.map((card) => ({
      card,
      row: card.parentElement,
      from: card.getBoundingClientRect(),
    }));
    for (const card of this.#all) for (const running of card.getAnimations()) running.cancel();
    change();
    this.#measureRows();
    for (const { card, row, from } of before) {
      const to = card.getBoundingClientRect();
      const still = Math.hypot(from.x - to.x, from.y - to.y, from.width - to.width) < 1;
      if (still || !from.width || !to.width) continue;
      const zIndex = row === card.parentElement ? "auto" : "5";
      const delay = stagger * cardsIn(card.parentElement ?? card).indexOf(card);
      const frames = { transform: [offset(from, to), "none"], zIndex: [zIndex, zIndex] };
      animate(card, frames, TRAVEL_MS, { delay });
    }
  }

  /**
   * Take the card of a move to its new row.
   * @param {Scene} scene
   * @param {Step} made
   * @param {HTMLElement | null} touched the very card that the player chose, if any
   */
  carry(scene, { move, seat, card }, touched) {
    if (move === "D") {
      this.row(scene, seat, "drawn").append(...cardsIn(this.pile).slice(-1));
      return;
    }
    const hand = cardsIn(this.row(scene, seat, "hand"));
    const alike = hand.filter((held) => held.dataset.card === `${card}`);
    // A hidden card always leaves from the middle, so that its place gives nothing away.
    const leaving =
      alike.find((held) => held === touched) ?? alike.at(-1) ?? hand[hand.length >> 1];
    (move === "X" ? this.row(scene, seat, "out") : this.pile).append(leaving);
  }

  /**
   * Make every row hold what the scene says, moving and turning as few cards as possible.
   * @param {Scene} scene
   */
  lay(scene) {
    /** @type {[HTMLElement, (number | null)[]][]} */
    const rows = [[this.pile, scene.pile]];
    for (const seat of [0, 1]) {
      rows.push([this.row(scene, seat, "hand"), scene.hands[seat]]);
      rows.push([this.row(scene, seat, "drawn"), scene.drawn[seat]]);
      rows.push([this.row(scene, seat, "out"), scene.out[seat]]);
    }
    for (const [row, values] of rows) this.#aside.append(...cardsIn(row).slice(values.length));
    for (const [row, values] of rows) {
      const lacking = values.length - row.childElementCount;
      row.append(...cardsIn(this.#aside).reverse().slice(0, lacking));
      for (const [index, card] of cardsIn(row).entries()) turn(card, values[index]);
    }
    for (const card of cardsIn(this.#aside)) turn(card, null);
  }

  /**
   * Gather all cards face down, deal, and turn up what the viewer may see.
   * @param {Scene} scene
   */
  async deal(scene) {
    const faceDown = { ...scene, hands: scene.hands.map((hand) => hand.map(() => null)) };
    if (this.#aside.childElementCount < DECK_SIZE) {
      this.glide(() => this.lay({ ...scene, hands: [[], []] }));
      await beat(TRAVEL_MS);
    }
    this.glide(() => this.lay(faceDown), 55);
    await beat(TRAVEL_MS + 200);
    for (const [seat, hand] of scene.hands.entries()) {
      for (const [index, card] of cardsIn(this.row(scene, seat, "hand")).entries()) {
        turn(card, hand[index]);
        if (hand[index]) await beat(45);
      }
    }
  }

  #measureRows() {
    for (const row of this.#root.querySelectorAll(".row")) {
      const { style } = /** @type {HTMLElement} */ (row);
      style.setProperty("--covered", `${Math.max(0, row.childElementCount - 1)}`);
      for (const [index, card] of cardsIn(row).entries()) {
        const tilt = row === this.pile ? TILTS[index % TILTS.length] : 0;
        card.style.setProperty("--tilt", `${tilt}deg`);
      }
    }
  }
}
