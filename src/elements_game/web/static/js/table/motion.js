import { setting } from "../lib/storage.js";

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

const EASE = "cubic-bezier(0.35, 0.1, 0.2, 1)";

/**
 * How long a movement takes here: no time at all if it is unwanted or unseen.
 * @param {number} ms
 */
export function duration(ms) {
  if (reduced.matches || document.hidden) return 0;
  return setting("quick") ? ms * 0.55 : ms;
}

/** @param {number} ms */
export async function sleep(ms) {
  if (ms > 0) await new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Wait for a movement, or between two.
 * @param {number} ms
 */
export function beat(ms) {
  return sleep(duration(ms));
}

/**
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {number} ms
 * @param {KeyframeAnimationOptions} options
 */
export function animate(element, frames, ms, options = {}) {
  if (!duration(ms)) return;
  const timing = { duration: duration(ms), delay: duration(options.delay ?? 0) };
  element.animate(frames, { easing: EASE, fill: "backwards", ...options, ...timing });
}

/**
 * The transform that puts an element, which lies at `to`, back at `from`.
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export function offset(from, to) {
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  return `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
}
