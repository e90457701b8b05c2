// The analysis board's position, in the link and in the form. Both are text; the server checks it.

import { find } from "../../lib/dom.js";

/** @import { WholePosition } from "../../api/types.js" */

const HAND_SIZE = 6;

/** @type {HTMLFormElement} */
export const form = find("#setup");

/**
 * @param {string} name
 * @returns {HTMLInputElement}
 */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/**
 * The position in the address, and after how many of its moves the board stands.
 * @returns {{position: WholePosition, at: number}}
 */
export function readLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const position = {
    hand: link.get("hand") ?? "",
    moves: link.get("moves") ?? "",
    starter: link.get("starter") === "1" ? 1 : 0,
    score: (link.get("score") ?? "0:0").split(":").map(Number),
    target: Number(link.get("target") ?? 6),
  };
  return { position, at: /^\d+$/.test(link.get("at") ?? "") ? Number(link.get("at")) : Infinity };
}

/**
 * @param {WholePosition} position
 * @param {number} [at]
 */
export function linkTo({ hand, moves, starter, score, target }, at) {
  const parts = { hand, starter, moves, score: score.join(":"), target, at: at ?? "" };
  const given = Object.entries(parts).filter(([, value]) => value !== "");
  const link = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  return `#${link}`.replace("%3A", ":");
}

/** @returns {WholePosition} */
export function readForm() {
  return {
    hand: field("hand").value,
    moves: field("moves").value,
    starter: Number(field("starter").value),
    score: [field("mine").valueAsNumber, field("theirs").valueAsNumber],
    target: field("target").valueAsNumber,
  };
}

/** @param {WholePosition} position */
export function fillForm({ score: [mine, theirs], ...rest }) {
  for (const [name, value] of Object.entries({ ...rest, mine, theirs })) {
    field(name).value = `${value}`;
  }
}

function cards() {
  return field("hand").value.match(/\d/g) ?? [];
}

for (const button of form.querySelectorAll(".picker button")) {
  button.addEventListener("click", () => {
    field("hand").value = [...cards(), button.getAttribute("value")].slice(0, HAND_SIZE).join(" ");
  });
}
find("#erase").addEventListener("click", () => {
  field("hand").value = cards().slice(0, -1).join(" ");
});
