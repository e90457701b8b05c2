// Keeps a view fresh: by an event stream, and by polling whenever that is silent.

import { HAS_SERVER, ROOT } from "../lib/address.js";
import { aboutServer, credentials, Refusal, send } from "./client.js";

/** @import { Caller } from "./client.js" */

/**
 * @typedef {object} Source
 * @property {string} path of the view, below api/
 * @property {string} [events] of its stream, if that is not `events` below the view
 * @property {number} [pollMs]
 * @property {Caller} [caller]
 */

/**
 * @template View
 * @typedef {object} Listeners
 * @property {(view: View) => void} onView
 * @property {(refusal: Refusal) => void} onLost it is gone, or the caller may not see it
 * @property {(connected: boolean) => void} onConnection
 */

const POLL_MS = 1000;
const SLOWER_WHEN_HIDDEN = 5;
const REOPEN_MS = 5000;
// A proxy has refusals of its own, but none with a key.
const FINAL = [401, 403, 404];

/** @template View */
export class Feed {
  #source;
  #listeners;
  /** @type {{stop: AbortController, opened: number, heard: number} | null} */
  #stream = null;
  // A browser has six connections to a host, so only the tab used last holds a stream.
  #tabs = new BroadcastChannel("elements.stream");
  #holdsStream = false;
  #reopenAt = 0;
  #silenceMs = 25_000;
  #polledAt = 0;
  #polling = false;
  #stopped = false;

  /**
   * @param {Source} source
   * @param {Listeners<View>} listeners
   */
  constructor(source, listeners) {
    this.#source = { events: `${source.path}/events`, pollMs: POLL_MS, caller: {}, ...source };
    this.#listeners = listeners;
    if (!HAS_SERVER) {
      // The site says when anything is stored, in whichever tab.
      addEventListener("stored", () => this.#stopped || this.refresh());
      this.refresh();
      return;
    }
    this.#tabs.onmessage = () => {
      this.#holdsStream = false;
      this.#stream?.stop.abort();
    };
    for (const name of ["online", "focus", "pageshow"]) addEventListener(name, () => this.#wake());
    for (const name of ["offline", "pagehide"])
      addEventListener(name, () => this.#stream?.stop.abort());
    document.addEventListener("visibilitychange", () => this.#wake());
    setInterval(() => this.#tick(), POLL_MS / 2);
    aboutServer().then(
      ({ limits }) => {
        this.#silenceMs = 2500 * limits.ping_seconds;
      },
      () => {},
    );
    this.#wake();
  }

  /** Read the view now. */
  async refresh() {
    this.#polledAt = Date.now();
    try {
      const view = await send("GET", this.#source.path, this.#source.caller);
      this.#deliver(view);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#stopped) return;
      if (error.key && FINAL.includes(error.status)) {
        this.stop();
        this.#listeners.onLost(error);
      } else {
        this.#listeners.onConnection(false);
      }
    }
  }

  stop() {
    this.#stopped = true;
    this.#stream?.stop.abort();
  }

  /** @param {View} view */
  #deliver(view) {
    if (this.#stopped) return;
    // The view comes first: an outage has put the deadline off, and the old one must not show.
    this.#listeners.onView(view);
    this.#listeners.onConnection(true);
  }

  #wake() {
    if (document.hidden || this.#stopped) return;
    this.#holdsStream = true;
    this.#reopenAt = 0;
    this.#tabs.postMessage(null);
    // A stream may have died unnoticed while the device slept.
    if (this.#stream?.heard) this.refresh();
    this.#tick();
  }

  async #tick() {
    if (this.#stopped) return;
    const now = Date.now();
    const stream = this.#stream;
    if (stream && now - (stream.heard || stream.opened) > this.#silenceMs) stream.stop.abort();
    if (!stream && this.#holdsStream && now >= this.#reopenAt) this.#listen();
    const due =
      now - this.#polledAt >= this.#source.pollMs * (document.hidden ? SLOWER_WHEN_HIDDEN : 1);
    if (stream?.heard || this.#polling || !due) return;
    this.#polling = true;
    await this.refresh().finally(() => {
      this.#polling = false;
    });
  }

  async #listen() {
    const stream = { stop: new AbortController(), opened: Date.now(), heard: 0 };
    this.#stream = stream;
    try {
      const answer = await fetch(new URL(`api/${this.#source.events}`, ROOT), {
        headers: credentials(this.#source.caller),
        signal: stream.stop.signal,
      });
      if (!answer.ok || !answer.body) return;
      for await (const { event, data } of events(answer.body)) {
        stream.heard = Date.now();
        if (event === "view") this.#deliver(JSON.parse(data));
      }
    } catch {
      // Whatever ended the stream, polling takes over and finds out.
    } finally {
      stream.stop.abort();
      this.#stream = null;
      this.#reopenAt = Date.now() + REOPEN_MS;
    }
  }
}

/**
 * The events of a stream. EventSource is of no use here, since it cannot send a token.
 * @param {ReadableStream<Uint8Array>} body
 */
async function* events(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + decoder.decode(chunk.value, { stream: true })).split(/\r?\n\r?\n/);
    rest = blocks.pop() ?? "";
    for (const block of blocks) {
      const event = /^event: ?([^\r\n]*)/m.exec(block)?.[1];
      yield { event, data: /^data: ?([^\r\n]*)/m.exec(block)?.[1] ?? "" };
    }
  }
}
