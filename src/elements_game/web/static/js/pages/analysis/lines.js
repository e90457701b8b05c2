// The lines that were left. The tab's history keeps them, so they outlast a reload.

import { history } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";
import { allRounds, lastRound, linkTo, readLink } from "./link.js";

/** @import { Entered } from "./link.js" */

const MOST_LINES = 12;

/** @type {string[]} Their links, the latest first. The one on the board is among them. */
let lines = history.state?.lines ?? [];

/**
 * Whether all of a line is still in the match.
 * @param {Entered} line
 * @param {Entered} match
 */
function leadsTo(line, match) {
  const [parts, wholes] = [line, match].map((each) =>
    allRounds(each).map(({ hand, starter, moves, shown }) =>
      [each.score, each.target, hand, starter, moves, shown].join(" ").trim(),
    ),
  );
  return parts.every((part, index) => wholes[index]?.startsWith(part));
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
  const others = lines.map((link) => readLink(link).match).filter((line) => !leadsTo(line, now));
  lines = [now, ...others].slice(0, MOST_LINES + 1).map((line) => linkTo(line));
  history.replaceState({ lines }, "");

  const links = others
    .slice(0, MOST_LINES)
    .filter((line) => deal(line) === deal(now))
    .map((line) => {
      const { moves, shown } = lastRound(line);
      const number = line.rounds.length;
      const round =
        number > 1 || allRounds(now).length > 1 ? `${t("page.round", { number })}:` : "";
      const text = [round, moves || t("study.deal"), shown && `(${shown})`].join(" ").trim();
      return make("li", {}, make("a", { href: linkTo(line) }, text));
    });
  find("#others").hidden = !links.length;
  find("#others ul").replaceChildren(...links);
}
