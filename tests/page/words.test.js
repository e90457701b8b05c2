import assert from "node:assert/strict";
import test from "node:test";
import { load, useTexts } from "./modules.js";

useTexts({
  "page.level.novice": "Novice",
  "page.you": "You",
  "page.person": "{name} (person)",
  "page.seat.0": "North",
  "page.seat.1": "South",
});
const { nameOf } = await load("lib/words.js");

function shown(names, bot = null) {
  const match = { names, seat: 0, opponent: bot ?? "friend", bots: [null, bot] };
  return [0, 1].map((seat) => nameOf(match, seat));
}

test("a person cannot pass for a bot, or for the viewer", () => {
  assert.deepEqual(shown(["Novice", null], "novice"), ["Novice (person)", "Novice"]);
  assert.deepEqual(shown([null, "no\u2060vice"]), ["You", "no\u2060vice (person)"]);
  assert.deepEqual(shown([null, "You"]), ["You", "You (person)"]);
});

test("names that look the same are told apart", () => {
  for (const twin of ["Kim", "KIM", "Kim\u200d", "K\u2060im", "Kim\u3164"]) {
    assert.deepEqual(shown(["Kim", twin]), ["Kim", `${twin} (2)`]);
  }
  assert.deepEqual(shown(["South", null]), ["South", "South (2)"]);
});

test("a name that cannot be seen counts as none, and an emoji keeps its joiner", () => {
  assert.deepEqual(shown(["👩\u200d🚀", "\u3164"]), ["👩\u200d🚀", "South"]);
});
