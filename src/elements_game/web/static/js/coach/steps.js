// Stepping through moves: two buttons with their arrow keys, and a line of moves to jump to.

import { chip, find, isShortcut, make } from "../lib/dom.js";
import { t } from "../lib/texts.js";
import { moveSentence } from "../lib/words.js";

/** @import { Step, TableView } from "../api/types.js" */

/** @param {(by: number) => void} step */
export function onStep(step) {
  for (const [id, key, by] of /** @type {const} */ ([
    ["#back", "ArrowLeft", -1],
    ["#forward", "ArrowRight", 1],
  ])) {
    const button = find(id);
    button.addEventListener("click", () => button.ariaDisabled !== "true" && step(by));
    document.addEventListener("keydown", (event) => {
      const inField = event.target instanceof HTMLInputElement;
      if (event.key === key && isShortcut(event) && !inField && button.offsetParent) button.click();
    });
  }
}

/**
 * A button that is dimmed keeps the focus, where a disabled one would drop it.
 * @param {number} at
 * @param {number} last
 */
export function showEnds(at, last) {
  find("#back").ariaDisabled = `${at <= 0}`;
  find("#forward").ariaDisabled = `${at >= last}`;
}

/**
 * @param {TableView} view
 * @param {Step} made
 * @param {() => void} onPress
 */
export function moveButton(view, made, onPress) {
  const word = made.move.startsWith("P") ? [] : [t(`page.word.${made.move}`)];
  const card = made.card === null ? [] : [chip(made.card)];
  const button = make(
    "button",
    { type: "button", class: made.seat === view.seat ? "own" : "" },
    make("span", { class: "spoken" }, moveSentence(view, made)),
    make("span", { "aria-hidden": "true" }, ...word, ...card),
  );
  button.addEventListener("click", onPress);
  return button;
}

/**
 * @param {Element[]} buttons
 * @param {number} current
 */
export function showCurrent(buttons, current) {
  for (const [index, button] of buttons.entries()) {
    button.ariaCurrent = index === current ? "step" : null;
  }
}
