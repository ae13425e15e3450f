/**
 * The game that the page shows, and the actions that the server has not yet said it holds.
 *
 * One queue serves a slow link, a dropped one, a reload and offline play. It knows nothing of the
 * socket, the screen or the browser, so it also runs under Node.
 *
 * @import { Line } from "./line.js"
 * @import { Action, Change, Intent, Kept, Pending } from "./kept.js"
 * @import { Game, Saved, State, Terms, Unsaved } from "./protocol.js"
 * @typedef {object} Platform
 * @property {(kept: Kept) => Promise<unknown>} store Resolves once it is on the disk.
 * @property {() => number} now In milliseconds.
 * @property {() => string} randomKey
 * @property {() => void} storageChanged
 */

import { changeFor, gameAfter, isSolved, lineAfter, lineOf, positionOf, sameLine } from "./line.js";
import { Stopwatch } from "./stopwatch.js";
import { actMessage } from "./wire.js";

const OWN_KINDS = ["casual", "imported"];
const MOST_IN_A_MESSAGE = 50;
const SHORTEST_LOOK_SECONDS = 0.1;

export class Queue {
  /** The player's own game, with all that they have done here. @type {Line<Game> | null} */
  shown;
  /** Whether the browser's storage took the last write. */
  durable = true;
  #writes = 0;
  #kept;
  #platform;
  /** The current game as the server has it; undefined until it has said. @type {Game | null | undefined} */
  #confirmed;
  /** The game that Back leads to from that one. @type {Game | null} */
  #back = null;
  /** With a count it names each action. No earlier visit, however forgotten, has had it. */
  #visit;
  #count = 0;
  /** The waiting actions that led to the game that is shown. @type {Pending | null} */
  #open = null;
  /** How many of the first waiting actions the last message held. */
  #sent = 0;
  #stopwatch;
  #inFront = true;

  /** @param {Kept} kept @param {Platform} platform */
  constructor(kept, platform) {
    this.#kept = kept;
    this.#platform = platform;
    this.#visit = platform.randomKey();
    this.#stopwatch = new Stopwatch(platform.now);
    this.shown = kept.game && lineOf(kept.game);
    this.#store();
  }

  /** Whether a move or a choice of the player's waits. Time at the cards alone does not count. */
  get waiting() {
    return this.#kept.pending.some(({ actions }) => actions.some(({ kind }) => kind !== "look"));
  }

  get hasMessage() {
    return this.#kept.pending.length > 0;
  }

  /** Whether something is still on its way to the disk. */
  get writing() {
    return this.#writes > 0;
  }

