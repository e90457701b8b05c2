// A lesson: its idea, its rule of thumb, one example and three tries. The address keeps the step.

import "../../lib/shell.js";
import { ask } from "../../api/client.js";
import { drawDots } from "../../course/dots.js";
import { Exercise } from "../../course/exercise.js";
import { history, location, pageUrl } from "../../lib/address.js";
import { find, make } from "../../lib/dom.js";
import { markSolved, solvedIn } from "../../lib/solved.js";
import { t } from "../../lib/texts.js";

/** @import { ListedLesson as Lesson, PosedDrill } from "../../api/types.js" */

const [IDEA, RULE, EXAMPLE, FIRST_TRY] = [0, 1, 2, 3];

/** @type {Lesson[]} */
let lessons = [];
/** @type {Lesson} */
let lesson;
let step = IDEA;
let passed = true;

const exercise = new Exercise({
  onAnswer: (_, right) => {
    passed = right;
    const last = step === FIRST_TRY + lesson.tries.length - 1;
    if (right && last) markSolved("lessons", lesson.name);
    noteStep(right ? step + 1 : step);
    if (!right) return t("study.try_again");
    return t(step === EXAMPLE ? "learn.your_turn" : "study.on");
  },
  onNext: () => show(passed ? step + 1 : step),
  onRetry: start,
});

/**
 * The address has the step that is next to do, so that a reload asks nothing twice.
 * @param {number} reached
 */
function noteStep(reached) {
  history.replaceState(null, "", reached ? `#${lesson.name}-${reached}` : `#${lesson.name}`);
  const results = lesson.tries.map((_, index) => FIRST_TRY + index < reached || undefined);
  drawDots(find("#dots"), results, step - FIRST_TRY);
}

/** @param {number} next */
async function show(next) {
  const { name, example, move, tries } = lesson;
  step = next;
  passed = true;
  noteStep(step);
  if (step >= FIRST_TRY + tries.length) return finish();
  if (step >= FIRST_TRY) return exercise.pose(tries[step - FIRST_TRY]);
  if (step === EXAMPLE) {
    return exercise.pose(example, { title: t("learn.example"), words: worked, shown: move });
  }
  await exercise.pose(example, {
    title: t(step === RULE ? "learn.thumb" : `learn.lesson.${name}`),
    words: () => [t(`learn.${step === RULE ? "rule" : "idea"}.${name}`)],
    next: t("study.on"),
  });
}

/** @param {PosedDrill} drill */
function worked({ table }) {
  const card = lesson.move === "D" ? table.pile.at(-1) : lesson.move.slice(1);
  return [lesson.worked, " ", make("strong", {}, t(`learn.do.${lesson.move[0]}`, { card }))];
}

function finish() {
  const solved = solvedIn("lessons");
  const onward = [...lessons.slice(lessons.indexOf(lesson) + 1), ...lessons];
  const next = onward.find((other) => other !== lesson && !solved.has(other.name));
  /** @type {HTMLAnchorElement} */
  const link = find("#onward");
  link.href = next ? `#${next.name}` : pageUrl("strategy");
  find("span", link).textContent = next
    ? t("learn.next_lesson", { title: t(`learn.lesson.${next.name}`) })
    : t("learn.guide");
  find("#practise").setAttribute("href", pageUrl(`drills#theme=${lesson.theme}`));
  find("#done h2").textContent = t(`learn.lesson.${lesson.name}`);
  exercise.finish();
}

async function start() {
  try {
    if (!lessons.length) lessons = await ask("GET", "study/lessons");
  } catch (error) {
    return exercise.fail(error);
  }
  const [wanted, at] = location.hash.slice(1).toLowerCase().split("-");
  const solved = solvedIn("lessons");
  lesson =
    lessons.find(({ name }) => name === wanted) ??
    lessons.find(({ theme }) => theme === wanted) ??
    lessons.find(({ name }) => !solved.has(name)) ??
    lessons[0];
  for (const part of document.querySelectorAll("[data-rule]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-rule") !== lesson.name);
  }
  const place = { number: lessons.indexOf(lesson) + 1, all: lessons.length };
  find("#place").textContent = t("learn.lesson_number", place);
  await show(/^\d$/.test(at) ? Number(at) : IDEA);
}

addEventListener("hashchange", start);
await start();
