/**
 * The piles and cards on the screen. Each glide is worked out from where a card was and now is.
 *
 * @import { Arrow } from "./arrows.js"
 * @import { Layout, Spot } from "./layout.js"
 * @import { Move, Position } from "./protocol.js"
 * @typedef {{x: number, y: number}} Point
 */

import { drawArrow } from "./arrows.js";
import { makeFace } from "./card.js";
import { chosen, onChoice } from "./choices.js";
import { byId, drawing, make, prefersStillness, shape } from "./dom.js";
import * as feedback from "./feedback.js";
import { FULL_PRINT, layOut, spotsOf } from "./layout.js";
import {
  afterMove,
  cardsAt,
  DECK,
  HOME,
  isCell,
  isColumn,
  matches,
  pilesWanting,
  RANKS,
  SUITS,
  wantedBy,
} from "./rules.js";
import { capitalised, cardName, language, placeName, rankLabel, say, wantedName } from "./words.js";

/** @type {Record<string, number>} */
const GLIDE_MS = { slow: 380, normal: 220, fast: 120, none: 0 };
const EASING = "cubic-bezier(0.2, 0.7, 0.2, 1)";
const LONGEST_CASCADE_MS = 1900;
const IN_FLIGHT = 100;
const PANEL_MARGIN = 8;
// table.css has the same query.
const SIDEWAYS = matchMedia("(orientation: landscape) and (max-height: 520px)");

const glideMs = () => (prefersStillness() ? 0 : GLIDE_MS[chosen("glide")]);

/** @param {string} pile */
export const placeOf = (pile) => (pile[0] === HOME ? HOME : pile);

export class Board {
  element = byId("board");
  /** @type {Position | null} */
  position = null;
  layout = /** @type {Layout} */ ({ width: 0, height: 0, piles: new Map() });
  /** @type {Map<string, Spot>} */
  spots = new Map();
  /** When the last card that is on its way will land, by `performance.now`. */
  stillAt = 0;
  #cards = new Map(DECK.map((card) => [card, makeCard(card)]));
  /** @type {Map<string, HTMLElement>} */
  #piles = new Map();
  /** @type {Arrow[]} */
  #arrows = [];
  #arrowLayer = shape("svg", { class: "arrows", "aria-hidden": "true" });
  #shape = "";
  #covered = 0;
  /** How far each card under a finger is from its spot. @type {Map<string, Point>} */
  #carried = new Map();
  /** @type {Map<string, {animation: Animation, takeOff: number}>} */
  #flights = new Map();

  constructor() {
    const fitAgain = () => {
      if (!this.position) return;
      this.#fit(this.position);
      this.show(this.position);
    };
    new ResizeObserver(fitAgain).observe(this.element);
    onChoice(fitAgain);
  }

