/**
 * Moves to step through, with the position before each and after the last.
 *
 * @import { AutoPlay, Move, Position, Step, Track as Sent } from "../protocol.js"
 * @typedef {{name: string, steps: Step[], positions: Position[]}} Track
 */

import { positionsAlong, stepsOf } from "../line.js";
import { cardsAt, HOME, isCell } from "../rules.js";
import { cardLabel } from "../words.js";

/** @param {Sent} sent @returns {Track} */
export const trackOf = ({ name, opening, steps }) => ({
  name,
  steps,
  positions: positionsAlong(opening, steps),
});

/** Its first `kept` moves, and then others. @param {Track} track @param {number} kept @param {Move[]} moves @param {AutoPlay} mode */
export function branched({ name, steps, positions }, kept, moves, mode) {
  const added = stepsOf(positions[kept], moves, mode);
  return trackOf({ name, opening: positions[0], steps: [...steps.slice(0, kept), ...added] });
}

/** As on chat's buttons: the card that leads, and where it goes. @param {Position} position @param {Move} move */
export function moveLabel(position, { source, target, count }) {
  const under = cardsAt(position, target).at(-1);
  const place = target === HOME ? "⌂" : isCell(target) ? target : `[${target}]`;
  return `${cardLabel(cardsAt(position, source).slice(-count)[0])}›${under ? cardLabel(under) : place}`;
}

/** Whichever empty cell or empty column they use. @param {Position} position @param {Move} one @param {Move | undefined} other */
export function isSameMove(position, one, other) {
  /** @param {Move} move */
  const aim = ({ target }) =>
    target === HOME || cardsAt(position, target).length ? target : isCell(target);
  return one.source === other?.source && one.count === other.count && aim(one) === aim(other);
}
