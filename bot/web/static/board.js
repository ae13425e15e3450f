/**
 * The piles and cards on the screen. Each glide is worked out from where a card was and now is.
 *
 * @import { Box, Layout, Spot } from "./layout.js"
 * @import { Move, Position } from "./rules.js"
 * @typedef {{x: number, y: number}} Point
 */

import { makeFace } from "./card.js";
import { byId, drawing, make, prefersStillness } from "./dom.js";
import { layOut, spotsOf } from "./layout.js";
import {
  afterMove,
  cardsAt,
  DECK,
  HOME,
  isCell,
  isColumn,
  pilesWanting,
  SUITS,
  wantedBy,
} from "./rules.js";
import { capitalised, cardName, language, placeName, say, wantedName } from "./words.js";

const GLIDE_MS = 220;
const EASING = "cubic-bezier(0.2, 0.7, 0.2, 1)";
const CASCADE_GAP_MS = 110;
const LONGEST_CASCADE_MS = 1900;
const DEAL_GAP_MS = 9;
const IN_FLIGHT = 100;
const PANEL_MARGIN = 8;
// table.css has the same query.
const SIDEWAYS = matchMedia("(orientation: landscape) and (max-height: 520px)");

/** @param {string} pile */
export const placeOf = (pile) => (pile[0] === HOME ? HOME : pile);

export class Board {
  element = byId("board");
  /** @type {Position | null} */
  position = null;
  /** @type {Layout} */
  layout = { width: 0, height: 0, piles: new Map() };
  /** @type {Map<string, Spot>} */
  spots = new Map();
  /** When the last card that is on its way will land, by `performance.now`. */
  stillAt = 0;
  #cards = new Map(DECK.map((card) => [card, makeCard(card)]));
  /** @type {Map<string, HTMLElement>} */
  #piles = new Map();
  #shape = "";
  #covered = 0;

  constructor() {
    new ResizeObserver(() => {
      this.#shape = "";
      if (this.position) this.show(this.position);
    }).observe(this.element);
  }