  /** Long columns close up while this lies over their feet. @param {HTMLElement} panels */
  makeRoomFor(panels) {
    new ResizeObserver(() => {
      const beside =
        panels.getBoundingClientRect().left >= this.element.getBoundingClientRect().right;
      // A warning soon goes, and cards that shifted under a finger would be worse.
      const passing = panels.querySelector(".warning") && panels.querySelector("[hidden]");
      const { offsetHeight } = panels;
      // A result stands in the middle, and would leave the columns no room at all.
      const inMiddle = panels.querySelector(".result")?.clientHeight;
      const covered =
        beside || passing || inMiddle || !offsetHeight ? 0 : offsetHeight + PANEL_MARGIN;
      if (covered === this.#covered) return;
      this.#covered = covered;
      if (this.position) this.show(this.position);
    }).observe(panels);
  }

  /** @param {string} card */
  card(card) {
    return /** @type {HTMLButtonElement} */ (this.#cards.get(card));
  }

  /** @param {string} pile */
  pile(pile) {
    return /** @type {HTMLElement} */ (this.#piles.get(pile));
  }

  /** The pile that a legal move's cards would land on. @param {Move} move */
  pileFor({ source, target }) {
    if (target !== HOME || !this.position) return target;
    return HOME + pilesWanting(this.position, cardsAt(this.position, source).slice(-1)[0])[0];
  }

  /**
   * @param {Position} position
   * @param {{by?: Move[], dealt?: boolean}} how
   *   `by` leads from the position on show to this one, and is played one move after another.
   */
  show(position, { by = [], dealt = false } = {}) {
    const focused = document.activeElement;
    const hadFocus = this.element.contains(focused);
    const rebuilt = this.#buildPiles(position);
    const legs = this.position && !rebuilt ? this.#legs(this.position, by) : new Map();
    const still = !glideMs() || (rebuilt && !dealt);
    const before = rebuilt ? new Map() : this.spots;
    const spots = spotsOf(this.layout, position, this.#covered);
    // All are read before any is changed, since each read after a change would restyle the page.
    const moving = [...spots]
      .filter(
        ([card, spot]) => dealt || this.#carried.has(card) || !sameSpot(before.get(card), spot),
      )
      .map(([card, spot]) => ({ card, spot, from: this.#seenAt(card, before.get(card)) }));
    if (dealt) feedback.dealt();
    else if (by.length && this.position) feedback.moved(ranksSentHome(this.position, position));
    this.position = position;
    this.spots = spots;
    // A lesson is played with only some of the cards.
    for (const [card, element] of this.#cards) if (!spots.has(card)) element.remove();
    for (const { card, spot, from } of moving) {
      this.#put(card, spot);
      if (!dealt && !this.#carried.has(card) && samePoint(before.get(card), spot)) continue;
      this.#stop(card);
      if (still) continue;
      if (dealt) this.#deal(card, spot);
      else if (from) this.#glide(card, from, spot, legs.get(card));
    }
    this.#carried.clear();
    const touched = moving.flatMap(({ spot, from }) => [spot.pile, from?.pile]);
    for (const pile of this.#piles.keys()) {
      if (rebuilt || touched.includes(pile)) this.#describe(pile, position);
    }
    const wanted = [...position.foundations.keys()].map((pile) => wantedBy(position, pile));
    this.markCards(
      "wanted",
      DECK.filter((card) => wanted.some((each) => matches(each, card))),
    );
    if (this.#arrows.length) this.showArrows(this.#arrows);
    if (hadFocus && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** Hold cards under a finger, that far from their spots. @param {string[]} cards @param {Point} offset */
  carry(cards, { x, y }) {
    for (const [index, card] of cards.entries()) {
      this.#stop(card);
      this.card(card).style.zIndex = String(2 * IN_FLIGHT + index);
      this.#carried.set(card, { x, y });
      this.card(card).style.transform = `translate(${x}px, ${y}px)`;
    }
  }

  /** Send carried cards gliding to where they will lie, and change nothing else. @param {string[]} cards @param {Position} after */
  land(cards, after) {
    const spots = spotsOf(this.layout, after, this.#covered);
    for (const card of cards) {
      const [from, to] = [this.spots.get(card), spots.get(card)];
      if (!from || !to) continue;
      const transform = `translate(${to.x - from.x}px, ${to.y - from.y}px)`;
      const timing = { duration: glideMs(), easing: EASING };
      const animation = this.card(card).animate({ transform }, { ...timing, fill: "forwards" });
      this.#flights.set(card, { animation, takeOff: 0 });
    }
  }

  /** Give a class to these cards, and take it from all others. @param {string} name @param {string[]} cards */
  markCards(name, cards) {
    for (const [card, element] of this.#cards) element.classList.toggle(name, cards.includes(card));
  }

  /** Likewise to where these moves would land. @param {string} name @param {Move[]} moves */
  markTargets(name, moves) {
    const piles = moves.map((move) => this.pileFor(move));
    for (const [pile, element] of this.#piles) element.classList.toggle(name, piles.includes(pile));
  }

  /** They stay until others are given. @param {Arrow[]} arrows */
  showArrows(arrows) {
    this.#arrows = arrows;
    this.#arrowLayer.replaceChildren(...arrows.map((each, index) => drawArrow(this, each, index)));
    if (arrows.length) this.element.append(this.#arrowLayer);
  }

  /** @param {string[]} cards */
  shake(cards) {
    if (prefersStillness()) return;
    const frames = [0, -4, 4, -3, 2, 0].map((x) => ({ translate: `${x}px` }));
    for (const card of cards) this.card(card).animate(frames, 260);
  }

  /** Where a card is at this instant, even in flight. @param {string} card @param {Spot | undefined} spot */
  #seenAt(card, spot) {
    let offset = this.#carried.get(card) ?? { x: 0, y: 0 };
    if (this.#flights.has(card)) {
      const { e, f } = new DOMMatrix(getComputedStyle(this.card(card)).transform);
      offset = { x: e, y: f };
    }
    return spot && { ...spot, x: spot.x + offset.x, y: spot.y + offset.y };
  }

  /** @param {string} card @param {Animation} animation @param {number} takeOff A timer. */
  #fly(card, animation, takeOff = 0) {
    this.#flights.set(card, { animation, takeOff });
    animation.onfinish = () => this.#stop(card);
  }

  /** Let a card lie in its spot. @param {string} card */
  #stop(card) {
    const flight = this.#flights.get(card);
    if (flight) {
      clearTimeout(flight.takeOff);
      flight.animation.onfinish = null;
      flight.animation.cancel();
    }
    this.#flights.delete(card);
    const zIndex = String((this.spots.get(card)?.depth ?? 0) + 1);
    Object.assign(this.card(card).style, { transform: "", pointerEvents: "", zIndex });
  }

  /** Returns whether the piles had to be made anew. @param {Position} position */
  #buildPiles(position) {
    const form = `${position.cells.length} ${position.foundations.length} ${language}`;
    if (form === this.#shape) return false;
    this.#shape = form;
    const piles = this.#layOut(position).piles.keys();
    this.#piles = new Map([...piles].map((pile) => [pile, makePile(pile, position)]));
    this.element.replaceChildren(...this.#piles.values());
    this.#fit(position);
    return true;
  }

  /** @param {Position} position */
  #layOut(position) {
    const [deck, cells, side] = [chosen("deck"), chosen("cells"), chosen("side")];
    return layOut(this.element, position, { sideways: SIDEWAYS.matches, deck, cells, side });
  }

  /** Size and place the piles for the room that the board has now. @param {Position} position */
  #fit(position) {
    const wasClassic = Boolean(this.layout.classic);
    this.layout = this.#layOut(position);
    // Each card is put in its spot anew, and none glides there.
    this.spots = new Map();
    if (this.layout.classic !== wasClassic) {
      for (const [card, element] of this.#cards)
        element.replaceChildren(makeFace(card, !wasClassic));
    }
    const { piles, width, height } = this.layout;
    for (const [pile, box] of piles) {
      Object.assign(this.pile(pile).style, {
        left: `${box.x}px`,
        top: `${box.y}px`,
        width: `${box.width}px`,
        height: `${box.height}px`,
      });
    }
    const { style, dataset } = /** @type {HTMLElement} */ (this.element.parentElement);
    const { tray, felt } = this.layout;
    dataset.tray = SIDEWAYS.matches ? "beside" : "across";
    style.setProperty("--width", `${width}px`);
    style.setProperty("--height", `${height}px`);
    for (const [name, box] of Object.entries({ tray, felt })) {
      for (const [side, pixels] of Object.entries(box)) {
        style.setProperty(`--${name}-${side}`, `${pixels}px`);
      }
    }
  }

  /**
   * When each card sets off for its last stop, and where it rests on the way if it moves twice.
   * @param {Position} start @param {Move[]} moves
   */
  #legs(start, moves) {
    /** @type {Map<string, {delay: number, via?: Point}>} */
    const legs = new Map();
    const gap = Math.min(glideMs() / 2, LONGEST_CASCADE_MS / moves.length);
    let position = start;
    for (const [index, move] of moves.entries()) {
      for (const card of cardsAt(position, move.source).slice(-move.count)) {
        const via = legs.has(card)
          ? spotsOf(this.layout, position, this.#covered).get(card)
          : undefined;
        legs.set(card, {
          delay: index && glideMs() * 0.7 + (index - 1) * gap,
          via,
        });
      }
      position = afterMove(position, move);
    }
    return legs;
  }

  /** @param {string} card @param {Spot} spot */
  #put(card, spot) {
    const element = this.card(card);
    const pile = this.pile(spot.pile);
    // The pile's first child is its empty place.
    const next = pile.children[spot.depth + 1] ?? null;
    if (next !== element) pile.insertBefore(element, next);
    element.style.top = `${spot.y - (this.layout.piles.get(spot.pile)?.y ?? 0)}px`;
    element.style.height = `${spot.height}px`;
    element.classList.toggle("short", spot.short);
    const index = element.querySelector(".index");
    if (index instanceof HTMLElement) index.style.fontSize = `${spot.print}px`;
    else element.style.setProperty("--print", String(spot.print / (FULL_PRINT * spot.width)));
  }

  /** @param {string} card @param {Spot} from @param {Spot} to @param {{delay: number, via?: Point}} [leg] */
  #glide(card, from, to, { delay, via } = { delay: 0 }) {
    const element = this.card(card);
    const duration = delay + glideMs();
    /** @param {Point} point @param {number} time */
    const at = ({ x, y }, time) => ({
      transform: `translate(${x - to.x}px, ${y - to.y}px)`,
      offset: time / duration,
      easing: EASING,
    });
    const rest = via ?? from;
    const frames = [at(from, 0), at(rest, Math.min(delay, glideMs())), at(rest, delay)];
    const flight = element.animate([...frames, at(to, duration)], duration);
    this.stillAt = Math.max(this.stillAt, performance.now() + duration);
    if (from.pile === to.pile && from.x === to.x) return this.#fly(card, flight);
    const { style } = element;
    // A card that waits its turn still lies in its old pile, but must not take that pile's taps.
    if (placeOf(to.pile) === HOME) style.pointerEvents = "none";
    style.zIndex = String(delay && !via ? from.depth + 1 : IN_FLIGHT + to.depth);
    const takeOff = () => style.setProperty("z-index", String(IN_FLIGHT + to.depth));
    this.#fly(card, flight, delay && setTimeout(takeOff, delay));
  }

  /** @param {string} card @param {Spot} spot */
  #deal(card, spot) {
    const column = isColumn(spot.pile) ? Number(spot.pile) : 0;
    const delay = ((8 * spot.depth + column) * glideMs()) / 16;
    const { clientWidth, clientHeight } = this.element;
    // The pack fans out from the foot of the table, and each card turns as it flies.
    const from = { x: (clientWidth - spot.width) / 2 - spot.x, y: clientHeight - spot.y };
    const turn = (column - 4.5) * 32;
    const frames = [
      { transform: `translate(${from.x}px, ${from.y}px) rotate(${-turn}deg)` },
      { transform: `translate(0, -6px) rotate(${turn / 24}deg) scale(1.06)`, offset: 0.8 },
      { transform: "none" },
    ];
    const timing = { delay, duration: 2 * glideMs(), easing: "ease-out" };
    this.#fly(card, this.card(card).animate(frames, { ...timing, fill: "backwards" }));
    this.stillAt = Math.max(this.stillAt, performance.now() + delay + timing.duration);
  }

  /** Names for a screen reader, and one stop of Tab. @param {string} pile @param {Position} position */
  #describe(pile, position) {
    const element = this.pile(pile);
    const [empty, ...cards] = /** @type {HTMLElement[]} */ ([...element.children]);
    const place = placeName(placeOf(pile));
    const atHome = placeOf(pile) === HOME;
    setReachable(empty, !cards.length);
    if (atHome) describeFoundation(element, position, Number(pile[1]));
    for (const [depth, each] of cards.entries()) {
      const covering = cards.length - 1 - depth;
      const facts = { card: cardName(each.dataset.card ?? ""), place, covering };
      each.ariaLabel = say(covering ? "table.covered" : "table.free", facts);
      each.tabIndex = covering ? -1 : 0;
      setReachable(each, !(atHome && covering));
    }
  }
}

/** @param {Spot | undefined} one @param {Spot} other */
const samePoint = (one, other) => one?.x === other.x && one.y === other.y;

/** @param {Spot | undefined} one @param {Spot} other */
const sameSpot = (one, other) =>
  samePoint(one, other) &&
  one?.height === other.height &&
  one.depth === other.depth &&
  one.short === other.short &&
  one.print === other.print;

/** It stays visible, since the card that covers it may still be on its way. @param {HTMLElement} element @param {boolean} reachable */
function setReachable(element, reachable) {
  element.inert = !reachable;
  element.ariaHidden = reachable ? null : "true";
}

/** @param {string} card */
function makeCard(card) {
  const element = make("button", { type: "button", className: "card" }, makeFace(card, false));
  element.dataset.card = card;
  return element;
}

/** @param {string} pile @param {Position} position */
function makePile(pile, position) {
  const place = placeOf(pile);
  const name = capitalised(placeName(place));
  const ariaLabel = `${name}, ${say("text.empty")}`;
  const empty = make("button", {
    type: "button",
    className: "empty",
    ariaLabel,
  });
  const element = make("div", { className: "pile", role: "group", ariaLabel: name }, empty);
  Object.assign(element.dataset, { place, pile, label: place });
  if (isCell(place)) element.dataset.key = "abcd"[Number(place[1]) - 1];
  if (place === HOME) {
    const index = Number(pile[1]);
    const suits = position.rules.twinFoundations ? ["DH", "CS"][index] : SUITS[index];
    empty.append(...[...suits].map((suit) => drawing(`pip-${suit}`)));
    element.dataset.label = index ? "" : say("picture.home");
  }
  return element;
}

/** HalfCell's top cards do not show which card comes next. @param {HTMLElement} element @param {Position} position @param {number} index */
function describeFoundation(element, position, index) {
  const wanted = wantedBy(position, index);
  const height = position.foundations[index].length;
  const size = DECK.length / position.foundations.length;
  const facts = { height, size, wanted: wanted ? wantedName(wanted) : "" };
  const progress = say(wanted ? "text.twin_pile" : "text.twin_pile_done", facts);
  element.ariaLabel = say("text.home", { piles: progress });
  if (!position.rules.twinFoundations) return;
  const suits = wanted?.red ? "♦\ufe0e♥\ufe0e" : "♣\ufe0e♠\ufe0e";
  element.dataset.label = wanted ? `→${rankLabel(RANKS[wanted.rank - 1])}${suits}` : "";
}

/** @param {Position} before @param {Position} after */
function ranksSentHome(before, after) {
  const home = before.foundations.flat();
  const sent = after.foundations.flat().filter((card) => !home.includes(card));
  return sent.map(([rank]) => RANKS.indexOf(rank) + 1).sort((one, other) => one - other);
}
