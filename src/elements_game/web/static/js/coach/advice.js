// Advice as elements: a comment on one move, every move's chance, and both ranges.

import { find, make, picture } from "../lib/dom.js";
import { LANGUAGE, t } from "../lib/texts.js";

/** @import { Advice, Choice, Grade, LikelyTotal } from "../api/types.js" */
/** @import { ShowMe } from "./line.js" */

/** @type {Partial<Record<Grade, string>>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const LEAST_LIKELY = 0.01;
// The bars span the moves of one position, but at least so many points, or noise would fill them.
const LEAST_SPAN = 1;

/**
 * @param {number} chance
 * @param {boolean} signed
 */
export function percent(chance, signed = false) {
  const signDisplay = signed ? "exceptZero" : "auto";
  return chance.toLocaleString(LANGUAGE, { style: "percent", signDisplay }).replace("-", "−");
}

/** @param {Grade} grade */
export function isFine(grade) {
  return !(grade in SIGNS);
}

/**
 * @param {Advice} advice
 * @param {string} move
 */
export function choiceOf(advice, move) {
  return advice.choices.find((choice) => choice.move === move) ?? advice.choices[0];
}

/**
 * A grade's sign, which differs in shape as well as in colour.
 * @param {Grade} grade
 */
export function mark(grade) {
  const name = t(`coach.grade.${grade}`);
  const attributes = { class: "mark", "data-grade": grade, role: "img", "aria-label": name };
  return make(
    "span",
    { ...attributes, title: name },
    SIGNS[grade] ?? picture(`icon-${grade}`, "icon"),
  );
}

/**
 * Light up a move on the table, or none.
 * @param {string | null} move
 */
export function suggest(move) {
  find(".table").dataset.suggest = move ?? "";
}

/**
 * @param {Choice} choice
 * @param {ShowMe} [showMe]
 */
function reason(choice, showMe) {
  const { reason, theme } = choice;
  const basis = reason.proved ? "proved" : "estimated";
  const tag = make("span", { class: `basis ${basis}` }, t(`coach.${basis}`));
  const text = make("p", { class: "reason" }, reason.text, " ", tag);
  if (theme) {
    const about = { class: "theme", title: t(`coach.theme_about.${theme}`) };
    text.prepend(make("b", about, `${t(`coach.theme.${theme}`)}:`), " ");
  }
  // A fold has no line to show.
  if (showMe && choice.move !== "F") text.append(" ", showMe(choice));
  return text;
}

/** @param {Choice} choice */
function chanceOf({ chance, unsure }) {
  if (!unsure) return percent(chance);
  const spoken = make("span", { class: "spoken" }, ` (${t("study.unsure")})`);
  return make("span", { class: "unsure", title: t("study.unsure") }, `≈${percent(chance)}`, spoken);
}

/**
 * A move's grade and its reason.
 * @param {Choice} choice
 * @param {string} title
 * @param {ShowMe} [showMe]
 * @param {(Node | string)[]} beside what follows the title
 */
export function remark(choice, title, showMe = undefined, ...beside) {
  const parts = [mark(choice.grade), make("strong", {}, title), " ", ...beside];
  const head = make("p", { class: "head" }, ...parts);
  return make("div", { class: "comment" }, head, reason(choice, showMe));
}

/**
 * The same, with the move's chance.
 * @param {Choice} choice
 * @param {string} title
 * @param {ShowMe} [showMe]
 */
export function comment(choice, title, showMe = undefined) {
  const figure = make("b", {}, chanceOf(choice), " ", make("small", {}, t("study.chance")));
  return remark(choice, title, showMe, figure);
}

/**
 * @param {Advice} advice
 * @param {ShowMe} [showMe]
 */
export function recommendation({ choices: [best] }, showMe) {
  return comment(best, best.name, showMe);
}

/**
 * Every move with its share of the mix and its chance, each opening to its reason, and both ranges.
 * @param {Advice} advice
 * @param {string} [played]
 * @param {boolean} past whether the table already shows a move made, so that the totals need a label
 * @param {ShowMe} [showMe]
 */
