// What the page's dialogs share.

import { aboutServer } from "../../api/client.js";
import { find } from "../../lib/dom.js";
import { handler } from "../../lib/notices.js";
import { t, timeSpan } from "../../lib/texts.js";
import { paces } from "../../player/paces.js";

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
export function dialog(id) {
  return find(`#${id}`);
}

/**
 * @param {string} selector
 * @param {() => Promise<unknown>} action
 */
export function onClick(selector, action) {
  for (const button of document.querySelectorAll(selector)) {
    button.addEventListener("click", handler(action));
  }
}

/**
 * The length and the pace that are chosen in a form, which is made to describe them.
 * @param {HTMLFormElement} form
 */
export async function chosenTerms(form) {
  const chosen = new FormData(form);
  paces.relaxed = (await aboutServer()).limits.claim_seconds;
  const move_seconds = paces[`${chosen.get("pace")}`];
  find(".pace-about", form).textContent = t("page.move_time", { time: timeSpan(move_seconds) });
  return { target: Number(chosen.get("target")), move_seconds };
}
