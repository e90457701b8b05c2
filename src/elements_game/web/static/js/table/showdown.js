// The end of a round: the knock, the hands turning over, the verdict and the markers.

import { find, make } from "../lib/dom.js";
import { sound } from "../lib/sound.js";
import { verdictSentence, youIn } from "../lib/words.js";
import { cardsIn, turn } from "./cards.js";
import { animate, beat, duration, offset } from "./motion.js";
import { sum } from "./scene.js";

/** @import { FinishedRound, TableView } from "../api/types.js" */
/** @import { Cards } from "./cards.js" */
/** @import { Figures } from "./figures.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {{root: HTMLElement, cards: Cards, figures: Figures}} Stage */

/**
 * @param {HTMLElement} root
 * @param {TableView} view
 * @param {FinishedRound} outcome
 */
export function writeVerdict(root, view, outcome) {
  const { knock, who, why } = verdictSentence(view, outcome);
  find(".verdict .seal", root).textContent = `+${outcome.points}`;
  find(".verdict .knock", root).textContent = knock;
  find(".verdict .who", root).textContent = who;
  find(".verdict .who", root).classList.toggle("long", who.length > 26);
  find(".verdict .why", root).textContent = why;
}

/**
 * Knock, turn up the knocker's hand and then the other, and land each total on the gauge.
 * @param {Stage} stage
 * @param {TableView} view
 * @param {Scene} before
 * @param {Scene} after
 * @param {number} knocker
 */
export async function turnUpHands({ root, cards, figures }, view, before, after, knocker) {
  await knock(root, cards.row(after, knocker, "hand"));
  const totals = [...before.totals];
  cards.glide(() => {
    root.dataset.phase = "showdown";
    figures.draw(view, before, null);
  });
  await beat(480);
  for (const seat of [knocker, 1 - knocker]) {
    const hidden = cardsIn(cards.row(after, seat, "hand")).filter(
      (card) => card.dataset.card === "back",
    );
    let running = sum(after.drawn[seat]);
    for (const [index, card] of hidden.entries()) {
      // The last card decides, so it takes its time.
      if (index === hidden.length - 1) await beat(320);
      const value = after.hands[seat][index];
      turn(card, value);
      sound("card");
      await beat(140);
      running += value ?? 0;
      figures.showTotal(after, seat, `${running}`);
      await beat(130);
    }
    totals[seat] = after.totals[seat];
    figures.draw(view, { ...before, totals }, null);
    if (hidden.length) await beat(600);
  }
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} hand
 */
async function knock(root, hand) {
  sound("knock");
  if (!duration(1)) return;
  const [table, from] = [root.getBoundingClientRect(), hand.getBoundingClientRect()];
  for (const delay of [0, 190]) {
    const ripple = root.appendChild(make("i", { class: "ripple" }));
    ripple.style.left = `${from.x + from.width / 2 - table.x}px`;
    ripple.style.top = `${from.y + from.height / 2 - table.y}px`;
    animate(ripple, { scale: [0.05, 1], opacity: [0.9, 0] }, 1300, { delay, fill: "none" });
    setTimeout(() => ripple.remove(), duration(1500));
  }
  for (const leaf of root.querySelectorAll(".leaf")) {
    const jolt = { transform: ["none", "translateY(-3%) rotate(0.6deg)", "none"] };
    animate(leaf, jolt, 190, { iterations: 2 });
  }
  await beat(560);
}

/**
 * Stamp the verdict, and send its points to the scorer's markers.
 * @param {Stage} stage
 * @param {TableView} view
 * @param {Scene} scene
 * @param {FinishedRound} outcome
 */
export function award({ root, figures }, view, scene, { winner, points }) {
  sound(youIn(view) === 1 - winner ? "loss" : "win");
  const seal = find(".verdict .seal", root);
  const from = seal.getBoundingClientRect();
  animate(seal, { scale: [2.4, 1], opacity: [0, 1] }, 300, {
    easing: "cubic-bezier(0.6, 0, 0.9, 0.6)",
  });
  animate(find(".verdict p", root), { opacity: [0, 1], translate: ["0 0.5rem", "0"] }, 500, {
    delay: 260,
  });
  const markers = [...find(".markers", figures.side(scene, winner)).children];
  const score = scene.score[winner];
  for (const [index, marker] of markers.slice(score - points, score).entries()) {
    const start = offset(from, marker.getBoundingClientRect());
    const frames = [
      { transform: start, opacity: 0 },
      { opacity: 1, offset: 0.2 },
      { transform: "scale(1.7)", offset: 0.8 },
      { transform: "none" },
    ];
    const delay = 650 + index * 200;
    animate(marker, frames, 900, { delay, easing: "ease-in-out", pseudoElement: "::before" });
  }
}
