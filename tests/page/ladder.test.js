import assert from "node:assert/strict";
import test from "node:test";
import { load, useTexts } from "./modules.js";

useTexts({
  "page.level.novice": "Novice",
  "page.level.adept": "Adept",
  "progress.won_all": "all {all} against {level}",
  "progress.won_most": "{won} of {all} against {level}",
});
const { promotion } = await load("player/ladder.js");
const BOTS = ["novice", "own", "adept"];

/** The latest first: W is a win, L a loss, and w a win that was not rated. */
function played(results, opponent = "novice") {
  return [...results].map((result, index) => ({
    id: `m${index}`,
    status: "over",
    opponent,
    seat: 0,
    winner: result === "L" ? 1 : 0,
    rating_change: result === "w" ? null : 5,
  }));
}

test("three wins lead to the next level, past a host's own bot", () => {
  const expected = { from: "novice", to: "adept", after: "m0", why: "all 3 against Novice" };
  assert.deepEqual(promotion(played("WWW"), BOTS), expected);
  assert.equal(promotion(played("WLWW"), BOTS).why, "3 of 4 against Novice");
});

for (const results of ["", "WW", "LWWW", "WLWLW", "WWw", "WWwwwW"]) {
  test(`"${results}" is not enough`, () => assert.equal(promotion(played(results), BOTS), null));
}

test("nothing follows the last level", () => {
  assert.equal(promotion(played("WWW", "adept"), BOTS), null);
});
