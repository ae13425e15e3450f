/**
 * Getting ready to play without a connection: the page's own files, and a few deals.
 *
 * @import { Server } from "./server.js"
 */

const DEALS_AHEAD = 3;
const MOST_DEALS_KEPT = 6;

/** Resolves once this release's files are stored. It never does where that is not allowed. @param {string} release */
export function storePage(release) {
  return new Promise((resolve) => {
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
    const game = queue?.shown?.game;
    if (!online) this.#tried.clear();
    if (!queue || !game || !online) return;
    const cells = game.opening.cells.length;
    const kind = `${game.variant} ${cells}`;
    const alike = queue.ahead.filter(
      ({ variant, opening }) => variant === game.variant && opening.cells.length === cells,
    );
    if (alike.length >= DEALS_AHEAD || this.#tried.has(kind)) return;
    this.#tried.add(kind);
    const deal = (await this.#server.fetchAhead(game.variant, cells))?.ahead;
    if (!deal) return;
    queue.ahead = [deal, ...queue.ahead].slice(0, MOST_DEALS_KEPT);
    this.#tried.delete(kind);
    await this.topUp();
  }
}
