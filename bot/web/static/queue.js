/**
 * The game as the server confirmed it, and the actions made since. One queue serves a slow link,
 * a dropped one, a reload and offline play. It knows nothing of the socket or the screen.
 *
 * @import { Action, Deed, Saved, State } from "./protocol.js"
 * @import { Line } from "./line.js"
 */

import { lineAfter, lineOf } from "./line.js";
import { dropKept, loadKept, storeKept } from "./storage.js";

const MOST_IN_A_MESSAGE = 50;

export class Queue {
  #player;
  #kept;
  /** @type {Line | null} */
  #confirmed;
  /** The confirmed game after the waiting actions. @type {Line | null} */
  shown;

  /** @param {string} player */
  constructor(player) {
    this.#player = player;
    this.#kept = loadKept(player);
    this.#confirmed = this.#kept.game && lineOf(this.#kept.game);
    this.shown = this.#kept.queue.reduce(lineAfter, this.#confirmed);
  }

  get waiting() {
    return this.#kept.queue.length;
  }

  get profile() {
    return this.#kept.profile;
  }

  get ahead() {
    return this.#kept.ahead;
  }

  set ahead(games) {
    this.#kept.ahead = games;
    this.#store();
  }

  /** @param {Deed} deed @param {number} seconds */
  add(deed, seconds) {
    this.shown = lineAfter(this.shown, deed);
    this.#kept.queue.push({ ...deed, id: this.#kept.nextId++, seconds });
    this.#store();
  }

  /** A `keep` is sent alone, since it is not part of the game that the others follow. */
  nextMessage() {
    const { queue } = this.#kept;
    const { id = 0, version = 0 } = this.#confirmed?.game ?? {};
    const actions = queue.slice(0, queue[0].kind === "keep" ? 1 : MOST_IN_A_MESSAGE);
    return { type: "act", game: id, version, actions: actions.map(forServer) };
  }

  /** Returns the title of a game whose moves were set aside, to be kept apart. @param {Saved} saved */
  confirm({ done, game, version, stopped, state }) {
    const { queue } = this.#kept;
    const stored = queue.splice(0, queue.filter(({ id }) => id <= done).length);
    const line = stored.reduce(lineAfter, this.#confirmed);
    if (line && line !== this.#confirmed) {
      this.#confirmed = { ...line, game: { ...line.game, id: game, version } };
    }
    const setAside = stopped && !stopped.wait ? this.#setAside() : null;
    this.take(state);
    return setAside;
  }

  /** @param {State | undefined} state */
  take(state) {
    const { queue } = this.#kept;
    this.#kept.profile = state?.profile ?? this.#kept.profile;
    const game = state?.game;
    const next = queue.find(({ kind }) => kind !== "keep");
    const confirmed = this.#confirmed?.game;
    const same = game?.id === confirmed?.id && game?.version === confirmed?.version;
    // Waiting moves stay on the cards that they were made on, until the server has judged them.
    if (game !== undefined && (same || !next || next.kind === "deal")) {
      this.#confirmed = game && lineOf(game);
    }
    this.shown = queue.reduce(lineAfter, this.#confirmed);
    this.#store();
  }

  /** At a sign-out. Waiting moves stay, for the player's next sign-in. */
  forgetUnlessWaiting() {
    if (!this.waiting) dropKept(this.#player);
  }

  /** Replace the actions on the confirmed game by one that keeps their result. */
  #setAside() {
    const { queue } = this.#kept;
    const [first] = queue;
    if (first.kind === "keep") {
      queue.shift();
      return null;
    }
    const nextDeal = queue.findIndex(({ kind }, index) => index > 0 && kind === "deal");
    const unfit = queue.splice(0, nextDeal < 0 ? queue.length : nextDeal);
    let line = this.#confirmed;
    let undos = 0;
    for (const action of unfit) {
      if (line && action.kind === "go") undos += Math.max(line.game.moves - action.to, 0);
      line = lineAfter(line, action);
    }
    if (!line?.game.id || !unfit.some(({ kind }) => kind === "move")) return null;
    const { id: game, version, steps } = line.game;
    const seconds = unfit.reduce((sum, action) => sum + action.seconds, 0);
    queue.unshift({
      kind: "keep",
      id: first.id,
      game,
      version,
      steps,
      undos,
      seconds,
    });
    return line.game.title;
  }

  #store() {
    this.#kept.game = this.#confirmed?.game ?? null;
    storeKept(this.#player, this.#kept);
  }
}

/** Of a deal the server needs only its number and rules. @param {Action} action */
function forServer(action) {
  if (action.kind !== "deal") return action;
  const { game, ...rest } = action;
  const { variant, deal, autoplay, opening } = game;
  return { ...rest, variant, deal, autoplay, cells: opening.cells.length };
}
