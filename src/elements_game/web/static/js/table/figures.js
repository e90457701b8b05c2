// The numbers on the table: limit, totals, gauge, score markers and the card counter.

import { chip, find, make } from "../lib/dom.js";
import { t } from "../lib/texts.js";
import { nameOf } from "../lib/words.js";

/** @import { Counter, Option, TableView } from "../api/types.js" */
/** @import { Scene } from "./scene.js" */

const SHORTEST_SCALE = 40;

export class Figures {
  #root;
  #gauge;
  #span = SHORTEST_SCALE;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#gauge = find(".gauge", root);
  }

  /**
   * @param {Scene} scene
   * @param {number} seat
   */
  side(scene, seat) {
    return find(`.side.${seat === scene.near ? "near" : "far"}`, this.#root);
  }

  /**
   * @param {TableView} view
   * @param {Scene} scene
   * @param {Counter | null} counter
   */
  draw(view, scene, counter) {
    const highest = Math.max(
      scene.limit,
      ...scene.totals.map(Number),
      counter?.totals.at(-1)?.total ?? 0,
    );
    // In play the scale keeps still, with room to look a 6 ahead. A showdown moves in closer.
    this.#span =
      this.#root.dataset.phase === "play" || scene.totals.includes(null)
        ? Math.max(SHORTEST_SCALE, Math.ceil((highest + 8) / 10) * 10)
        : Math.max(15, highest + 5);
    this.#gauge.style.setProperty("--span", `${this.#span}`);
    for (const seat of [0, 1]) {
      const side = this.side(scene, seat);
      find(".name", side).textContent = nameOf(view, seat);
      this.#drawMarkers(find(".markers", side), scene.score[seat], view.target);
    }
    this.lookAhead(scene, null);
    this.#drawCounter(counter);
  }

  /**
   * Show the total and limit that a move would bring, or the present ones for null.
   * @param {Scene} scene
   * @param {Option | null} option
   */
  lookAhead(scene, option) {
    const limit = option?.limit ?? scene.limit;
    this.#gauge.classList.toggle("ahead", option !== null);
    find(".limit b", this.#root).textContent = change(scene.limit, limit);
    find(".within b", this.#gauge).textContent = `${limit}`;
    this.#place(find(".within", this.#gauge), limit);
    for (const [seat, now] of scene.totals.entries()) {
      const total = seat === scene.turn ? (option?.total ?? now) : now;
      const pin = find(seat === scene.near ? ".pin.near" : ".pin.far", this.#gauge);
      pin.hidden = total === null;
      this.showTotal(scene, seat, total === null ? null : change(now, total));
      if (total === null) continue;
      pin.textContent = `${total}`;
      pin.classList.toggle("over", total > limit);
      pin.classList.toggle("winner", scene.outcome?.winner === seat && total <= limit);
      this.#place(pin, total);
    }
  }

  /**
   * @param {Scene} scene
   * @param {number} seat
   * @param {string | null} text
   */
  showTotal(scene, seat, text) {
    const total = find(".total", this.side(scene, seat));
    total.hidden = text === null;
    find("b", total).textContent = text;
  }

  /**
   * @param {HTMLElement} element
   * @param {number} value
   */
  #place(element, value) {
    element.style.setProperty("--at", `${value / this.#span}`);
  }

  /**
   * @param {HTMLElement} markers
   * @param {number} count
   * @param {number} target
   */
  #drawMarkers(markers, count, target) {
    markers.setAttribute("aria-label", t("page.points_of", { count, target }));
    if (markers.childElementCount !== target) {
      markers.replaceChildren(...Array.from({ length: target }, () => make("i")));
    }
    for (const [index, marker] of [...markers.children].entries()) {
      marker.classList.toggle("won", index < count);
    }
  }

  /** @param {Counter | null} counter */
  #drawCounter(counter) {
    const totals = counter?.totals ?? [];
    const likeliest = Math.max(...totals.map(({ chance }) => chance));
    const bars = totals.map(({ total, chance }) => {
      const bar = make("i");
      this.#place(bar, total);
      bar.style.setProperty("--share", `${chance / likeliest}`);
      return bar;
    });
    find(".odds", this.#gauge).replaceChildren(...bars);
    find(".counter", this.#root).hidden = !counter;
    if (!counter) return;
    const ends = new Set([totals[0].total, totals[totals.length - 1].total]);
    find(".unseen", this.#root).replaceChildren(...counter.unseen.map(chip));
    find(".range", this.#root).textContent = [...ends].join("–");
  }
}

/**
 * @param {number | null} now
 * @param {number} next
 */
function change(now, next) {
  return now === next ? `${now}` : `${now} → ${next}`;
}
