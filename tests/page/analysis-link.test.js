import assert from "node:assert/strict";
import test from "node:test";
import { load } from "./modules.js";

const { inRound, linkTo, readLink } = await load("pages/analysis/link.js");

test("a link with an earlier round is read, and written the same", () => {
  const link =
    "#hand=445666&starter=1&moves=P6+D&earlier=123566.0.P6+P6+P2+P4+K.1234&score=2:0&target=6&at=1";
  const { match, at } = readLink(link);
  assert.deepEqual(match.rounds, [
    { hand: "123566", starter: 0, moves: "P6 P6 P2 P4 K", shown: "1234" },
    { hand: "445666", starter: 1, moves: "P6 D", shown: "" },
  ]);
  assert.deepEqual([match.score, match.target, at], [[2, 0], 6, 1]);
  assert.equal(linkTo(match, at), link);
});

test("an empty link is the start of a match", () => {
  const rounds = [{ hand: "", starter: 0, moves: "", shown: "" }];
  assert.deepEqual(readLink(""), {
    match: { rounds, later: [], score: [0, 0], target: 6 },
    at: Infinity,
  });
});

test("the link to an earlier round keeps the later ones", () => {
  const { match } = readLink("#hand=445666&starter=1&moves=P6+D&earlier=123566.0.P6+F.");
  const first = readLink(linkTo(inRound(match, 1))).match;
  assert.deepEqual([first.rounds.length, first.later.length], [1, 1]);
  assert.deepEqual(inRound(first, 2), match);
});
