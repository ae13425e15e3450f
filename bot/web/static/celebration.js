/**
 * A win: the cards leap from the foundations, Kings first, and bounce off the table.
 *
 * @import { Board } from "./board.js"
 * @import { Spot } from "./layout.js"
 */

import { makeFace } from "./card.js";
import { byId, make, prefersStillness } from "./dom.js";

const GAP_MS = 70;
const FRAME_MS = 1000 / 30;
const MOST_FRAMES = 110;
const BOUNCE = 0.72;
// On a phone the result covers most of the table.
const RESULT_AFTER_MS = 2200;

/** @type {number[]} */
let timers = [];

export function stopCelebrating() {
  timers.forEach(clearTimeout);
  timers = [];
  byId("ending").style.removeProperty("--wait");
  byId("celebration").replaceChildren();
  for (const card of document.querySelectorAll(".leapt")) card.classList.remove("leapt");
}

/** It starts when the last card has landed, and takes no input away. @param {Board} board */
export function celebrate(board) {
  const wait = Math.max(board.stillAt - performance.now(), 0);
  if (prefersStillness()) return;
  const { style } = byId("ending");
  style.setProperty("--wait", `${wait + RESULT_AFTER_MS}ms`);
  // Whoever has seen enough gets the result at once.
  const skip = () => style.removeProperty("--wait");
  for (const type of ["click", "keydown"]) {
    timers.push(setTimeout(() => addEventListener(type, skip, { once: true })));
  }
  timers.push(
    setTimeout(stopCelebrating, wait + board.spots.size * GAP_MS + MOST_FRAMES * FRAME_MS),
  );
  const leaps = [...board.spots]
    .sort(([, one], [, other]) => other.depth - one.depth)
    .map(([card, spot], index) => setTimeout(() => leap(board, card, spot), wait + index * GAP_MS));
  timers.push(...leaps);
}

/** @param {Board} board @param {string} card @param {Spot} spot */
function leap(board, card, spot) {
  const { clientWidth, clientHeight } = board.element;
  const floor = clientHeight - board.layout.height;
  const towardsMiddle = Math.sign(clientWidth / 2 - spot.x);
  const direction = Math.random() < 0.75 ? towardsMiddle : -towardsMiddle;
  const across = (direction * clientWidth * (1 + 1.4 * Math.random())) / 130;
  const gravity = clientHeight / 260;
  let { x, y } = spot;
  let down = -gravity * 7 * Math.random();
  /** @type {Keyframe[]} */
  const frames = [];
  while (frames.length < MOST_FRAMES && x > -2 * spot.width && x < clientWidth + spot.width) {
    const turn = (frames.length * across * 220) / clientWidth;
    frames.push({ transform: `translate(${x}px, ${y}px) rotate(${turn}deg)` });
    down += gravity;
    x += across;
    y = Math.min(y + down, floor);
    if (y === floor) down *= -BOUNCE;
  }
  const flier = make("span", { className: "flier" }, makeFace(card, board.layout.classic));
  board.card(card).classList.add("leapt");
  byId("celebration").append(flier);
  flier.animate(frames, frames.length * FRAME_MS).onfinish = () => flier.remove();
}
