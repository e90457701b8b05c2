// The lasting document's end of the worker in which Python answers.

/** @import { Asked, FromWorker, Site, Status, ToWorker } from "./types.js" */

/**
 * Sends `status` when that changes, `stored` when the player's data does, `loaded` when all of
 * Python has been fetched, and `failed` if this browser cannot run it.
 */
export class Backend extends EventTarget {
  /** @type {Status} */
  status = { core: 0, engine: 0, awaited: null, retrying: false, storage: "fine", offline: false };
  #home;
  #site;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, (answer: string) => void>} */
  #waiting = new Map();
  #asked = 0;
  #screen = "";
  #persisting = false;

  /**
   * @param {string} home
   * @param {Site} site
   */
  constructor(home, site) {
    super();
    this.#home = home;
    this.#site = site;
  }

  start() {
    if (this.#worker) return;
    this.#worker = new Worker(new URL("worker/main.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => event.message || dispatchEvent(new Event("missed"));
    this.#send({ start: { root: this.#home, python: this.#site.python } });
    this.#send({ screen: this.#screen });
  }

  /**
   * @param {Asked} asked
   * @returns {Promise<string>}
   */
  async ask(asked) {
    // These two need no Python, so the home page need not wait for it.
    const known = { server: this.#site.server, engine: { compiled: this.status.engine } };
    const [, body] = Object.entries(known).find(([path]) => path === asked.path) ?? [];
    if (body) return JSON.stringify({ status: 200, body });
    this.start();
    const id = ++this.#asked;
    this.#send({ id, asked });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  /** @param {string} screen the path of the next one */
  show(screen) {
    this.#screen = screen;
    this.#waiting.clear();
    this.#send({ screen });
  }

  /** @param {ToWorker} message */
  #send(message) {
    this.#worker?.postMessage(message);
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if ("id" in message) {
      this.#waiting.get(message.id)?.(message.answer);
      this.#waiting.delete(message.id);
    } else if ("status" in message) {
      Object.assign(this.status, message.status);
      this.dispatchEvent(new Event("status"));
      if (message.status.engine === 1) this.dispatchEvent(new Event("loaded"));
    } else if ("stored" in message) {
      if (message.stored === "here") this.#persist();
      this.dispatchEvent(new Event("stored"));
    } else if ("fault" in message) {
      console.error(message.fault);
    } else {
      console.error(message.failed);
      this.dispatchEvent(new Event("failed"));
    }
  }

  /** Firefox asks the player about this, so it waits until there is something to keep. */
  #persist() {
    if (!this.#persisting) navigator.storage?.persist?.().catch(() => {});
    this.#persisting = true;
  }
}