  /** The clock of the game that is shown; null where it cannot be known. */
  get seconds() {
    const { seconds, contest, attempt } = this.shown?.game ?? {};
    // A contest's never stops.
    if (contest && attempt?.dealtAt && this.#isInPlay()) {
      return Math.max(this.#platform.now() / 1000 - attempt.dealtAt, 0);
    }
    return typeof seconds === "number" ? seconds + this.#stopwatch.seconds : null;
  }

  get profile() {
    return this.#kept.profile;
  }

  /** The game that can be gone back to without a connection. */
  get previous() {
    return this.#kept.previous;
  }

  /** Whether the player can see their own cards, so that the game's clock runs. @param {boolean} inFront */
  set inFront(inFront) {
    if (inFront === this.#inFront) return;
    if (!inFront) this.noteTime();
    this.#inFront = inFront;
    this.#runClock();
  }

  /** @param {Intent} intent */
  add(intent) {
    if (this.shown) this.#add(changeFor(this.shown, intent));
  }

  /** Queue the time since the last action, if the game may be left or a command may change it. */
  noteTime() {
    if (this.#stopwatch.seconds >= SHORTEST_LOOK_SECONDS) this.#add({ kind: "look" });
  }

  /** The deals that were fetched ahead on those terms. @param {Terms | undefined} terms */
  dealsLike(terms) {
    const wanted = JSON.stringify(terms);
    return this.#kept.ahead.filter(({ nextDeal }) => JSON.stringify(nextDeal) === wanted);
  }

  /** @param {Game} deal @param {number} most */
  stock(deal, most) {
    this.#kept.ahead = [deal, ...this.#kept.ahead].slice(0, most);
    this.#store();
  }

  /** Begin a deal that was fetched ahead. Returns whether there was one. */
  deal() {
    const next = this.dealsLike(this.shown?.game.nextDeal).at(-1);
    if (!next) return false;
    this.#kept.ahead = this.#kept.ahead.filter((each) => each !== next);
    this.#turnTo(next, { kind: "choose" });
    return true;
  }

  /** As the server restarts: another game of the same attempt, whose clock runs on until a win. */
  restart() {
    this.noteTime();
    if (!this.shown) return;
    const { game } = this.shown;
    const fresh = { address: null, steps: [], moves: 0, resigned: false, notes: [] };
    const seconds = game.everWon ? 0 : game.seconds;
    const key = this.#platform.randomKey();
    this.#turnTo({ ...game, ...fresh, key, seconds }, { kind: "restart", undos: game.moves });
  }

  goBack() {
    const { previous } = this.#kept;
    if (previous) this.#turnTo(previous, { kind: "choose" });
  }

  nextMessage() {
    const [pending] = this.#kept.pending;
    const actions = pending.actions.slice(0, MOST_IN_A_MESSAGE);
    this.#sent = actions.length;
    return actMessage({ ...pending, actions }, this.#kept.after, this.#platform.now());
  }

  /**
   * The answer to the last message. Returns the game that was shown, if its moves are
   * stored but the player's current game is something else.
   * @param {Saved} saved
   */
  confirm({ madeAt, address, state }) {
    const [pending] = this.#kept.pending;
    const [before, waited] = [this.shown?.game, this.waiting];
    const stored = pending.actions.splice(0, this.#sent);
    pending.done += stored.length;
    pending.game = stored.reduce(gameAfter, pending.game);
    if (!pending.actions.length) this.#kept.pending.shift();
    this.#kept.after = madeAt;
    if (this.#confirmed && address) {
      const { seconds } = pending.game;
      this.#confirmed = { ...stored.reduce(gameAfter, this.#confirmed), address, seconds };
    }
    this.take(state);
    const now = this.shown?.game;
    return waited && before?.steps.length && !(now && sameLine(before, now)) ? before : null;
  }

  /** The server can never store these actions, so they are given up. @param {Unsaved} unsaved */
  giveUp({ state }) {
    if (this.#kept.pending.shift() === this.#open) this.#open = null;
    this.take(state);
  }

  /** @param {State | null | undefined} state */
  take(state) {
    this.#kept.profile = state?.profile ?? this.#kept.profile;
    if (state) [this.#confirmed, this.#back] = [state.game, state.back];
    const [game, { shown }] = [this.#confirmed, this];
    if (game !== undefined && !this.waiting) this.#show(game);
    else if (shown && game && game.key === shown.game.key) {
      // Waiting moves stay on their own cards, but a contest's standing goes on meanwhile.
      const { notes, actions, waysOn, warnings, race } = game;
      this.shown = { ...shown, game: { ...shown.game, notes, actions, waysOn, warnings, race } };
    }
    this.#store();
  }

  /** @param {Game | null} game */
  #show(game) {
    const before = this.shown;
    this.#kept.previous = this.#back;
    // Its message holds the game as it was, so later actions must not join it.
    this.#open = null;
    const sameGame = before && game && before.game.key === game.key;
    const here = sameGame ? (before.game.seconds ?? 0) : -Infinity;
    // Both clocks have counted any time in which chat showed these cards too, so the later stands.
    const laterHere =
      typeof game?.seconds === "number" && here + this.#stopwatch.seconds >= game.seconds;
    const same = sameGame && sameLine(before.game, game);
    const unsent = same && laterHere ? 0 : this.#stopwatch.take();
    const timed = laterHere ? { ...game, seconds: here + unsent } : game;
    this.shown = timed && (same ? { ...before, game: timed } : lineOf(timed));
  }

  /** @param {Game} game @param {Change} change */
  #turnTo(game, change) {
    this.noteTime();
    const left = this.shown;
    const { previous } = this.#kept;
    // As on the server, a deal of the player's own comes before a contest or a puzzle.
    const first =
      !previous || change.kind === "restart" || OWN_KINDS.includes(left?.game.kind ?? "");
    if (left?.game.steps.length && this.#isInPlay() && first) this.#kept.previous = left.game;
    else if (previous?.key === game.key) this.#kept.previous = null;
    this.shown = lineOf({ ...game, chosenAt: left?.game.chosenAt });
    this.#open = null;
    this.#stopwatch.take();
    this.#add(change);
  }

  /** @param {Change} change */
  #add(change) {
    if (!this.shown) return;
    const { pending } = this.#kept;
    /** @type {Action} */
    const action = { ...change, seconds: this.#stopwatch.take(), at: this.#platform.now() };
    if (!this.#open || pending.at(-1) !== this.#open) {
      this.#open = { visit: this.#visit, done: this.#count, game: this.shown.game, actions: [] };
      pending.push(this.#open);
    }
    this.#count += 1;
    this.#open.actions.push(action);
    this.shown = lineAfter(this.shown, action);
    this.#store();
  }

  #isInPlay() {
    const { shown } = this;
    return Boolean(shown && !shown.game.resigned && !isSolved(shown.game, positionOf(shown)));
  }

  #runClock() {
    this.#stopwatch.running = this.#inFront && this.#isInPlay();
  }

  async #store() {
    this.#runClock();
    this.#kept.game = this.shown?.game ?? null;
    this.#writes += 1;
    const durable = await this.#platform.store(this.#kept).then(
      () => true,
      () => false,
    );
    this.#writes -= 1;
    this.durable = durable;
    if (!this.#writes) this.#platform.storageChanged();
  }
}
