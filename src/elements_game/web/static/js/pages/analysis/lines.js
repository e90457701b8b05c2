// The lines that were left. The tab's history keeps them, so they outlast a reload.

import { history } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";
import { lastRound, linkTo, readLink } from "./link.js";

/** @import { Entered } from "./link.js" */

const MOST_LINES = 12;

/** @type {string[]} Their links, the latest first. The one on the board is among them. */
let lines = history.state?.lines ?? [];

/**
 * A text that begins with that of any match which leads to this one.
 * @param {Entered} match
 */
function path({ score, target, rounds }) {
  const played = rounds.map(({ hand, starter, moves, shown }) =>
    [hand, starter, moves, shown].join(" ").trim(),
  );
  return [score, target, ...played].join(" ");
}

/** @param {Entered} match */
function deal({ score, target, rounds: [first] }) {
  return [score, target, first.hand, first.starter].join(" ");
}

/**
 * Note the line on the board, and list the others from its first deal that do not lead to it.
 * @param {Entered} now
 */
export function keepLine(now) {
  const others = lines
    .map((link) => readLink(link).match)
    .filter((line) => !path(now).startsWith(path(line)));
  lines = [now, ...others].slice(0, MOST_LINES + 1).map((line) => linkTo(line));
  history.replaceState({ lines }, "");

  const links = others
    .slice(0, MOST_LINES)
    .filter((line) => deal(line) === deal(now))
    .map((line) => {
      const { moves, shown } = lastRound(line);
      const number = line.rounds.length;
      const round = number > 1 || now.rounds.length > 1 ? `${t("page.round", { number })}:` : "";
      const text = [round, moves || t("study.deal"), shown && `(${shown})`].join(" ").trim();
      return make("li", {}, make("a", { href: linkTo(line) }, text));
    });
  find("#others").hidden = !links.length;
  find("#others ul").replaceChildren(...links);
}
