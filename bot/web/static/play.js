/**
 * What the player does with the cards, whether by finger or by key.
 *
 * @import { Board } from "./board.js"
 * @import { Line } from "./line.js"
 * @import { Messages } from "./messages.js"
 * @import { Intent } from "./kept.js"
 * @import { Move, Position } from "./protocol.js"
 * @import { Broken } from "./rules.js"
 * @import { Server } from "./server.js"
 */

import * as feedback from "./feedback.js";
import { movesIn, movesMade, positionOf } from "./line.js";
import { isOutOfMoves } from "./offers.js";
import {
  afterMove,
  cardsAt,
  HOME,
  isCell,
  isIdle,
  locate,
  movesOf,
  naturalMove,
  shortestFinish,
  whyIllegal,
  whyNotLifted,
} from "./rules.js";
import { cardName, moveInWords, placeName, ruleInWords, say } from "./words.js";

const MOST_MOVES = 5000;
const MOST_CARDS_NAMED = 8;

export class Play {
  /** The cards that are picked up, and where they may go. @type {{source: string, cards: string[], moves: Move[]} | null} */
  chosen = null;
  /** Set while the board shows something other than the game. It ends that. @type {(() => void) | null} */
  interlude = null;
  /** While a race is counted down. */
  heldBack = false;
  /** @type {Move | null} */
  #hint = null;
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
  }

  get line() {
    return this.#server.line;
  }

  /** Bring the board up to the game, whoever changed it. Returns whether any card moved. */
  draw() {
    const [before, line] = [this.#drawn, this.line];
    this.#drawn = line;
    if (line?.game.hint && before && sameCards(positionOf(before), positionOf(line))) {
      if (before !== line) this.showHint(line.game.hint);
    }
    if (!line || before === line || (before && sameCards(positionOf(before), positionOf(line)))) {
      return false;
    }
    this.interlude?.();
    this.#messages.clear();
    this.#setChosen(null);
    this.showHint(null);
    const same = before?.game.key === line.game.key;
    const [made, total] = [line.game.moves, movesMade(line)];
    // From where the cards lay, if this line leads on from there.
    const from = same ? made - (total - movesMade(before)) : -1;
    const follows =
      same && from in line.positions && sameCards(line.positions[from], positionOf(before));
    const by = follows ? line.game.steps.slice(from, made).flatMap(movesIn) : [];
    const sameDeal = same || (before && sameCards(before.game.opening, line.game.opening));
    this.#board.show(positionOf(line), { by, dealt: !sameDeal && !total });
    if (line.game.hint) this.showHint(line.game.hint);
    if (before && sameDeal) this.#announce(before, line, by);
    else if (before) this.#messages.announce(line.game.title);
    return true;
  }

  /** Pick up a card with those on it. @param {string} card */
  choose(card) {
    const position = this.#playable();
    if (!position) return;
    const { source, count } = locate(position, card);
    const moves = this.#lift(position, source, count);
    if (!moves) return;
    const useful = moves.filter((move) => !isIdle(position, move));
    const places = useful.map(({ target }) => placeName(target)).join(", ");
    const key = places ? "table.chosen" : "table.chosen_stuck";
    this.#messages.announce(say(key, { card: cardName(card), places }));
  }

  /** @param {string} source */
  chooseFrom(source) {
    const position = this.#playable();
    if (position) this.#lift(position, source, 1);
  }

  /** Drop the choice, and let carried cards slide back. */
  putBack() {
    this.#setChosen(null);
    if (this.#board.position) this.#board.show(this.#board.position);
  }

  /** Make a card's natural move, or the hinted one. Returns whether it moved. @param {string} card */
  tap(card) {
    const position = this.#playable();
    if (!position) return false;
    const { source, count } = locate(position, card);
    const hinted = this.#hint?.source === source && this.#hint.count === count && this.#hint;
    const found = hinted || naturalMove(position, source, count);
    if (!("code" in found)) return this.move(found);
    const parked = found.code === "nowhere_to_go" && isCell(source);
    this.#refuse(parked ? { ...found, code: "stays_in_cell" } : found);
    this.#board.shake(source === HOME ? [card] : cardsAt(position, source).slice(-count));
    return false;
  }

  /** Where a tap only chooses. A second on the same card makes its natural move. @param {string} card */
  pickOrPlace(card) {
    const { chosen } = this;
    const { position } = this.#board;
    if (!chosen || !position) return this.choose(card);
    const { source } = locate(position, card);
    if (chosen.cards[0] === card) return this.tap(card);
    const reachable = source === HOME || chosen.moves.some(({ target }) => target === source);
    return reachable ? this.placeOn(source) : this.choose(card);
  }

  /** Put the chosen cards there, if there are any. @param {string} target */
  placeOn(target) {
    if (!this.chosen) return;
    const { source, cards } = this.chosen;
    if (source === target) this.putBack();
    else this.move({ source, target, count: cards.length });
  }

  /** Returns whether it was made. @param {Move} move */
  move(move) {
    const position = this.#playable();
    if (!position) {
      this.putBack();
      return false;
    }
    const broken = whyIllegal(position, move);
    if (broken) this.#refuse(broken);
    return !broken && this.#make([move]);
  }

  /**
   * As `move`, for carried cards. They set off in the very next frame, and the rest of the table
   * is redrawn after it, which on a slow phone would otherwise hold them under the finger.
   * @param {Move} move
   */
  drop(move) {
    const { line, chosen } = this;
    const position = line && this.#server.canKeepMoves && !this.#whyNoMore(1) && positionOf(line);
    if (!position || !chosen || whyIllegal(position, move)) {
      this.move(move);
      return;
    }
    this.#board.land(chosen.cards, afterMove(position, move));
    this.#server.act({ kind: "move", moves: [move] });
    requestAnimationFrame(() => setTimeout(this.#changed));
  }

  finish() {
    const line = this.#playable() && this.line;
    const moves = line && shortestFinish(positionOf(line), line.game.autoplay);
    if (moves) this.#make(moves);
  }

  /** Undo or redo that many moves, or as many as there are. @param {number} moves */
  go(moves) {
    if (this.#server.front) return this.#goInFront(moves);
    const game = this.#playable() && this.line?.game;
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

  /** @param {Move | null} move */
  showHint(move) {
    const { position } = this.#board;
    this.#hint = move;
    // Or Enter would move the chosen card, and not the hinted one.
    if (move && this.chosen) this.putBack();
    const cards = move && position ? cardsAt(position, move.source).slice(-move.count) : [];
    this.#board.markCards("hinted", cards);
    if (cards.length) this.#board.card(cards[0]).focus({ preventScroll: true });
    this.#board.markTargets("hinted", move ? [move] : []);
  }

  /** @param {Move[]} moves */
  #make(moves) {
    const refusal = this.#whyNoMore(moves.length);
    if (!refusal) this.act({ kind: "move", moves });
    else {
      this.putBack();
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
  #playable() {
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

  /** @param {Position} position @param {string} source @param {number} count */
  #lift(position, source, count) {
    const broken = whyNotLifted(position, source, count);
    if (broken) {
      this.#refuse(broken);
      this.#board.shake(cardsAt(position, source).slice(-count));
      return null;
    }
    const moves = movesOf(position, source, count);
    this.#setChosen({
      source,
      cards: cardsAt(position, source).slice(-count),
      moves,
    });
    return moves;
  }

  /** @param {Play["chosen"]} chosen */
  #setChosen(chosen) {
    const { position } = this.#board;
    this.chosen = chosen;
    this.#board.markCards("chosen", chosen?.cards ?? []);
    this.#board.markCards("lifted", []);
    this.#board.markTargets("under", []);
    const useful = chosen?.moves.filter((move) => position && !isIdle(position, move));
    this.#board.markTargets("open", useful ?? []);
  }

  /** @param {Broken} broken */
  #refuse(broken) {
    this.putBack();
    feedback.refused();
    this.#messages.warn(ruleInWords(broken));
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
