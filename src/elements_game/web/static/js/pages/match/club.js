// The way from a club's match back to the club.

import { clubUrl } from "../../api/client.js";
import { find } from "../../lib/dom.js";

/** @import { MatchView } from "../../api/types.js" */

// A watcher's view names no club, but the page that they came from does.
const cameFrom = document.referrer.startsWith(clubUrl("")) ? document.referrer : null;

/** @param {MatchView | null} view */
export function showWayToClub(view) {
  const league = view?.league ? `?league=${view.league}` : "";
  const href = view?.club ? clubUrl(view.club) + league : cameFrom;
  for (const link of document.querySelectorAll(".to-club")) {
    // On a phone, a watcher's bar has no room for it.
    link.toggleAttribute("hidden", link.closest(".bar") ? !view?.club : !href);
    if (href) link.setAttribute("href", href);
  }
  // After a league match, the next step is the next opponent.
  find("#ending .to-club").classList.toggle("primary", Boolean(league));
  find("#ending .rematch").classList.toggle("primary", !league);
}
