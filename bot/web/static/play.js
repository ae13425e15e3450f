/**
 * The game on the table: showing it, and making its moves.
 *
 * @import { Board } from "./board.js"
 * @import { Line } from "./line.js"
 * @import { Messages } from "./messages.js"
 * @import { Intent } from "./kept.js"
 * @import { Move, Position } from "./protocol.js"
 * @import { Server } from "./server.js"
 */

import { Hand } from "./hand.js";
import { movesIn, movesMade, positionOf } from "./line.js";
import { isOutOfMoves } from "./offers.js";
import { afterMove, shortestFinish, whyIllegal } from "./rules.js";
import { cardName, moveInWords, say } from "./words.js";

const MOST_MOVES = 5000;
const MOST_CARDS_NAMED = 8;

export class Play {
  /** Set while the board shows something other than the game. It ends that. @type {(() => void) | null} */
  interlude = null;
  /** While a race is counted down. */
  heldBack = false;
  /** What the board was last given. @type {Line | null} */
  #drawn = null;
  #board;
  #server;
  #messages;
  #changed;

  /** @param {Board} board @param {Server} server @param {Messages} messages @param {() => void} changed */
  constructor(board, server, messages, changed) {
    this.#board = board;
    this.#server = server;
    this.#messages = messages;
    this.#changed = changed;
    this.hand = new Hand(board, messages, this);
  }

  /** Whether the viewer has the board. */
  get isAway() {
    return this.hand.owner !== this;
  }

  /** Take the board back from the viewer. */
  comeBack() {
    this.hand.owner = this;
    this.hand.letGo();
    this.#drawn = this.line;
    if (!this.line) return;
    this.#board.show(positionOf(this.line));
    this.hand.showHint(this.line.game.hint ?? null);
  }

  get line() {
    return this.#server.line;
  }

  /** Bring the board up to the game, whoever changed it. Returns whether any card moved. */
  draw() {
    if (this.isAway) return false;
    const [before, line] = [this.#drawn, this.line];
    this.#drawn = line;
    if (line?.game.hint && before && sameCards(positionOf(before), positionOf(line))) {
      if (before !== line) this.hand.showHint(line.game.hint);
    }
    if (!line || before === line || (before && sameCards(positionOf(before), positionOf(line)))) {
      return false;
    }
    this.interlude?.();
    this.#messages.clear();
    this.hand.letGo();
    const same = before?.game.key === line.game.key;
    const [made, total] = [line.game.moves, movesMade(line)];
    // From where the cards lay, if this line leads on from there.
    const from = same ? made - (total - movesMade(before)) : -1;
    const follows =
      same && from in line.positions && sameCards(line.positions[from], positionOf(before));
    const by = follows ? line.game.steps.slice(from, made).flatMap(movesIn) : [];
    const sameDeal = same || (before && sameCards(before.game.opening, line.game.opening));
    this.#board.show(positionOf(line), { by, dealt: !sameDeal && !total });
    if (line.game.hint) this.hand.showHint(line.game.hint);
    if (before && sameDeal) this.#announce(before, line, by);
    else if (before) this.#messages.announce(line.game.title);
    return true;
  }

  /** @param {Move} move */
  make(move) {
    return this.#make([move]);
  }

  /**
   * Carried cards set off in the very next frame, and the rest of the table is redrawn after it,
   * which on a slow phone would otherwise hold them under the finger.
   * @param {Move} move @param {string[]} cards
   */
  land(move, cards) {
    const { line } = this;
    const position = line && this.#server.canKeepMoves && !this.#whyNoMore(1) && positionOf(line);
    if (!position || whyIllegal(position, move)) return false;
    this.#board.land(cards, afterMove(position, move));
    this.#server.act({ kind: "move", moves: [move] });
    requestAnimationFrame(() => setTimeout(this.#changed));
    return true;
  }

  finish() {
    const line = this.playable() && this.line;
    const moves = line && shortestFinish(positionOf(line), line.game.autoplay);
    if (moves) this.#make(moves);
  }

  /** Undo or redo that many moves, or as many as there are. @param {number} moves */
  go(moves) {
    if (this.#server.front) return this.#goInFront(moves);
    const game = this.playable() && this.line?.game;
    if (!game) return;
    const to = Math.min(Math.max(game.moves + moves, 0), game.steps.length);
    const verb = moves < 0 ? "undo" : "redo";
    if (to === game.moves) this.#messages.warn(say(`refusal.nothing_to_${verb}`));
    else if (this.#server.allowed.has(verb)) this.act({ kind: "go", to });
    else this.#messages.warn(say("refusal.not_on_this_board"));
  }

  /** Only the server knows the earlier cards there, and says why if it refuses. @param {number} moves */
  #goInFront(moves) {
    if (moves < 0) this.act({ kind: "go", to: 0 });
    else this.#messages.warn(say("refusal.nothing_to_redo"));
  }

  /** @param {Intent} intent */
  act(intent) {
    this.#server.act(intent);
    this.#changed();
  }

  /** @param {Move[]} moves */
  #make(moves) {
    const refusal = this.#whyNoMore(moves.length);
    if (!refusal) this.act({ kind: "move", moves });
    else {
      this.hand.putBack();
      this.#messages.warn(refusal);
    }
    return !refusal;
  }

  /** Why the game has no room for that many more moves, if it has none. @param {number} count */
  #whyNoMore(count) {
    const { line } = this;
    if (line && isOutOfMoves(line))
      return say("refusal.too_many_moves", { moves: line.game.moves });
    const fits = (line?.game.moves ?? 0) + count <= MOST_MOVES;
    return fits ? null : say("refusal.game_too_long", { limit: MOST_MOVES });
  }

  /** If not, it says why. */
  canKeepMoves() {
    if (!this.#server.canKeepMoves) this.#messages.warn(say("table.no_storage"));
    return this.#server.canKeepMoves;
  }

  /** The position, if the player may change it now. */
  playable() {
    if (this.heldBack) return null;
    if (this.#drawn !== this.line) this.#changed();
    const { line, interlude } = this;
    interlude?.();
    const wait = line?.game.actions.find(({ name }) => name === "move")?.wait ?? 0;
    const seconds = Math.ceil(wait - this.#server.waited);
    const barred = seconds > 0 ? say("refusal.together_wait", { seconds }) : line?.game.whyNoMove;
    if (barred) {
      this.#messages.warn(barred);
      return null;
    }
    if (!this.#server.front && !this.canKeepMoves()) return null;
    if (line?.game.resigned) this.#messages.warn(say("refusal.game_resigned"));
    return line && !line.game.resigned && !interlude ? positionOf(line) : null;
  }

  /** For those who cannot see the cards move. @param {Line} before @param {Line} after @param {Move[]} moves */
  #announce(before, after, moves) {
    const [first, ...others] = moves;
    const back = movesMade(before) - movesMade(after);
    if (back > 0) this.#messages.announce(say("move.undone", { count: back }));
    if (!first) return;
    const start = positionOf(before);
    const said = [say("move.made", { move: moveInWords(start, first) })];
    const home = afterMove(start, first).foundations.flat();
    const sent = positionOf(after)
      .foundations.flat()
      .filter((card) => !home.includes(card));
    if (sent.length > MOST_CARDS_NAMED) said.push(say("move.many_sent", { count: sent.length }));
    else if (others.length && sent.length)
      said.push(say("move.sent", { cards: sent.map(cardName).join(", ") }));
    this.#messages.announce(said.join(" "));
  }
}

/** @param {Position} one @param {Position} other */
const sameCards = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
