import assert from "node:assert/strict";
import test from "node:test";
import { load } from "./modules.js";

const { sceneOf } = await load("table/scene.js");

// Seat 0 was dealt 123566, and seat 1 245666.
const moves = [
  { seat: 0, move: "P5", card: 5 },
  { seat: 1, move: "P4", card: 4 },
  { seat: 0, move: "D", card: 4 },
  { seat: 1, move: "X", card: 6 },
];
const round = { starter: 0, moves, hand_sizes: [5, 4] };
const open = {
  ...round,
  round: 1,
  rounds: [],
  seat: 0,
  hand: [1, 2, 3, 6, 6],
  score: [0, 0],
  turn: 0,
};

function finished(reason) {
  const hands = [open.hand, [2, 5, 6, 6]];
  const first = { ...round, number: 1, hands, reason, winner: 1, points: 1, score: [0, 1] };
  return { ...open, round: 2, rounds: [first] };
}

test("the cards lie where the moves put them", () => {
  const { pile, limit, drawn, out, totals, turn, live } = sceneOf(open);
  assert.deepEqual([pile, limit, drawn, out], [[5], 5, [[4], []], [[], [6]]]);
  assert.deepEqual([totals, turn, live], [[22, null], 0, true]);
});

test("an earlier moment gives the shed cards back, and the other's stay face down", () => {
  const { hands, pile, live } = sceneOf(open, { moves: 0 });
  assert.deepEqual(hands, [[1, 2, 3, 5, 6, 6], Array(6).fill(null)]);
  assert.deepEqual([pile, live], [[], false]);
});

test("a knock turns the other hand up, and a fold does not", () => {
  assert.deepEqual(sceneOf(finished("higher"), { round: 1 }).hands[1], [2, 5, 6, 6]);
  assert.deepEqual(sceneOf(finished("fold"), { round: 1 }).hands[1], Array(4).fill(null));
});

test("a round's points count only at its end", () => {
  assert.deepEqual(sceneOf(finished("higher"), { round: 1, moves: 3 }).score, [0, 0]);
  assert.deepEqual(sceneOf(finished("higher"), { round: 1 }).score, [0, 1]);
});
