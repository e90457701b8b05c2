// The form for a round. The first sets the score and the target, and later ones carry them on.

import { find } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";
import { changed, lastRound, NO_HAND, readLink } from "./link.js";

/** @import { Analysis } from "../../api/types.js" */
/** @import { Entered } from "./link.js" */

const HAND_SIZE = 6;

/** @type {HTMLFormElement} */
export const form = find("#setup");

let filledFrom = readLink("").match;

/**
 * @param {string} name
 * @returns {HTMLInputElement}
 */
function field(name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}

/** @returns {Entered} */
export function readForm() {
  const [hand, moves] = [field("hand").value, field("moves").value];
  const before = lastRound(filledFrom);
  const starter = Number(field("starter").value);
  const same = hand === before.hand && moves === before.moves && starter === before.starter;
  return {
    ...changed(filledFrom, { hand, moves, starter, shown: same ? before.shown : "" }),
    score: [field("mine").valueAsNumber, field("theirs").valueAsNumber],
    target: field("target").valueAsNumber,
  };
}

/**
 * @param {Entered} match
 * @param {Analysis | null} before the round before the last, if there is one
 */
export function fillForm(match, before) {
  filledFrom = match;
  const { hand, moves, starter } = lastRound(match);
  const [mine, theirs] = match.score;
  const values = { hand, moves, starter, mine, theirs, target: match.target };
  for (const [name, value] of Object.entries(values)) field(name).value = `${value}`;

  const number = match.rounds.length;
  const result = before?.boards.at(-1)?.table.rounds[0];
  for (const part of form.querySelectorAll("fieldset")) part.hidden = part.disabled = number > 1;
  find("#browse").hidden = number > 1 || match.later.length > 0;
  find("#anew").hidden = number === 1 && !match.later.length;
  find("h2", form).textContent = number > 1 ? t("page.round", { number }) : t("study.analysis");
  find(".muted", form).textContent = result
    ? t(result.winner ? "study.on_they_start" : "study.on_you_start", {
        score: result.score.join(" : "),
      })
    : t("study.analysis_about");
}

function cards() {
  return field("hand").value.match(/\d/g) ?? [];
}

for (const button of form.querySelectorAll(".picker button")) {
  button.addEventListener("click", () => {
    field("hand").value = [...cards(), button.getAttribute("value")].slice(0, HAND_SIZE).join(" ");
  });
}
find("#browse").addEventListener("click", () => {
  field("hand").value = NO_HAND;
  form.requestSubmit();
});
find("#erase").addEventListener("click", () => {
  field("hand").value = cards().slice(0, -1).join(" ");
});
