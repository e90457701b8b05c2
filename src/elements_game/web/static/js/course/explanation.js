// Why an answer was right or wrong. The reasons for moves are the coach's.

import { choiceOf, comment, details, percent } from "../coach/advice.js";
import { make, picture } from "../lib/dom.js";
import { t } from "../lib/texts.js";
import { span } from "./story.js";

/** @import { DrillSolution, PosedDrill, TotalsBand } from "../api/types.js" */
/** @import { ShowMe } from "../coach/line.js" */

/**
 * @param {PosedDrill} drill
 * @param {string} answer a band or a decision
 */
export function answerName({ bands }, answer) {
  const band = bands.find(({ name }) => name === answer);
  if (band) return span(band.least, band.most);
  return answer === "on" ? t("learn.play_on") : t(`page.word.${answer}`);
}

/**
 * The verdict, which shares the screen with the table, and all that there is to say besides.
 * @param {PosedDrill} drill
 * @param {DrillSolution} solution
 * @param {string} answer
 * @param {ShowMe} showMe
 */
export function explain(drill, solution, answer, showMe) {
  const { advice, rule } = solution;
  const right = solution.right.includes(answer);
  if (drill.kind === "read") {
    const more = [readingChart(drill, solution)];
    return { verdict: readingVerdict(drill, solution, answer), more };
  }
  const bestCard = advice.choices.find(({ move }) => !/^[KF]/.test(move));
  const choice = answer === "on" && bestCard ? bestCard : choiceOf(advice, answer);
  const name = answer === "on" && !right ? answerName(drill, answer) : choice.name;
  const title = t(right ? "learn.right" : "learn.wrong", { answer: name });
  const thumb = rule && [
    make("h2", { class: "caps" }, t("learn.thumb")),
    make("p", {}, t(`learn.rule.${rule}`)),
  ];
  return {
    verdict: comment(choice, title, showMe),
    more: [
      ...(thumb ? [make("div", { class: "thumb" }, ...thumb)] : []),
      details(advice, choice.move, drill.kind === "card", showMe),
    ],
  };
}

/**
 * @param {PosedDrill} drill
 * @param {DrillSolution} solution
 * @param {string} answer
 */
function readingVerdict(drill, { right: [likeliest], likelihoods }, answer) {
  const right = answer === likeliest;
  const band = /** @type {TotalsBand} */ (drill.bands.find(({ name }) => name === likeliest));
  const sign = make(
    "span",
    { class: "mark", "data-grade": right ? "best" : "mistake", "aria-hidden": "true" },
    right ? picture("icon-best", "icon") : "?",
  );
  const title = t(right ? "learn.right" : "learn.wrong", { answer: answerName(drill, answer) });
  const reason = t("learn.reading", {
    band: answerName(drill, likeliest),
    counted: percent(band.counted),
    likely: percent(Math.min(likelihoods[likeliest], 0.99)),
  });
  return make(
    "div",
    { class: "comment" },
    make("p", { class: "head" }, sign, make("strong", {}, title)),
    make("p", { class: "reason" }, reason),
  );
}

/**
 * @param {PosedDrill} drill
 * @param {DrillSolution} solution
 */
function readingChart(drill, { likelihoods }) {
  const heads = ["page.their_total", "learn.by_count", "learn.by_moves"].map((key) =>
    make("th", { class: "caps", scope: "col" }, t(key)),
  );
  const rows = drill.bands.map(({ name, counted }) => {
    const cells = [counted, likelihoods[name]].map((chance) => {
      const cell = make("td", {}, percent(chance));
      cell.style.setProperty("--share", `${chance}`);
      return cell;
    });
    return make("tr", {}, make("th", { scope: "row" }, answerName(drill, name)), ...cells);
  });
  return make("table", { class: "reading" }, make("tr", {}, ...heads), ...rows);
}
