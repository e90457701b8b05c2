import assert from "node:assert/strict";
import test from "node:test";
import { load, useTexts } from "./modules.js";

useTexts({ greeting: "Hello {name}", cards: { one: "a card", other: "{count} cards" } });
const { countdown, hasText, t, timeSpan } = await load("lib/texts.js");

test("a slot takes its value as it is", () => {
  assert.equal(t("greeting", { name: "$& {name}" }), "Hello $& {name}");
});

test("the count chooses the plural", () => {
  const said = [0, 1, 2].map((count) => t("cards", { count }));
  assert.deepEqual(said, ["0 cards", "a card", "2 cards"]);
});

test("a missing text is an error", () => {
  assert.equal(hasText("toString"), false);
  assert.throws(() => t("farewell"), /farewell/);
});

test("a time span takes the largest unit that says it exactly", () => {
  const said = [45, 90, 120, 3600, 259_200].map((seconds) => timeSpan(seconds));
  assert.deepEqual(said, ["45 seconds", "90 seconds", "2 minutes", "1 hour", "3 days"]);
});

test("a countdown grows exact towards its end", () => {
  const said = [5, 3599, 3600, 170_000, 250_000].map((seconds) => countdown(seconds));
  assert.deepEqual(said, ["0:05", "59:59", "1 hour", "47 hours", "3 days"]);
});
