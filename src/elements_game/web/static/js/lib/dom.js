/**
 * The element that a template must hold.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`No element matches ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * A new element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * A picture from the page's sprite.
 * @param {string} symbol
 * @param {string} className
 */
export function picture(symbol, className) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#${symbol}`);
  return svg;
}

/**
 * A card in running text.
 * @param {number} card
 */
export function chip(card) {
  return make("span", { class: "chip", "data-card": card }, `${card}`);
}

const FIELDS = "input:not([type=radio], [type=checkbox], [type=range]), textarea, select";

/**
 * Whether a key press is meant as a shortcut, and not for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const typing = event.target instanceof Element && event.target.matches(FIELDS);
  const chord = event.ctrlKey || event.metaKey || event.altKey;
  return !(typing || chord || event.repeat || document.querySelector("dialog[open]"));
}

/**
 * The shortcut that a key press means, in capitals, or "" for none. On a layout without Latin
 * letters, or with digits only behind Shift, the key's place on the keyboard counts.
 * @param {KeyboardEvent} event
 */
export function shortcut(event) {
  if (!isShortcut(event)) return "";
  const { key, code, shiftKey } = event;
  const byPlace = /^Key/.test(code) ? /^[^ -~]$/u.test(key) : /^Digit/.test(code) && !shiftKey;
  return byPlace ? code.slice(-1) : key.toUpperCase();
}
