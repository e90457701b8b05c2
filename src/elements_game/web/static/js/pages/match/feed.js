// Keeps a match's view fresh: by an event stream, and by polling whenever that is silent.

import { aboutServer, ask, credentials, Refusal } from "../../api/client.js";
import { ROOT } from "../../lib/dom.js";

/** @import { MatchView } from "../../api/types.js" */

/**
 * @typedef {object} Listeners
 * @property {(view: MatchView) => void} onView
 * @property {(refusal: Refusal) => void} onLost the match is gone, or the token is not its own
 * @property {(connected: boolean) => void} onConnection
 */

const POLL_MS = 1000;
const HIDDEN_POLL_MS = 5000;
const REOPEN_MS = 5000;

export class Feed {
  #path;
  #token;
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
   * @param {string} id
   * @param {string | undefined} token
   * @param {Listeners} listeners
   */
  constructor(id, token, listeners) {
    this.#path = `matches/${id}`;
    this.#token = token;
    this.#listeners = listeners;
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
      const view = await ask("GET", this.#path, { token: this.#token });
      if (!this.#stopped) this.#deliver(view);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#stopped) return;
      if (["server.no_match", "server.token_wrong"].includes(error.key)) {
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

  /** @param {MatchView} view */
  #deliver(view) {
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
    const due = now - this.#polledAt >= (document.hidden ? HIDDEN_POLL_MS : POLL_MS);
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
      const answer = await fetch(new URL(`api/${this.#path}/events`, ROOT), {
        headers: credentials(this.#token),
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
