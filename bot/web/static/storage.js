/**
 * What the browser keeps between visits. Later releases must go on reading all of it.
 *
 * It is in IndexedDB, since browsers write `localStorage` to the disk up to a minute late. Each
 * visit writes a record of its own, and takes over those that it finds. So no tab can overwrite
 * another's moves, and the server ignores any that reach it twice.
 *
 * @import { Kept } from "./kept.js"
 * @typedef {{player: string, session: string}} SignIn
 * @typedef {{player: string, opened: number, kept: Kept}} Visit One player's, so that another's sign-in cannot lose or take their moves.
 */

import { fromReleased } from "./released.js";

// Two bots can share an origin under different paths.
const NAME = `freecell-table-2 ${location.pathname}`;
const RELEASED = `freecell-table-1 ${location.pathname} `;
const SHELF = "kept";
const SIGN_IN = "sign-in";

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME);
    request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
const ended = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

export class Storage {
  /** @type {IDBDatabase | null} */
  #database = null;
  /** All that is kept, or would be if the browser allowed it. @type {Map<string, unknown>} */
  #values = new Map();
  /**
   * The keys whose values may not be on the disk yet, each with the number of its last change.
   * Every write takes them all, so one that succeeds vouches for all that came before it.
   * @type {Map<string, number>}
   */
  #changed = new Map();
  #changes = 0;
  /** The keys in `localStorage` to remove, once what they held is on the disk. @type {string[]} */
  #takenOver = [];
  #visit = `visit ${randomKey()}`;
  #opened = Date.now();
  /** Settles when the last write has ended. @type {Promise<unknown>} */
  written = Promise.resolve();

  /** A browser may deny storage to a frame such as Discord's. Then all is kept until the page closes. */
  static async open() {
    const storage = new Storage();
    await storage.#read().catch(() => {});
    await storage.#takeOverReleased().catch(() => {});
    return storage;
  }

  async reread() {
    await this.written;
    // What could not be written is kept nowhere else.
    if (this.#changed.size) return;
    this.#database?.close();
    this.#visit = `visit ${randomKey()}`;
    await this.#read().catch(() => {});
  }

  get signIn() {
    return /** @type {SignIn | null} */ (this.#values.get(SIGN_IN) ?? null);
  }

  /** Null is stored too, so that a sign-in that lingers in `localStorage` stays ended. */
  set signIn(signIn) {
    this.#set(SIGN_IN, signIn);
    this.#write().catch(() => {});
  }

  /** The latest visit's, with the waiting actions of all. @param {string} player @returns {Kept} */
  keptFor(player) {
    const all = this.#visitsOf(player).map(([, { kept }]) => kept);
    const blank = { game: null, previous: null, ahead: [], profile: null, after: 0 };
    return { ...blank, ...all.at(-1), pending: all.flatMap(({ pending }) => pending) };
  }

  /** In place of all that `keptFor` gave; with null, nothing is kept. @param {string} player @param {Kept | null} kept */
  store(player, kept) {
    for (const [key] of this.#visitsOf(player)) this.#set(key, undefined);
    if (kept) this.#set(`${this.#visit} ${player}`, { player, opened: this.#opened, kept });
    return this.#write();
  }

  /** @param {string} player */
  #visitsOf(player) {
    const visits = /** @type {[string, Visit][]} */ ([...this.#values]);
    return visits
      .filter(([key, visit]) => key !== SIGN_IN && visit.player === player)
      .sort(([, one], [, other]) => one.opened - other.opened);
  }

  /** @param {string} key @param {unknown} value */
  #set(key, value) {
    if (value === undefined) this.#values.delete(key);
    else this.#values.set(key, value);
    this.#changed.set(key, ++this.#changes);
  }

  async #read() {
    this.#database = await openDatabase();
    const transaction = this.#database.transaction(SHELF);
    const shelf = transaction.objectStore(SHELF);
    const [keys, values] = [shelf.getAllKeys(), shelf.getAll()];
    await ended(transaction);
    this.#values = new Map(keys.result.map((key, index) => [String(key), values.result[index]]));
    // This visit must count as the latest, even if the device's clock was put back.
    const times = values.result.map((value) => (value?.opened ?? 0) + 1);
    this.#opened = Math.max(this.#opened, ...times);
  }

  async #takeOverReleased() {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(RELEASED))) {
      const [name, player] = key.slice(RELEASED.length).split(" ");
      const value = JSON.parse(localStorage[key]);
      if (name === SIGN_IN && !this.#values.has(SIGN_IN)) this.#set(SIGN_IN, value);
      if (player)
        this.#set(`${this.#visit} ${key}`, { player, opened: 0, kept: fromReleased(value) });
      this.#takenOver.push(key);
    }
    if (this.#takenOver.length) await this.#write();
  }

  #write() {
    const writing = this.#writeChanged();
    this.written = writing.catch(() => {});
    return writing;
  }

  async #writeChanged() {
    try {
      // With an open database nothing is awaited before the commit, so a closing page still writes.
      this.#database ??= await openDatabase();
      const transaction = this.#database.transaction(SHELF, "readwrite", { durability: "strict" });
      const shelf = transaction.objectStore(SHELF);
      const changes = this.#changes;
      for (const key of this.#changed.keys()) {
        if (this.#values.has(key)) shelf.put(this.#values.get(key), key);
        else shelf.delete(key);
      }
      transaction.commit();
      await ended(transaction);
      for (const [key, change] of this.#changed) if (change <= changes) this.#changed.delete(key);
    } catch (error) {
      // The browser may have closed it, as when the site's data is cleared.
      this.#database?.close();
      this.#database = null;
      throw error;
    }
    if (!this.#changed.size)
      for (const key of this.#takenOver.splice(0)) localStorage.removeItem(key);
  }
}

export const randomKey = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");

/**
 * Two tabs would each play a line of their own, so only the newest may play.
 * Returns a function that claims it again.
 * @param {() => void} onReplaced
 */
export function claimForThisTab(onReplaced) {
  const tabs = new BroadcastChannel(NAME);
  tabs.onmessage = onReplaced;
  const claim = () => tabs.postMessage("opened");
  claim();
  return claim;
}
