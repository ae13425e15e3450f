/**
 * Tapping and dragging, by mouse, pen or finger.
 *
 * @import { Board, Point } from "./board.js"
 * @import { Hand } from "./hand.js"
 * @import { Move } from "./protocol.js"
 * @typedef {object} Grip
 * @property {number} pointer
 * @property {string} card
 * @property {Point} start
 * @property {Point} corner The board's, on the screen.
 * @property {boolean} dragged Whether the cards have been lifted.
 * @property {number} farthest How far the pointer has been from its start.
 */

import { placeOf } from "./board.js";
import { chosen as choiceOf } from "./choices.js";
import { distance } from "./layout.js";
import { isCell, isIdle } from "./rules.js";

const TAP_PIXELS = 9;
// A thumb slides further than that, and still means a tap.
const SLIDE_PIXELS = 24;
// A double click moves one card, and not the one beneath it too. Windows allows this long for one.
const DOUBLE_CLICK_MS = 500;
const DOUBLE_TAP_MS = 260;
const HOLD_MS = 450;
const REPEAT_MS = 170;
// As a share of a card's width. A drop squarely on the wrong column is not near the next one.
const NEAR = 0.42;

/** @param {Board} board @param {Hand} hand */
export function listenToPointer(board, hand) {
  const { element } = board;
  /** @type {Grip | null} */
  let grip = null;
  let lastTap = { x: 0, y: 0, time: -Infinity };

  /** @param {PointerEvent} event @param {Point} from */
  const offset = (event, from) => ({
    x: event.clientX - from.x,
    y: event.clientY - from.y,
  });

  /** The move that letting go would make or try; none over the card's own pile. @param {Grip} held @param {PointerEvent} event */
  function moveAt(held, event) {
    const spot = board.spots.get(held.card);
    const { chosen } = hand;
    if (!spot || !chosen) return undefined;
    const moved = offset(event, held.start);
    const { width, height } = board.layout;
    const centre = {
      x: spot.x + moved.x + width / 2,
      y: spot.y + moved.y + height / 3,
    };
    const finger = offset(event, held.corner);
    const piles = [...board.layout.piles]
      .map(([pile, box]) => ({
        target: placeOf(pile),
        away: distance(centre, box),
        underFinger: distance(finger, box) === 0,
      }))
      .sort((one, other) => one.away - other.away);
    if (piles[0].target === chosen.source && !piles[0].away) return undefined;
    // One cell is as good as another, so a drop on a full one means the nearest that is free.
    const toCells = isCell(piles[0].target) && !isCell(chosen.source) && piles[0].away < width;
    const legal = piles.find(
      ({ target, away, underFinger }) =>
        (away <= NEAR * width || underFinger || (toCells && isCell(target))) &&
        chosen.moves.some((move) => move.target === target),
    );
    const { target, away } = legal ?? piles[0];
    if (target === chosen.source || (!legal && away > width)) return undefined;
    return { source: chosen.source, target, count: chosen.cards.length };
  }

  /** @param {Move | undefined} move */
  function markDrop(move) {
    const { position } = board;
    const legal = hand.chosen?.moves.filter(({ target }) => target === move?.target) ?? [];
    const useful = legal.filter((each) => position && !isIdle(position, each));
    board.markTargets("under", useful);
  }

  element.addEventListener("pointerdown", (event) => {
    const card = /** @type {HTMLElement} */ (event.target).dataset.card;
    // A finger that only rests on a card gives way to the next.
    if (grip?.dragged || event.button !== 0) return;
    if (!card) {
      const pile = /** @type {HTMLElement} */ (event.target).closest(".pile");
      if (pile instanceof HTMLElement) hand.placeOn(placeOf(pile.dataset.pile ?? ""));
      return;
    }
    const start = { x: event.clientX, y: event.clientY };
    const corner = element.getBoundingClientRect();
    grip = { pointer: event.pointerId, card, start, corner, dragged: false, farthest: 0 };
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    const moved = offset(event, grip.start);
    grip.farthest = Math.max(grip.farthest, Math.hypot(moved.x, moved.y));
    if (!grip.dragged && grip.farthest > (hand.chosen ? SLIDE_PIXELS : TAP_PIXELS)) {
      grip.dragged = true;
      hand.choose(grip.card);
      board.markCards("lifted", hand.chosen?.cards ?? []);
    }
    if (!grip.dragged) return;
    // The choice is gone if the cards could not be lifted, or if the game changed meanwhile.
    if (hand.chosen) {
      board.carry(hand.chosen.cards, moved);
      markDrop(moveAt(grip, event));
    } else grip = null;
  });

  element.addEventListener("pointerup", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    const { card, dragged, farthest } = grip;
    const move = dragged ? moveAt(grip, event) : undefined;
    grip = null;
    if (dragged && !move) hand.putBack();
    if (move) hand.drop(move);
    else if (farthest >= SLIDE_PIXELS) return;
    else if (choiceOf("tap") === "choose") hand.pickOrPlace(card);
    else {
      const { x, y } = offset(event, lastTap);
      const limit = event.pointerType === "mouse" ? DOUBLE_CLICK_MS : DOUBLE_TAP_MS;
      const soon = event.timeStamp - lastTap.time < limit;
      if (soon && Math.hypot(x, y) < TAP_PIXELS) return;
      lastTap = { x: event.clientX, y: event.clientY, time: event.timeStamp };
      hand.tap(card);
    }
  });

  element.addEventListener("pointercancel", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    grip = null;
    hand.putBack();
  });

  // A long press on a card would otherwise open the phone's menu.
  element.addEventListener("contextmenu", (event) => grip && event.preventDefault());
}

/** A click does it once, and holding does it again and again. @param {HTMLElement} button @param {() => void} run */
export function repeatWhileHeld(button, run) {
  let timer = 0;
  let repeated = false;
  function again() {
    if (button.ariaDisabled === "true") return;
    repeated = true;
    timer = setTimeout(again, REPEAT_MS);
    run();
  }
  button.addEventListener("pointerdown", () => {
    repeated = false;
    clearTimeout(timer);
    timer = setTimeout(again, HOLD_MS);
  });
  for (const type of ["pointerup", "pointerleave", "pointercancel"]) {
    button.addEventListener(type, () => clearTimeout(timer));
  }
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  // A key's click has no `detail`.
  button.addEventListener("click", ({ detail }) => (repeated && detail) || run());
}
