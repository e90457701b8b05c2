// The page changes while people use it, so only what differs is replaced, and the focus stays.

import { find } from "../../lib/dom.js";

const MORE = 24;

/**
 * @param {Element} parent
 * @param {Element[]} children whose controls have a `data-key` and no listeners of their own
 */
export function redraw(parent, children) {
  const focused = parent.querySelector(":focus")?.getAttribute("data-key");
  for (const [at, child] of children.entries()) {
    const old = parent.children[at];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  }
  while (parent.childElementCount > children.length) parent.lastElementChild?.remove();
  if (!focused || parent.querySelector(":focus")) return;
  const same = parent.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (same instanceof HTMLElement) same.focus({ preventScroll: true });
}

/**
 * A section that shows its first rows, and more on request. Without rows, it hides.
 * @param {string} selector
 * @param {number} shown
 * @param {() => HTMLElement[]} rows
 * @returns {() => void} draws it
 */
export function section(selector, shown, rows) {
  const [list, more] = [find(`${selector} ul`), find(`${selector} .more`)];
  const draw = () => {
    const all = rows();
    find(selector).hidden = !all.length;
    more.hidden = all.length <= shown;
    redraw(list, all.slice(0, shown));
  };
  more.addEventListener("click", () => {
    const next = shown;
    shown += MORE;
    draw();
    /** @type {HTMLElement | null} */ (list.children[next].querySelector("a, button"))?.focus();
  });
  return draw;
}