  /** Long columns close up while any of these lies over their feet. @param {HTMLElement[]} panels */
  makeRoomFor(...panels) {
    const observer = new ResizeObserver(() => {
      // A warning soon goes, and cards that shifted under a finger would be worse.
      const lasting = panels.filter((panel) => panel.offsetHeight && !panel.matches(".warning"));
      const covered = Math.max(0, ...lasting.map((panel) => panel.offsetHeight + PANEL_MARGIN));
      if (covered === this.#covered) return;
      this.#covered = covered;
      if (this.position) this.show(this.position);
    });
    for (const panel of panels) observer.observe(panel);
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
    const before = this.spots;
    const seen = new Map(DECK.map((card) => [card, this.#seenAt(card)]));
    const rebuilt = this.#buildPiles(position);
    const legs = this.position && !rebuilt ? this.#legs(this.position, by) : new Map();
    const still = prefersStillness() || (rebuilt && !dealt);
    this.position = position;
    this.spots = spotsOf(this.layout, position, this.#covered);
    for (const [card, spot] of this.spots) {
      const old = rebuilt ? undefined : before.get(card);
      const element = this.card(card);
      const stays = old?.x === spot.x && old.y === spot.y && !element.style.transform;
      this.#put(card, spot, old);
      if (stays && !dealt) continue;
      element.style.transform = "";
      for (const animation of element.getAnimations()) animation.cancel();
      const from = seen.get(card);
      if (still) continue;
      if (dealt) this.#deal(card, spot);
      else if (from && old) this.#glide(card, { ...old, ...from }, spot, legs.get(card));
    }
    this.#describe(position);
    if (hadFocus && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }

  /** Hold cards under a finger, that far from their spots. @param {string[]} cards @param {Point} offset */
  carry(cards, { x, y }) {
    for (const card of cards) {
      const element = this.card(card);
      if (!element.style.transform) {
        for (const animation of element.getAnimations()) animation.cancel();
      }
      element.style.transform = `translate(${x}px, ${y}px)`;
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

  /** @param {string[]} cards */
  shake(cards) {
    if (prefersStillness()) return;
    const frames = [0, -4, 4, -3, 2, 0].map((x) => ({ translate: `${x}px` }));
    for (const card of cards) this.card(card).animate(frames, 260);
  }

  /** Where a card is at this instant, even in flight. @param {string} card @returns {Point | undefined} */
  #seenAt(card) {
    const spot = this.spots.get(card);
    const element = this.card(card);
    if (!spot) return undefined;
    const moving = element.style.transform || performance.now() < this.stillAt + GLIDE_MS;
    const { e, f } = new DOMMatrix(moving ? getComputedStyle(element).transform : undefined);
    return { x: spot.x + e, y: spot.y + f };
  }

  /** Returns whether the piles had to be made anew. @param {Position} position */
  #buildPiles(position) {
    const shape = `${position.cells.length} ${position.foundations.length} ${language}`;
    if (shape === this.#shape) return false;
    this.#shape = shape;
    const { clientWidth: width, clientHeight: height } = this.element;
    this.layout = layOut({ width, height }, position, SIDEWAYS.matches);
    const { piles } = this.layout;
    this.#piles = new Map([...piles].map(([pile, box]) => [pile, makePile(pile, box, position)]));
    this.element.replaceChildren(...this.#piles.values());
    const { style } = /** @type {HTMLElement} */ (this.element.parentElement);
    style.setProperty("--width", `${this.layout.width}px`);
    style.setProperty("--height", `${this.layout.height}px`);
    style.setProperty("--tray-height", `${(piles.get("f0")?.y ?? 0) + this.layout.height + 7}px`);
    style.setProperty("--columns-left", `${piles.get("1")?.x}px`);
    return true;
  }

  /**
   * When each card sets off for its last stop, and where it rests on the way if it moves twice.
   * @param {Position} start @param {Move[]} moves
   */
  #legs(start, moves) {
    /** @type {Map<string, {delay: number, via?: Point}>} */
    const legs = new Map();
    const gap = Math.min(CASCADE_GAP_MS, LONGEST_CASCADE_MS / moves.length);
    let position = start;
    for (const [index, move] of moves.entries()) {
      for (const card of cardsAt(position, move.source).slice(-move.count)) {
        const via = legs.has(card)
          ? spotsOf(this.layout, position, this.#covered).get(card)
          : undefined;
        legs.set(card, {
          delay: index && GLIDE_MS * 0.7 + (index - 1) * gap,
          via,
        });
      }
      position = afterMove(position, move);
    }
    return legs;
  }

  /** @param {string} card @param {Spot} spot @param {Spot | undefined} old */
  #put(card, spot, old) {
    const element = this.card(card);
    const pile = this.pile(spot.pile);
    // The pile's first child is its empty place.
    const next = pile.children[spot.depth + 1] ?? null;
    if (next !== element) pile.insertBefore(element, next);
    const same = old?.pile === spot.pile && old.depth === spot.depth;
    if (same && old.y === spot.y && old.height === spot.height && old.print === spot.print) return;
    element.style.top = `${spot.y - (this.layout.piles.get(spot.pile)?.y ?? 0)}px`;
    element.style.height = `${spot.height}px`;
    element.style.setProperty("--depth", String(spot.depth + 1));
    element.style.setProperty("--print", `${spot.print}px`);
  }

  /** @param {string} card @param {Spot} from @param {Spot} to @param {{delay: number, via?: Point}} [leg] */
  #glide(card, from, to, { delay, via } = { delay: 0 }) {
    const element = this.card(card);
    const duration = delay + GLIDE_MS;
    /** @param {Point} point @param {number} time */
    const at = ({ x, y }, time) => ({
      transform: `translate(${x - to.x}px, ${y - to.y}px)`,
      offset: time / duration,
      easing: EASING,
    });
    const rest = via ?? from;
    const frames = [at(from, 0), at(rest, Math.min(delay, GLIDE_MS)), at(rest, delay)];
    element.animate([...frames, at(to, duration)], duration);
    this.stillAt = Math.max(this.stillAt, performance.now() + duration);
    if (from.pile === to.pile && from.x === to.x) return;
    // A card that waits its turn still lies in its old pile, but must not take that pile's taps.
    const waiting = {
      zIndex: via ? IN_FLIGHT : from.depth + 1,
      pointerEvents: "none",
    };
    const zIndex = IN_FLIGHT + to.depth;
    const flying = placeOf(to.pile) === HOME ? { ...waiting, zIndex } : { zIndex };
    if (delay) element.animate([waiting, waiting], delay);
    element.animate([flying, flying], { delay, duration: GLIDE_MS });
  }

  /** @param {string} card @param {Spot} spot */
  #deal(card, spot) {
    const column = isColumn(spot.pile) ? Number(spot.pile) : 0;
    const delay = (8 * spot.depth + column) * DEAL_GAP_MS;
    const x = this.element.clientWidth / 2 - spot.x;
    const start = {
      transform: `translate(${x}px, ${this.element.clientHeight - spot.y}px)`,
    };
    const timing = { delay, duration: 1.4 * GLIDE_MS, easing: EASING };
    this.card(card).animate([start, { transform: "none" }], {
      ...timing,
      fill: "backwards",
    });
    this.stillAt = Math.max(this.stillAt, performance.now() + delay + timing.duration);
  }

  /** Names for a screen reader, one stop of Tab for each pile, and the marks on wanted cards. @param {Position} position */
  #describe(position) {
    for (const [pile, element] of this.#piles) {
      const [empty, ...cards] = /** @type {HTMLElement[]} */ ([...element.children]);
      const atHome = placeOf(pile) === HOME;
      setReachable(empty, !cards.length);
      if (atHome) describeFoundation(element, position, Number(pile[1]));
      for (const [depth, each] of cards.entries()) {
        const card = each.dataset.card ?? "";
        const covering = cards.length - 1 - depth;
        const key = covering ? "table.covered" : "table.free";
        const label = say(key, {
          card: cardName(card),
          place: placeName(placeOf(pile)),
          covering,
        });
        if (each.ariaLabel !== label) each.ariaLabel = label;
        each.tabIndex = covering ? -1 : 0;
        setReachable(each, !(atHome && covering));
        each.classList.toggle("wanted", pilesWanting(position, card).length > 0);
      }
    }
  }
}

/** It stays visible, since the card that covers it may still be on its way. @param {HTMLElement} element @param {boolean} reachable */
function setReachable(element, reachable) {
  element.inert = !reachable;
  element.ariaHidden = reachable ? null : "true";
}

/** @param {string} card */
function makeCard(card) {
  const element = make("button", { type: "button", className: "card" }, makeFace(card));
  element.dataset.card = card;
  return element;
}

/** @param {string} pile @param {Box} box @param {Position} position */
function makePile(pile, { x, y, width, height }, position) {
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
  Object.assign(element.style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
  return element;
}

/** HalfCell's top cards do not show how far their piles are. @param {HTMLElement} element @param {Position} position @param {number} index */
function describeFoundation(element, position, index) {
  const wanted = wantedBy(position, index);
  const height = position.foundations[index].length;
  const size = DECK.length / position.foundations.length;
  const facts = { height, size, wanted: wanted ? wantedName(wanted) : "" };
  const progress = say(wanted ? "text.twin_pile" : "text.twin_pile_done", facts);
  element.ariaLabel = say("text.home", { piles: progress });
  if (position.rules.twinFoundations) element.dataset.label = `${height}/${size}`;
}
