// A held key or a second tap is meant for the screen that is gone, so the new one never gets it.

// The same press this soon after the last one, or after the change itself, is a slip.
const AFTER_PRESS_MS = 500;
const AFTER_CHANGE_MS = 350;
const FINGER_PX = 32;
const HANDOVER = "elements.press";

/** @typedef {{key: string, x: number, y: number, time: number}} Press */

/** @type {Press | null} */
let last = null;
/** @type {number | null} When the screen changed, unless it has taken a press since. */
let changedAt = null;
// A tap beside a drawer closes it before its click comes, so the new screen has not taken that.
let changedUnderFinger = false;

/** Say that other controls lie where the last press went. Dialogs, drawers and pages need not. */
export function screenChanged() {
  changedAt = performance.timeOrigin + performance.now();
  changedUnderFinger = true;
}

/**
 * @param {Event} event
 * @param {string} key empty for a tap or a click
 */
function judge(event, key, x = 0, y = 0) {
  const time = performance.timeOrigin + event.timeStamp;
  const slipped =
    last?.key === key &&
    changedAt !== null &&
    Math.hypot(x - last.x, y - last.y) < FINGER_PX &&
    (time - last.time < AFTER_PRESS_MS || time - changedAt < AFTER_CHANGE_MS);
  last = { key, x, y, time };
  if (slipped) swallow(event);
  else if (key || !changedUnderFinger) changedAt = null;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

addEventListener(
  "pointerdown",
  () => {
    changedUnderFinger = false;
  },
  { capture: true },
);

addEventListener(
  "click",
  (event) => {
    // A key's click has no `detail`, and was judged as a key.
    if (event.isTrusted && event.detail) judge(event, "", event.clientX, event.clientY);
  },
  { capture: true },
);

addEventListener(
  "keydown",
  (event) => {
    const { target } = event;
    // Filling in a form by itself, a browser sends this event with no key.
    const key = event.key?.toUpperCase();
    const on = (/** @type {string} */ controls) =>
      target instanceof Element && target.matches(controls);
    const presses = key === " " ? on("button, [role=button]") : key === "ENTER" && !on("textarea");
    if (!presses) last = null;
    else if (event.repeat) {
      if (last) last.time = performance.timeOrigin + event.timeStamp;
      swallow(event);
    } else judge(event, key);
  },
  { capture: true },
);

new MutationObserver(screenChanged).observe(document.body, {
  subtree: true,
  attributeFilter: ["open"],
});

for (const drawer of document.querySelectorAll("[popover]:not(#toast)")) {
  drawer.addEventListener("beforetoggle", screenChanged);
}

addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(HANDOVER, JSON.stringify(last));
  } catch {
    // Without storage, the next page starts with no last press.
  }
});

function arrive() {
  try {
    last = JSON.parse(sessionStorage.getItem(HANDOVER) ?? "null");
  } catch {
    last = null;
  }
  screenChanged();
}

addEventListener("pageshow", ({ persisted }) => persisted && arrive());
arrive();