export function details(advice, played, past = false, showMe = undefined) {
  const points = advice.choices.map((choice) => choice.points);
  const top = Math.max(...points);
  const span = Math.max(top - Math.min(...points), LEAST_SPAN);
  const rows = advice.choices.map((choice) =>
    choiceRow(choice, choice.move === played, 1 - (top - choice.points) / span, showMe),
  );
  const title = (/** @type {string} */ key) => make("h2", { class: "caps" }, t(key));
  const columns = ["study.mix", "study.to_win"].map((key) => make("span", {}, t(key)));
  const head = make("div", { class: "caps", "aria-hidden": "true" }, ...columns);
  const mixes = advice.choices.filter(({ share }) => share > 0).length > 1;
  const notes = [
    mixes ? t("study.mixed") : "",
    advice.choices.some(({ unsure }) => unsure) ? t("study.unsure_about") : "",
  ];
  const legend = past ? "study.within_before" : "study.within";
  return make(
    "div",
    { class: "advice" },
    make(
      "div",
      {},
      make("div", { class: "columns" }, title("study.every_move"), head),
      ...rows,
      make("p", { class: "mixed" }, notes.join(" ").trim()),
    ),
    make(
      "div",
      { class: "likely" },
      title(past ? "study.totals_before" : "coach.totals"),
      totalsChart(advice.opponent_totals, advice.limit, legend),
    ),
    make(
      "div",
      { class: "seeming" },
      title(past ? "study.own_totals_before" : "coach.own_totals"),
      totalsChart(advice.own_totals, advice.limit, legend, advice.total),
    ),
  );
}

/**
 * The details with one chart first, and the rest behind a tap.
 * @param {Advice} advice
 * @param {ShowMe} showMe
 */
export function briefDetails(advice, showMe) {
  const rest = details(advice, undefined, false, showMe);
  const more = make("details", { class: "rest" }, make("summary", {}, t("study.more")), rest);
  return make("div", { class: "advice" }, find(".likely", rest), more);
}

/**
 * @param {Choice} choice
 * @param {boolean} played
 * @param {number} length of its bar, from 0 to 1
 * @param {ShowMe} [showMe]
 */
function choiceRow(choice, played, length, showMe) {
  const bar = make("i");
  bar.style.setProperty("--share", `${length}`);
  const name = make("span", {}, choice.name);
  if (played) name.append(" ", make("small", {}, t("study.played")));
  const spoken = (/** @type {string} */ key) => make("span", { class: "spoken" }, ` ${t(key)} `);
  const share = choice.share ? [spoken("study.mix"), percent(choice.share)] : [];
  const head = make(
    "summary",
    {},
    mark(choice.grade),
    name,
    make("span", { class: "share" }, ...share),
    bar,
    make("span", {}, " ", chanceOf(choice), spoken("study.chance")),
  );
  const kind = { name: "choice", class: "option", "data-grade": choice.grade };
  return make("details", kind, head, reason(choice, showMe));
}

/**
 * @param {LikelyTotal[]} totals
 * @param {number} limit
 * @param {string} legend
 * @param {number} [real] the true total, for its owner
 */
function totalsChart(totals, limit, legend, real) {
  const counts = (/** @type {LikelyTotal} */ { total, chance }) =>
    chance >= LEAST_LIKELY || total === real;
  const likely = totals.slice(totals.findIndex(counts), totals.findLastIndex(counts) + 1);
  const most = Math.max(...likely.map(({ chance }) => chance));
  const peak = likely.find(({ chance }) => chance === most);
  const columns = likely.map(({ total, chance }) => {
    const side = total > limit ? "above" : "below";
    const column = make(
      "span",
      { class: side, title: percent(chance) },
      make("i"),
      make("b", {}, `${total}`),
    );
    column.style.setProperty("--share", `${chance / most}`);
    column.classList.toggle("real", total === real);
    if (total === peak?.total) column.prepend(make("small", {}, percent(chance)));
    return column;
  });
  const spoken = likely.map(({ total, chance }) => `${total}: ${percent(chance)}`).join(", ");
  const within = totals.filter(({ total }) => total <= limit);
  const chance = within.reduce((sum, total) => sum + total.chance, 0);
  // An estimate is not rounded into a certainty.
  const open = within.length > 0 && within.length < totals.length;
  let share = percent(chance);
  if (open && chance < LEAST_LIKELY) share = `< ${percent(LEAST_LIKELY)}`;
  if (open && chance > 1 - LEAST_LIKELY) share = `> ${percent(1 - LEAST_LIKELY)}`;
  return make(
    "div",
    { class: "totals" },
    make("div", { role: "img", "aria-label": spoken }, ...columns),
    make("p", { class: "legend" }, t(legend, { limit, share })),
    real === undefined ? "" : make("p", {}, t("study.real_total", { total: real })),
  );
}
