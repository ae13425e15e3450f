/**
 * Picking cards up and putting them down, whether by finger or by key.
 *
 * @import { Board } from "./board.js"
 * @import { Messages } from "./messages.js"
 * @import { Move, Position } from "./protocol.js"
 * @import { Broken } from "./rules.js"
 * @typedef {object} Owner Whose cards lie on the board: the game's, or the viewer's.
 * @property {() => Position | null} playable The position, if it may be changed now. If not, it says why.
 * @property {(move: Move) => boolean} make Given a legal move; returns whether it was made.
 * @property {(move: Move, cards: string[]) => boolean} [land] A quicker way for carried cards, if it returns true.
 */

import * as feedback from "./feedback.js";
import {
  cardsAt,
  HOME,
  isCell,
  isIdle,
  locate,
  movesOf,
  naturalMove,
  whyIllegal,
  whyNotLifted,
} from "./rules.js";
import { cardName, placeName, ruleInWords, say } from "./words.js";

export class Hand {
  /** The cards that are picked up, and where they may go. @type {{source: string, cards: string[], moves: Move[]} | null} */
  chosen = null;
  /** @type {Move | null} */
  #hint = null;
  #board;
  #messages;

  /** @param {Board} board @param {Messages} messages @param {Owner} owner */
  constructor(board, messages, owner) {
    this.#board = board;
    this.#messages = messages;
    this.owner = owner;
  }

  /** For when other cards are about to be shown. */
  letGo() {
    this.#setChosen(null);
    this.showHint(null);
  }

  /** Pick up a card with those on it. @param {string} card */
  choose(card) {
    const position = this.owner.playable();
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
    const position = this.owner.playable();
    if (position) this.#lift(position, source, 1);
  }

  /** Drop the choice, and let carried cards slide back. */
  putBack() {
    this.#setChosen(null);
    if (this.#board.position) this.#board.show(this.#board.position);
  }

  /** Make a card's natural move, or the hinted one. Returns whether it moved. @param {string} card */
  tap(card) {
    const position = this.owner.playable();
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
    const position = this.owner.playable();
    if (!position) {
      this.putBack();
      return false;
    }
    const broken = whyIllegal(position, move);
    if (broken) this.#refuse(broken);
    return !broken && this.owner.make(move);
  }

  /** As `move`, for carried cards. @param {Move} move */
  drop(move) {
    if (!(this.chosen && this.owner.land?.(move, this.chosen.cards))) this.move(move);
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

  /** @param {Hand["chosen"]} chosen */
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
}
