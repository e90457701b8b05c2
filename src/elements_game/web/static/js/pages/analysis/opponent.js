// Entering what the opponent does: their move, and the cards that they show at a knock.

import { chip, find, make, shortcut } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";

export class Opponent {
  #replies = [...find("#replies").querySelectorAll("button")];
  #faces = [...find("#reveal").querySelectorAll("button[value]")];
  /** @type {number[]} */
  #unseen = [];
  /** @type {number[]} */
  #picked = [];
  #missing = 0;

  /**
   * @param {(move: string) => unknown} onMove also for one that is not possible
   * @param {(cards: string) => unknown} onShow
   */
  constructor(onMove, onShow) {
    for (const button of this.#replies) {
      button.addEventListener("click", ({ detail }) => detail < 2 && onMove(button.value));
    }
    for (const button of this.#faces) {
      button.addEventListener("click", () => {
        const card = Number(button.getAttribute("value"));
        if (this.#canPick(card)) this.#pick([...this.#picked, card]);
      });
    }
    find("#unpick").addEventListener("click", () => this.#pick(this.#picked.slice(0, -1)));
    find("#compare").addEventListener("click", () => {
      if (this.#picked.length === this.#missing) onShow(this.#picked.toSorted().join(""));
    });
    document.addEventListener("keydown", (event) => {
      const key = shortcut(event);
      if (!key) return;
      const buttons = document.querySelectorAll(".lead [aria-keyshortcuts]:not(.steps *)");
      for (const button of /** @type {NodeListOf<HTMLElement>} */ (buttons)) {
        if (button.offsetParent && button.ariaKeyShortcuts?.toUpperCase() === key) button.click();
      }
    });
  }

  /** @param {string[] | null} possible their moves, or null if it is not their turn */
  askMove(possible) {
    find("#replies").hidden = !possible;
    for (const button of this.#replies)
      button.ariaDisabled = `${!possible?.includes(button.value)}`;
  }

  /**
   * @param {number} missing how many cards they have to show
   * @param {number[]} unseen
   */
  askCards(missing, unseen) {
    find("#reveal").hidden = !missing;
    this.#missing = missing;
    this.#unseen = unseen;
    this.#pick([]);
  }

  /** @param {number} card */
  #canPick(card) {
    const count = (/** @type {number[]} */ cards) => cards.filter((each) => each === card).length;
    return this.#picked.length < this.#missing && count(this.#picked) < count(this.#unseen);
  }

  /** @param {number[]} cards */
  #pick(cards) {
    this.#picked = cards;
    const open = this.#missing - cards.length;
    const gaps = Array.from({ length: open }, () => make("i"));
    const left = make("span", { class: "spoken" }, t("study.cards_left", { count: open }));
    find("#picked").replaceChildren(...cards.map(chip), ...gaps, left);
    for (const button of this.#faces) {
      button.ariaDisabled = `${!this.#canPick(Number(button.getAttribute("value")))}`;
    }
    find("#unpick").ariaDisabled = `${!cards.length}`;
    find("#compare").ariaDisabled = `${open > 0}`;
    if (cards.length && !open) find("#compare").focus({ preventScroll: true });
  }
}
