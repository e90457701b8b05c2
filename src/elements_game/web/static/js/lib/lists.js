// Lists that change while people use them. Make the rows anew from the state, and hand them to
// `draw`. It changes only what differs, so the focus, the scroll and a press under way all stay.

import { find } from "./dom.js";

const MORE = 24;

/**
 * Make the parent's children like these. An element with a `data-key` stays the same element
 * wherever it moves. Controls take `onclick` or `onchange`, or leave listening to the parent.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function draw(parent, children) {
  const focused = document.activeElement;
  drawChildren(parent, children);
  // An element that changes its place loses the focus.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

/** @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function drawChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const old of parent.childNodes) {
    spare.set(identity(old), [...(spare.get(identity(old)) ?? []), old]);
  }
  const children = wanted.map((node) => {
    const old = spare.get(identity(node))?.shift();
    if (old instanceof Element && node instanceof Element) patch(old, node);
    else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old ?? node;
  });
  for (const old of [...spare.values()].flat()) old.remove();
  for (const [at, child] of children.entries()) {
    const there = parent.childNodes[at] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  }
}

/**
 * @param {Element} old
 * @param {Element} wanted
 */
function patch(old, wanted) {
  if (old.classList.contains("working")) wanted.classList.add("working");
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The security policy refuses a style that is set as an attribute.
    if (name === "style") /** @type {HTMLElement} */ (old).style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old instanceof HTMLElement && wanted instanceof HTMLElement) {
    old.onclick = wanted.onclick;
    old.onchange = wanted.onchange;
  }
  drawChildren(old, [...wanted.childNodes]);
}

/**
 * A section that shows the first rows in its `ul`, and more by its `.more`. Without rows, it hides.
 * @param {string} selector
 * @param {number} shown how many rows at first
 * @param {() => HTMLElement[]} rows
 * @returns {() => void} draws it
 */
export function section(selector, shown, rows) {
  const [list, more] = [find(`${selector} ul`), find(`${selector} .more`)];
  const drawRows = () => {
    const all = rows();
    find(selector).hidden = !all.length;
    more.hidden = all.length <= shown;
    draw(list, all.slice(0, shown));
  };
  more.addEventListener("click", () => {
    const next = shown;
    shown += MORE;
    drawRows();
    focusRow(list, next);
  });
  return drawRows;
}

/**
 * Put the focus on a row's first control, or on the list if the row has none.
 * @param {HTMLElement} list
 * @param {number} at
 */
export function focusRow(list, at) {
  /** @type {HTMLElement | null | undefined} */
  const control = list.children[at]?.querySelector("a, button");
  if (control) control.focus();
  else list.focus({ preventScroll: true });
}
