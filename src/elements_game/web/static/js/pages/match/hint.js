// The coach at a match against a bot: a hint on request, and a warning before a blunder.

import {
  briefDetails,
  choiceOf,
  details,
  percent,
  recommendation,
  suggest,
} from "../../coach/advice.js";
import { showMe } from "../../coach/line.js";
import { askCoach, excuse, thinking } from "../../coach/requests.js";
import { find, shortcut } from "../../lib/dom.js";
import { announce, attempt, confirmed, toast } from "../../lib/notices.js";
import { setting } from "../../lib/storage.js";
import { t } from "../../lib/texts.js";
import { isAgainstBot } from "../../lib/words.js";
import { sleep } from "../../table/motion.js";
import { acceptsHint } from "./rating.js";
import { panelIsBeside } from "./screens.js";

/** @import { Match } from "./match.js" */
/** @import { Advice, MatchView } from "../../api/types.js" */

// A move waits no longer than this for the coach's opinion.
const WARNING_PATIENCE_MS = 3000;

export class Coach {
  #match;
  #button = find("#hint-button");
  #advice = find("#advice");
  /** @type {{version: number, answer: Promise<Advice>} | null} */
  #asked = null;

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
    find(".tools").append(this.#button);
    this.#button.addEventListener("click", () => attempt(() => this.#hint()));
    document.addEventListener("keydown", (event) => {
      if (shortcut(event) === "H") attempt(() => this.#hint());
    });
    find("#close-hint").addEventListener("click", () => {
      this.#clear();
      match.table.resume();
      this.#button.focus();
    });
    match.addEventListener("shown", () => this.#follow());
    addEventListener("resize", () => this.#place());
  }

  /**
   * Whether to make the move. Before a blunder, the player is asked, if they wish to be.
   * @param {string} move
   */
  async allows(move) {
    const version = this.#match.view?.version;
    if (setting("warn") && this.#canHelp()) {
      const advice = await Promise.race([this.#ask().catch(() => {}), sleep(WARNING_PATIENCE_MS)]);
      if (!advice) toast(t("study.unchecked"));
      const choice = advice && choiceOf(advice, move);
      if (choice?.grade === "blunder") {
        const cost = {
          before: percent(choice.chance + choice.loss),
          after: percent(choice.chance),
        };
        const why = `${choice.reason.text} ${t("study.warning_cost", cost)}`;
        if (!(await confirmed(t("study.warning"), why, t("study.anyway")))) return false;
      }
    }
    this.#clear();
    // Another tab may have moved in the meantime.
    return version === this.#match.view?.version;
  }

  #canHelp() {
    const { view } = this.#match;
    const inPlay = find(".table").matches("[data-phase=play]:not(.digressing)");
    return Boolean(
      view && hasCoach(view) && view.turn !== null && view.turn === view.seat && inPlay,
    );
  }

  #follow() {
    const { view } = this.#match;
    const inPlay = find(".table").dataset.phase === "play";
    this.#button.hidden = !(view && hasCoach(view) && view.seat !== null && inPlay);
    this.#button.ariaDisabled = `${!this.#canHelp()}`;
    if (this.#asked?.version !== view?.version) this.#clear();
    // Asked for while the player thinks, the answer is there when the move comes.
    if (setting("warn") && this.#canHelp()) this.#ask().catch(() => {});
  }

  #clear() {
    this.#advice.hidden = true;
    suggest(null);
  }

  #ask() {
    const { id, token, view } = this.#match;
    const version = Number(view?.version);
    if (this.#asked?.version !== version) {
      const answer = askCoach("GET", `matches/${id}/hint`, { token }).then(({ advice }) => advice);
      this.#asked = { version, answer };
      answer.catch(() => {
        if (this.#asked?.answer === answer) this.#asked = null;
      });
    }
    return this.#asked.answer;
  }

  /** On a narrow screen the table gives up some height, so that no card is covered. */
  #place() {
    const panel = find("#panel");
    const beside = panelIsBeside();
    if (beside === panel.contains(this.#advice)) return;
    if (beside) find(".log", panel).before(this.#advice);
    else panel.before(this.#advice);
  }

  async #hint() {
    const { view, table } = this.#match;
    if (!view || !this.#canHelp() || !(await acceptsHint(this.#match))) return;
    if (view.version !== this.#match.view?.version) return;
    const [said, more] = [find("#said"), find("#said-more")];
    said.replaceChildren(thinking());
    more.replaceChildren();
    this.#place();
    this.#advice.hidden = false;
    try {
      const advice = await this.#ask();
      if (view.version !== this.#match.view?.version || this.#advice.hidden) return;
      const [best] = advice.choices;
      const lines = showMe(table, view);
      said.replaceChildren(recommendation(advice, lines));
      more.replaceChildren(
        panelIsBeside() ? details(advice, undefined, false, lines) : briefDetails(advice, lines),
      );
      said.scrollIntoView({ block: "nearest" });
      announce(`${t("coach.advice", { move: best.name })}. ${best.reason.text}`);
      suggest(advice.move);
    } catch (error) {
      said.replaceChildren(excuse(error));
    }
  }
}

/** @param {MatchView} view */
function hasCoach(view) {
  return isAgainstBot(view) && !view.league;
}
