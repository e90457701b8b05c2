// Shows the screen that the address names. Each gets a new frame, and so starts as a page does.
// A frame makes no entries in the history, which therefore works as that of any one page.

const { history, location } = window;
const root = document.documentElement;
// The old screen's picture stays until the new one has loaded, but no longer than this.
const HOLD_MS = 500;

/** Sends `leave` before each screen, and `load` when it is there. */
export class Screens extends EventTarget {
  #names;
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  /** The query of the screen that is shown. */
  #shown = "";
  /** @type {Map<string, number>} How far down each screen was left. */
  #scrolled = new Map();

  /** @param {string[]} names */
  constructor(names) {
    super();
    this.#names = names;
  }

  /** Such as `m/ID`, or nothing for the home page. What a chat or a feed adds to a link is dropped. */
  get path() {
    const [first] = new URLSearchParams(location.search);
    return first && !first[1] ? first[0] : "";
  }

  start() {
    addEventListener("go", (event) => this.#go(/** @type {CustomEvent} */ (event).detail));
    addEventListener("reload", () => this.#show(true));
    for (const name of ["popstate", "hashchange"]) {
      addEventListener(name, () => {
        if (location.search === this.#shown) this.tell(name);
        else this.#show(true);
      });
    }
    addEventListener("focus", () => this.#frame?.contentWindow?.focus());
    this.#show(false);
  }

  /** @param {string} event its name */
  tell(event) {
    this.#frame?.contentWindow?.dispatchEvent(new Event(event));
  }

  /** @param {{url: string, replace: boolean}} wish */
  #go({ url, replace }) {
    const { origin, pathname, search } = new URL(url);
    const ours = origin + pathname === location.origin + location.pathname;
    if (!ours || (search === location.search && url.includes("#"))) {
      return location[replace ? "replace" : "assign"](url);
    }
    history[replace || url === location.href ? "replaceState" : "pushState"](null, "", url);
    this.#show(false);
  }

  /** @param {boolean} again whether the player comes back to it */
  #show(again) {
    this.#scrolled.set(this.#shown, this.#frame?.contentWindow?.scrollY ?? 0);
    this.#shown = location.search;
    const old = this.#frame;
    old?.setAttribute("inert", "");
    this.#frame = null;
    const swap = () => {
      old?.remove();
      return this.#open(again ? (this.#scrolled.get(this.#shown) ?? 0) : 0);
    };
    if (old && "startViewTransition" in document && !document.hidden) {
      document.startViewTransition(swap).ready.catch(() => {});
    } else swap();
  }

  /** @param {number} scrolled */
  #open(scrolled) {
    this.dispatchEvent(new Event("leave"));
    const wanted = this.path.split("/")[0] || "home";
    const name = this.#names.includes(wanted) ? wanted : "missing";
    const frame = document.createElement("iframe");
    frame.title = document.title;
    frame.src = new URL(`../../screens/${root.lang}/${name}.html`, import.meta.url).href;
    this.#frame?.remove();
    this.#frame = document.body.appendChild(frame);
    frame.contentWindow?.focus();
    return new Promise((resolve) => {
      setTimeout(resolve, HOLD_MS);
      frame.onload = () => resolve(this.#arrive(frame, scrolled));
    });
  }

  /**
   * @param {HTMLIFrameElement} frame
   * @param {number} scrolled
   */
  #arrive(frame, scrolled) {
    if (!frame.contentDocument?.querySelector("html[data-site]"))
      dispatchEvent(new Event("missed"));
    if (root.dataset.trouble) return;
    frame.contentWindow?.focus();
    if (scrolled) frame.contentWindow?.scrollTo(0, scrolled);
    this.dispatchEvent(new Event("load"));
  }
}
