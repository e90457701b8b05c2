// Today's five: how far the player is, and their streak. study/streak.py describes a day's mark.

import { ask } from "../api/client.js";
import { find } from "../lib/dom.js";
import { attempt } from "../lib/notices.js";
import { dailyAnswers, latestMarks, markSolved, solvedIn, today } from "../lib/solved.js";
import { t } from "../lib/texts.js";
import { drawDots } from "./dots.js";

const DRILLS = 5;

function minutesEast() {
  return -new Date().getTimezoneOffset();
}

/**
 * The result of a day that was finished, here or on another device.
 * @param {string} day
 */
export function resultOf(day) {
  const mark = [...solvedIn("daily")].find((each) => `${each}`.startsWith(`${day}_`));
  return mark ? [...mark.split("_")[1]].map((digit) => digit === "1") : null;
}

/**
 * Mark the day, once all its drills have an answer.
 * @param {string} day
 * @param {(boolean | undefined)[]} results
 */
export function closeDay(day, results) {
  if (resultOf(day) || results.includes(undefined)) return;
  markSolved("daily", [day, results.map(Number).join(""), minutesEast()].join("_"));
}

/** Such as "3 days in a row", or nothing. */
export async function streakText() {
  const body = { marks: latestMarks("daily"), minutes_east: minutesEast() };
  const count = body.marks.length && (await ask("POST", `study/streak/${today()}`, { body })).days;
  return count ? t("learn.streak", { count }) : "";
}

/**
 * Draw into `#daily`, and again whenever the player comes back to the page.
 * @param {(open: number, all: number) => void} [then] is told how many drills are left
 */
export function followDaily(then) {
  const draw = async () => {
    const given = resultOf(today()) ?? Object.values(dailyAnswers(today()));
    const results = Array.from({ length: DRILLS }, (_, index) => given.at(index));
    drawDots(find("#daily .dots"), results);
    then?.(Math.max(0, DRILLS - given.length), DRILLS);
    // A page says by itself when its server is away.
    find("#daily .streak").textContent = await streakText().catch(() => "");
  };
  addEventListener("pageshow", ({ persisted }) => persisted && attempt(draw));
  document.addEventListener("visibilitychange", () => document.hidden || attempt(draw));
  attempt(draw);
}
