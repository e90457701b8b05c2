// The player's data: texts by key, in IndexedDB. docs/page.md states the format.
// Each tab works on a copy. It may write only if no other has written since it last read.

/** @typedef {Record<string, string | null>} Changes null removes a key */

const ENTRIES = "entries";
// No text has a number for its key. Each write puts a new value here.
const REVISION = 0;
// What follows from the texts, and spares a wait. It holds for one revision and one version.
const NOTE = 1;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  /** @type {Map<string, string>} */
  copy = new Map();
  /** Whether the browser gives no storage, so that the copy is all there is. */
  refused = false;
  #name;
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {unknown} */
  #revision;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** Open it, and read it all. */
  async open() {
    this.refused = await this.#entries("readonly").then(
      () => false,
      () => true,
    );
    await this.read();
  }

  /** @param {IDBTransactionMode} mode */
  async #entries(mode) {
    try {
      if (this.#database) return this.#begin(this.#database, mode);
    } catch {
      // Safari closes a database behind an app that sleeps.
    }
    const opening = indexedDB.open(this.#name);
    opening.onupgradeneeded = () => opening.result.createObjectStore(ENTRIES);
    const database = await done(opening);
    database.onversionchange = () => database.close();
    this.#database = database;
    return this.#begin(database, mode);
  }

  /**
   * @param {IDBDatabase} database
   * @param {IDBTransactionMode} mode
   */
  #begin(database, mode) {
    return database.transaction(ENTRIES, mode, { durability: "strict" }).objectStore(ENTRIES);
  }

  /**
   * Bring the copy up to date.
   * @returns {Promise<Changes>} what others have written
   */
  async read() {
    if (this.refused) return {};
    const entries = await this.#entries("readonly");
    const revision = await done(entries.get(REVISION));
    if (revision === this.#revision) return {};
    const texts = IDBKeyRange.lowerBound("");
    const [keys, values] = await Promise.all([
      done(entries.getAllKeys(texts)),
      done(entries.getAll(texts)),
    ]);
    const before = this.copy;
    this.copy = new Map(keys.map((key, index) => [`${key}`, values[index]]));
    this.#revision = revision;
    const all = new Set([...before.keys(), ...this.copy.keys()]);
    return this.#valuesOf([...all].filter((key) => before.get(key) !== this.copy.get(key)));
  }

  /**
   * Store all of the changes or none. Throws if the browser will not take them.
   * @param {Changes} changes
   * @returns {Promise<boolean>} false if another tab has written first
   */
  async write(changes) {
    if (!this.refused) {
      const entries = await this.#entries("readwrite");
      if ((await done(entries.get(REVISION))) !== this.#revision) return false;
      const revision = Math.random();
      entries.put(revision, REVISION);
      for (const [key, text] of Object.entries(changes)) {
        if (text === null) entries.delete(key);
        else entries.put(text, key);
      }
      const { transaction } = entries;
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      this.#revision = revision;
    }
    for (const [key, text] of Object.entries(changes)) {
      if (text === null) this.copy.delete(key);
      else this.copy.set(key, text);
    }
    return true;
  }

  /** The note that was left about the data as it stands, if any. */
  async note() {
    if (this.refused) return undefined;
    const kept = await done((await this.#entries("readonly")).get(NOTE));
    const holds = kept?.revision === this.#revision && kept?.by === import.meta.url;
    return holds ? kept.note : undefined;
  }

  /** @param {unknown} note */
  async leaveNote(note) {
    const kept = { note, revision: this.#revision, by: import.meta.url };
    if (!this.refused) (await this.#entries("readwrite")).put(kept, NOTE);
  }

  /**
   * What takes back changes that were not stored.
   * @param {Changes} changes
   */
  undoing(changes) {
    return this.#valuesOf(Object.keys(changes));
  }

  /**
   * @param {string[]} keys
   * @returns {Changes}
   */
  #valuesOf(keys) {
    return Object.fromEntries(keys.map((key) => [key, this.copy.get(key) ?? null]));
  }
}
