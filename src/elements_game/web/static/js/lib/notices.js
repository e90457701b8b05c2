import { Refusal } from "../api/client.js";
import { find, make } from "./dom.js";

let toastTimer = 0;

/**
 * Tell screen readers.
 * @param {string} text
 */
export function announce(text) {
  const region = find("#announcer");
  region.append(make("p", {}, text));
  if (region.childElementCount > 8) region.firstElementChild?.remove();
}

/**
 * Show a line for a few seconds, above any dialog.
 * @param {string} text
 */
export function toast(text) {
  const line = find("#toast");
  line.togglePopover(false);
  line.togglePopover(true);
  line.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => line.togglePopover(false), 3000 + 50 * text.length);
}

/**
 * Do something that the server may refuse, and say so if it does.
 * @param {() => Promise<unknown>} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
  }
}

/**
 * An event handler that attempts the action. While it runs, its button shows that and does nothing.
 * @param {() => Promise<unknown>} action
 * @returns {(event: Event) => Promise<void>}
 */
export function handler(action) {
  let running = false;
  return async (event) => {
    event.preventDefault();
    const button = event instanceof SubmitEvent ? event.submitter : event.currentTarget;
    const classes = button instanceof Element ? button.classList : null;
    // A list that is drawn again gives its busy button a new handler.
    if (running || classes?.contains("working")) return;
    running = true;
    classes?.add("working");
    await attempt(action).finally(() => {
      running = false;
      classes?.remove("working");
    });
  };
}

/**
 * Ask once before something that cannot be taken back.
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, yes) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#confirm");
  find("h2", dialog).textContent = question;
  find("p", dialog).textContent = consequence;
  find("[value=yes]", dialog).textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
