// How the match stands: after a round's end, and in the list of its rounds.

import { saveRecord } from "../../coach/saving.js";
import { go, pageUrl } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { t } from "../../lib/texts.js";
import { allRounds, inRound, lastRound, linkTo } from "./link.js";

/** @import { Analysis, StudyTable } from "../../api/types.js" */
/** @import { Entered } from "./link.js" */

/** @type {string | null} */
let record = null;

/**
 * @param {Entered} match
 * @param {Analysis} analysis
 * @param {StudyTable} table as it stands on the board
 */
export function drawResult(match, analysis, { rounds, score, winner }) {
  record = analysis.record;
  const standing = ["study.you_won", "study.they_won"][winner ?? -1] ?? "study.standing";
  find("#result").hidden = !rounds.length;
  find("#result strong").textContent = t(standing, { score: score.join(" : ") });
  find("#result .fine-print").hidden = Boolean(record);
  find("#reshow").hidden = !lastRound(match).shown;
  for (const button of [find("#save"), find("#to-review")]) button.ariaDisabled = `${!record}`;

  const links = allRounds(match).map((_, index) => {
    const after = make("b", {}, analysis.scores[index]?.join(" : ") ?? "");
    const href = linkTo(inRound(match, index + 1));
    const link = make("a", { href }, t("page.round", { number: index + 1 }), " ", after);
    if (index + 1 === match.rounds.length) link.ariaCurrent = "step";
    return make("li", {}, link);
  });
  find("#played").hidden = links.length < 2;
  find("#played ul").replaceChildren(...links);
}

find("#save").addEventListener("click", () => record && saveRecord(record));
find("#to-review").addEventListener("click", () => {
  if (!record) return;
  go(pageUrl(`review#${new URLSearchParams({ seat: "0", record })}`));
});
