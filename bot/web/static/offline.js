/**
 * Getting ready to play without a connection: the page's own files, and a few deals.
 *
 * @import { Server } from "./server.js"
 */

const DEALS_AHEAD = 3;
const MOST_DEALS_KEPT = 9;

/** Resolves once this release's files are stored. It never does where that is not allowed. @param {string} release */
export function storePage(release) {
  return new Promise((resolve) => {
    // Or a browser that is short of room may delete waiting moves. Firefox would ask the player.
    if (
      !navigator.userAgent.includes("Firefox") ||
      matchMedia("(display-mode: standalone)").matches
    ) {
      navigator.storage?.persist?.().catch(() => {});
    }
    const workers = navigator.serviceWorker;
    const script = new URL(`worker.js?release=${release}`, location.href).href;
    const check = () => workers.controller?.scriptURL === script && resolve(undefined);
    workers?.addEventListener("controllerchange", check);
    workers?.register(script).then(
      (registration) => registration.active?.scriptURL === script && resolve(undefined),
      // Without a connection the stored worker cannot be compared with the server's.
      check,
    );
  });
}

export class DealStock {
  #server;
  /** The games being fetched, or for which the server found no deal. */
  #tried = new Set();

  /** @param {Server} server */
  constructor(server) {
    this.#server = server;
  }

  /** Fetch a deal like the game on the table, if there are too few. */
  async topUp() {
    const { queue, online } = this.#server;
    const terms = queue?.shown?.game.nextDeal;
    if (!online) this.#tried.clear();
    if (!queue || !terms || !online) return;
    const kind = JSON.stringify(terms);
    if (queue.dealsLike(terms).length >= DEALS_AHEAD || this.#tried.has(kind)) return;
    this.#tried.add(kind);
    const deal = (await this.#server.fetchAhead(terms))?.ahead;
    if (!deal) return;
    queue.stock(deal, MOST_DEALS_KEPT);
    // The terms may have changed in chat meanwhile, and the page will hear of that.
    if (JSON.stringify(deal.nextDeal) !== kind) return;
    this.#tried.delete(kind);
    await this.topUp();
  }
}
