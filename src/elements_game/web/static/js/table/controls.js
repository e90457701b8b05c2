// Turns taps, clicks and keys into one of the moves that the server offers.

import { find, shortcut } from "../lib/dom.js";
import { setting } from "../lib/storage.js";
import { t } from "../lib/texts.js";
import { cardName } from "../lib/words.js";
import { cardsIn, describe } from "./cards.js";

/** @import { Option } from "../api/types.js" */

/**
 * @typedef {object} Listeners
 * @property {(option: Option | null) => void} onLook the player points at a move, or at none
 * @property {(option: Option, card: HTMLElement | null) => void} onChoose also for an illegal one
 */

export class Controls {
  #root;
  #listeners;
  /** @type {Option[]} */
  #options = [];
  /** @type {HTMLElement | null} */
  #picked = null;
  #touch = false;

  /**
   * @param {HTMLElement} root
   * @param {Listeners} listeners
   */
  constructor(root, listeners) {
    this.#root = root;
    this.#listeners = listeners;
    root.addEventListener("pointerdown", (event) => {
      this.#touch = event.pointerType === "touch";
    });
    root.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch") this.#pick(control(event));
    });
    root.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#pick(null);
    });
    root.addEventListener("focusin", (event) => {
      if (control(event)?.matches(":focus-visible")) this.#pick(control(event));
    });
    root.addEventListener("focusout", (event) => {
      if (control(event) === this.#picked) this.#pick(null);
    });
    root.addEventListener("click", (event) => {
      // The second half of a double click may land on whatever took the first one's place.
      const secondTap = this.#touch && control(event)?.matches(".card");
      if (event.detail < 2 || secondTap) this.#press(control(event));
    });
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * Offer these moves, or none.
   * @param {Option[]} options
   */
  offer(options) {
    this.#pick(null);
    this.#options = options;
    const hand = find(".near .hand", this.#root);
    const top = cardsIn(find(".pile", this.#root)).at(-1);
    // A card that stops being a button would drop the focus; the hand keeps it.
    if (document.activeElement?.matches(".card")) hand.focus({ preventScroll: true });
    for (const card of this.#root.querySelectorAll(".card[data-move]")) {
      card.removeAttribute("data-move");
      card.removeAttribute("tabindex");
      describe(/** @type {HTMLElement} */ (card));
    }
    for (const card of cardsIn(hand)) this.#offerCard(card, `P${card.dataset.card}`);
    if (top) this.#offerCard(top, "D");
    for (const button of this.#root.querySelectorAll("button[data-move]")) {
      const option = this.#option(button.getAttribute("data-move"));
      button.setAttribute("aria-disabled", `${!option?.legal}`);
      button.setAttribute("aria-description", option ? consequence(option) : "");
    }
  }

  /**
   * @param {HTMLElement} card
   * @param {string} move
   */
  #offerCard(card, move) {
    const option = this.#option(move);
    if (!option) return;
    const action = t(`page.do.${move[0]}`, { card: cardName(Number(card.dataset.card)) });
    card.dataset.move = move;
    card.tabIndex = 0;
    card.setAttribute("role", "button");
    card.setAttribute("aria-label", `${action}. ${consequence(option)}`);
  }

  /** @param {string | null | undefined} move */
  #option(move) {
    return this.#options.find((option) => option.move === move);
  }

  /** Whether the move that is being looked at waits for a second tap. */
  get awaitsSecondTap() {
    return this.#touch && !setting("oneTap") && Boolean(this.#picked?.matches(".card"));
  }

  /** @param {HTMLElement | null} element */
  #pick(element) {
    if (element === this.#picked) return;
    this.#picked?.classList.remove("picked");
    this.#picked = element;
    element?.classList.add("picked");
    this.#listeners.onLook(this.#option(element?.dataset.move) ?? null);
  }

  /** @param {HTMLElement | null} element */
  #press(element) {
    const option = this.#option(element?.dataset.move);
    const isCard = Boolean(element?.matches(".card"));
    const firstTap = this.#touch && isCard && !setting("oneTap") && element !== this.#picked;
    this.#pick(element);
    if (option && !firstTap) this.#listeners.onChoose(option, isCard ? element : null);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = shortcut(event);
    if (!key || !this.#root.offsetParent) return;
    this.#touch = false;
    const option = this.#option(/^\d$/.test(key) ? `P${key}` : key);
    if (option) {
      event.preventDefault();
      this.#listeners.onChoose(option, null);
    } else if ((key === "ENTER" || key === " ") && control(event)?.matches(".card")) {
      event.preventDefault();
      this.#press(control(event));
    }
  }
}

/**
 * What would follow a move, or what forbids it.
 * @param {Option} option
 */
export function consequence(option) {
  return option.why ? t(option.why.key, option.why.params) : t("page.then", option);
}

/**
 * @param {Event} event
 * @returns {HTMLElement | null}
 */
function control({ target }) {
  return target instanceof Element ? target.closest("[data-move]") : null;
}
