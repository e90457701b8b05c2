// The rules open over the match, and someone who is new is offered the tutorial.

import { pageUrl } from "../../lib/address.js";
import { find } from "../../lib/dom.js";
import { savedMatchIds } from "../../lib/storage.js";
import { wasOffered } from "../../lib/tutorial-offer.js";

/** @type {HTMLDialogElement} */
const sheet = find("#rules");

find(".bar a[href$=rules]").addEventListener("click", (event) => {
  // With one of these keys, the link is meant for another tab.
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const unopened = sheet.querySelector("template");
  unopened?.replaceWith(unopened.content);
  sheet.showModal();
});

/**
 * The tutorial leads back to this match. It is not offered while a clock runs for the viewer.
 * @param {import("../../api/types.js").MatchView} view
 */
export function offerTutorial({ id, seat, deadline }) {
  const isNew = !wasOffered() && savedMatchIds().every((other) => other === id);
  for (const link of document.querySelectorAll(".to-tutorial")) {
    link.setAttribute("href", pageUrl(`tutorial#match=${id}`));
    link.toggleAttribute("hidden", link.closest("#rules") ? seat !== null && !!deadline : !isNew);
  }
}
