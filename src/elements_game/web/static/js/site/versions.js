// Has the service worker keep the whole site, and moves on to a new version between matches.

const PAUSES_MS = [1000, 3000, 10_000, 60_000];

/** Sends `kept` once the site works without a connection. */
export class Versions extends EventTarget {
  #home;
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  #tries = 0;
  #timer = 0;

  /** @param {string} home */
  constructor(home) {
    super();
    this.#home = home;
    // Plain HTTP and some private windows have no service workers. The site then needs its host.
    navigator.serviceWorker?.getRegistration(home).then(
      (found) => {
        // A server's worker, which is further out, keeps nothing of this site.
        if (found?.scope === home) this.#follow(found);
      },
      () => {},
    );
    // An installed app may stay open for weeks.
    const look = () => this.#registration && !document.hidden && this.keep();
    addEventListener("online", look);
    document.addEventListener("visibilitychange", look);
  }

  /** Fetch what is not kept yet, or what is new. */
  async keep() {
    clearTimeout(this.#timer);
    try {
      const registration = await navigator.serviceWorker?.register(`${this.#home}worker.js`);
      if (!registration) return;
      this.#follow(registration);
      if (!registration.installing) await registration.update();
    } catch {
      if (!this.#registration?.active) this.#tryLater();
    }
  }

  /** Load the new version, if all of it is here. Its worker waits for as long as other tabs are open. */
  takeNew() {
    const next = this.#registration?.active && this.#registration.waiting;
    if (!next) return;
    next.onstatechange = () => next.state === "activated" && window.location.reload();
    next.postMessage("start");
  }

  /** @param {ServiceWorkerRegistration} registration */
  #follow(registration) {
    this.#registration = registration;
    if (registration.active) this.dispatchEvent(new Event("kept"));
    registration.onupdatefound = () => {
      const coming = registration.installing;
      if (!coming) return;
      coming.onstatechange = () => {
        if (coming.state === "activated") this.dispatchEvent(new Event("kept"));
        if (coming.state === "redundant") this.#tryLater();
      };
    };
    registration.onupdatefound(new Event("updatefound"));
  }

  #tryLater() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.keep(), PAUSES_MS[this.#tries++] ?? PAUSES_MS.at(-1));
  }
}
