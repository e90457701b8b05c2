import assert from "node:assert/strict";
import test from "node:test";
import { load } from "./modules.js";

const { headings } = await load("pages/club/headings.js");

function short(names, length = 3) {
  const found = headings(names, length);
  return names.map((name) => found.get(name));
}

test("a heading is the start of its name", () => {
  assert.deepEqual(short(["Ada", "Bo", "Cyril", "👩‍💻 Di"]), ["Ada", "Bo", "Cyr", "👩‍💻Di"]);
});

test("names that start alike show where they differ, in any order", () => {
  assert.deepEqual(short(["Kim (3)", "Kim", "Kim (2)"]), ["Ki3", "Kim", "Ki2"]);
  assert.deepEqual(short(["Martin", "Maria", "Mark"]), ["Mat", "Mai", "Mak"]);
  assert.deepEqual(short(["Anna B", "Anna K"], 2), ["AB", "AK"]);
});

test("no two of a full league are the same", () => {
  const names = Array.from({ length: 32 }, (_, at) => `Player ${at + 1}`);
  for (const length of [2, 3]) assert.equal(new Set(short(names, length)).size, 32);
});
