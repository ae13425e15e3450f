/**
 * Playing by keys: moving the focus, choosing and placing cards, and typed standard notation.
 *
 * @import { Board } from "./board.js"
 * @import { Hand } from "./hand.js"
 * @import { Move } from "./protocol.js"
 */

import { placeOf } from "./board.js";
import { COLUMNS, cardsAt, HOME, isColumn, moveBetween } from "./rules.js";

/** @type {Record<string, string | undefined>} */
const SOURCES = {
  ...Object.fromEntries(COLUMNS.map((column) => [column, column])),
  a: "c1",
  b: "c2",
  c: "c3",
  d: "c4",
};
/** @type {Record<string, string | undefined>} */
const TARGETS = { ...SOURCES, h: HOME, f: HOME };
// How long a move into an empty column waits for a count, as in `26v4`.
const COUNT_MS = 700;

/** On a keyboard without Latin letters, a key counts as the one in its place. @param {KeyboardEvent} event */
function latinKey({ key, code }) {
  const foreign = /^\P{ASCII}$/u.test(key) && code.startsWith("Key");
  return (foreign ? code.slice(-1) : key).toLowerCase();
}

/** Only someone who types needs them. */
export const showPlaceNames = () => document.body.classList.add("typing");

/** @param {Board} board @param {Hand} hand @param {Record<string, () => unknown>} shortcuts */
export function listenToKeys(board, hand, shortcuts) {
  /** The first half of a typed move. */
  let source = "";
  /** @type {{move: Move, counting: boolean, timer: number} | null} */
  let awaitingCount = null;
  /** Spaces between typed moves must not choose a card. */
  let typing = false;

  function makeAwaited(count = 0) {
    if (!awaitingCount) return;
    const { move, timer } = awaitingCount;
    clearTimeout(timer);
    awaitingCount = null;
    if (hand.chosen) hand.move({ ...move, count: count || move.count });
  }

  /** Returns whether the key belongs to a typed move. @param {string} key */
  function type(key) {
    if (awaitingCount?.counting && /^[1-9a-d]$/.test(key)) {
      makeAwaited(Number.parseInt(key, 16));
      return true;
    }
    if (awaitingCount && key === "v") {
      clearTimeout(awaitingCount.timer);
      awaitingCount.counting = true;
      return true;
    }
    makeAwaited();
    const { position } = board;
    const from = hand.chosen?.source === source ? source : "";
    const place = (from ? TARGETS : SOURCES)[key];
    source = "";
    if (!place || !position) return typing && (key === " " || key === ",");
    if (!from) {
      source = place;
      hand.chooseFrom(place);
      return true;
    }
    const move = moveBetween(position, from, place);
    const takesCount = isColumn(place) && !cardsAt(position, place).length;
    // One card need not wait, but a `v1` after it must still not begin the next move.
    if (!takesCount || move.count === 1) hand.move(move);
    if (takesCount) {
      awaitingCount = { move, counting: false, timer: setTimeout(makeAwaited, COUNT_MS) };
    }
    return true;
  }

  /** Space chooses the card and Enter moves it; with cards chosen, both put them here. @param {HTMLElement} element @param {boolean} onlyChoose */
  function press(element, onlyChoose) {
    const { card } = element.dataset;
    const target = placeOf(element.parentElement?.dataset.pile ?? "");
    const { chosen } = hand;
    if (chosen && chosen.source !== target) {
      const [head] = chosen.cards;
      const moved = hand.move({
        source: chosen.source,
        target,
        count: chosen.cards.length,
      });
      if (moved) focusPile(board.spots.get(head)?.pile ?? "1");
    } else if (card && onlyChoose) {
      if (chosen?.cards[0] === card) hand.putBack();
      else hand.choose(card);
    } else if (card && hand.tap(card)) focusPile(target);
  }

  /** @param {string} pile */
  function focusPile(pile, depth = Infinity) {
    const { children } = board.pile(pile);
    const index = isColumn(pile) ? Math.min(depth + 1, children.length - 1) : children.length - 1;
    /** @type {HTMLElement} */ (children[index]).focus();
  }

  /** @param {string} key */
  function step(key) {
    const focused = document.activeElement;
    const pile = focused?.parentElement?.dataset.pile;
    if (!pile || !(focused instanceof HTMLElement)) return focusPile("1");
    const above = [...board.layout.piles.keys()].filter((each) => !isColumn(each));
    const row = isColumn(pile) ? COLUMNS : above;
    const index = row.indexOf(pile);
    const depth = board.spots.get(focused.dataset.card ?? "")?.depth ?? 0;
    const sideways = { arrowleft: -1, arrowright: 1 }[key];
    if (sideways) focusPile(row[(index + sideways + row.length) % row.length]);
    else if (row === above) focusPile(key === "arrowdown" ? COLUMNS[index] : pile, 0);
    else if (key === "arrowdown") focusPile(pile, depth + 1);
    else if (depth) focusPile(pile, depth - 1);
    else focusPile(above[Math.min(index, above.length - 1)]);
  }

  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const elsewhere =
      document.querySelector("dialog[open], main[inert]") || target.closest("#side");
    if (elsewhere || event.altKey || !board.position) return;
    const key = latinKey(event);
    if (["shift", "control", "meta"].includes(key)) return;
    const withControl = event.ctrlKey || event.metaKey;
    typing = !withControl && type(key);
    const name = withControl ? `control ${event.shiftKey ? "shift " : ""}${key}` : key;
    if (typing) {
      event.preventDefault();
      showPlaceNames();
    } else if (name.startsWith("arrow")) {
      event.preventDefault();
      step(key);
    } else if ((name === " " || name === "enter") && board.element.contains(target)) {
      event.preventDefault();
      press(target, key === " ");
    } else if (name in shortcuts) {
      event.preventDefault();
      shortcuts[name]();
    }
  });

  // Firefox clicks a button when Space is let go, even if its press was handled.
  board.element.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());

  // A screen reader or a switch activates a card by a click that no pointer made.
  board.element.addEventListener("click", (event) => {
    const { target } = event;
    if (!event.detail && target instanceof HTMLButtonElement) press(target, false);
  });
}
