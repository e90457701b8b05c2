// Advice as elements: a comment on one move, every move's chance, and the likely totals.

import { find, make, picture } from "../lib/dom.js";
import { LANGUAGE, t } from "../lib/texts.js";

/** @import { Advice, Choice, Grade } from "../api/types.js" */

/** @type {Partial<Record<Grade, string>>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
const LEAST_LIKELY = 0.01;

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

/** @param {Choice} choice */
function reason({ reason }) {
  const basis = reason.proved ? "proved" : "estimated";
  const tag = make("span", { class: `basis ${basis}` }, t(`coach.${basis}`));
  return make("p", { class: "reason" }, reason.text, " ", tag);
}

/**
 * @param {Choice} choice
 * @param {string} title
 * @param {string} figure
 */
export function comment(choice, title, figure = percent(choice.chance)) {
  const chance = make("span", { class: "spoken" }, ` ${t("study.chance")} `);
  const head = [mark(choice.grade), make("strong", {}, title), make("b", {}, chance, figure)];
  return make("div", { class: "comment" }, make("p", { class: "head" }, ...head), reason(choice));
}

/** @param {Advice} advice */
export function recommendation({ choices: [best] }) {
  return comment(best, best.name);
}

/**
 * Every move with its chance, each of which opens to its reason, and the likely totals.
 * @param {Advice} advice
 * @param {string} [played]
 * @param {boolean} past whether the table already shows a move made, so that the totals need a label
 */
export function details(advice, played, past = false) {
  const rows = advice.choices.map((choice) => choiceRow(choice, choice.move === played));
  const title = (/** @type {string} */ key) => make("h2", { class: "caps" }, t(key));
  return make(
    "div",
    { class: "advice" },
    make("div", {}, title("coach.chances"), ...rows),
    make(
      "div",
      {},
      title(past ? "study.totals_before" : "coach.totals"),
      totalsChart(advice, past),
    ),
  );
}

/**
 * @param {Choice} choice
 * @param {boolean} played
 */
function choiceRow(choice, played) {
  const bar = make("i");
  bar.style.setProperty("--share", `${choice.chance}`);
  const name = make("span", {}, choice.name);
  if (played) name.append(" ", make("small", {}, t("study.played")));
  const head = make("summary", {}, mark(choice.grade), name, bar, percent(choice.chance));
  const kind = { name: "choice", class: "option", "data-grade": choice.grade };
  const row = make("details", kind, head, reason(choice));
  if (choice.share > 0 && choice.share < 1) {
    row.append(make("p", { class: "reason" }, t("study.mixed", { share: percent(choice.share) })));
  }
  return row;
}

/**
 * @param {Advice} advice
 * @param {boolean} past
 */
function totalsChart({ opponent_totals, limit }, past) {
  const counts = (/** @type {{chance: number}} */ { chance }) => chance >= LEAST_LIKELY;
  const [first, last] = [opponent_totals.findIndex(counts), opponent_totals.findLastIndex(counts)];
  const likely = opponent_totals.slice(first, last + 1);
  const most = Math.max(...likely.map(({ chance }) => chance));
  const columns = likely.map(({ total, chance }) => {
    const side = total > limit ? "above" : "below";
    const column = make(
      "span",
      { class: side, title: percent(chance) },
      make("i"),
      make("b", {}, `${total}`),
    );
    column.style.setProperty("--share", `${chance / most}`);
    if (chance === most) column.prepend(make("small", {}, percent(chance)));
    return column;
  });
  const spoken = likely.map(({ total, chance }) => `${total}: ${percent(chance)}`).join(", ");
  const within = opponent_totals.filter(({ total }) => total <= limit);
  const chance = within.reduce((sum, total) => sum + total.chance, 0);
  // An estimate is not rounded into a certainty.
  const open = within.length > 0 && within.length < opponent_totals.length;
  let share = percent(chance);
  if (open && chance < LEAST_LIKELY) share = `< ${percent(LEAST_LIKELY)}`;
  if (open && chance > 1 - LEAST_LIKELY) share = `> ${percent(1 - LEAST_LIKELY)}`;
  return make(
    "div",
    { class: "totals" },
    make("div", { role: "img", "aria-label": spoken }, ...columns),
    make("p", {}, t(past ? "study.within_before" : "study.within", { limit, share })),
  );
}
