/**
 * Which of a board's offers apply as its cards now lie. bot/service/boards has the other side.
 *
 * @import { Line } from "./line.js"
 * @import { Offer, Phase } from "./protocol.js"
 */

import { isSolved, positionOf } from "./line.js";
import { anyFinish, isStuck } from "./rules.js";

/** @param {Line} line @returns {Phase} */
export function phaseOf(line) {
  const { resigned, done, verdict } = line.game;
  const position = positionOf(line);
  if (resigned) return "resigned";
  if (done || isSolved(line.game, position)) return "won";
  if (isOutOfMoves(line) || isStuck(position)) return "stuck";
  return verdict === "lost" ? "lost" : "playing";
}

/** Whether all of the moves that are allowed are made, won or not. @param {Line} line */
export const isOutOfMoves = ({ game }) => game.moves === game.limit;

/** @param {Line} line @param {Offer[]} offers @param {number} waited Seconds since they were sent. */
export function applying(line, offers, waited = 0) {
  const { moves, earlier = 0, steps, autoplay } = line.game;
  const phase = phaseOf(line);
  const has = {
    moved: () => moves + earlier > 0,
    undone: () => moves < steps.length,
    finishable: () => anyFinish(positionOf(line), autoplay) !== null,
  };
  return offers.filter(
    ({ phases, need, wait = 0 }) =>
      phases.includes(phase) && wait <= waited && (!need || has[need]()),
  );
}

/** @param {Line} line */
export const isOver = (line) => ["won", "resigned"].includes(phaseOf(line));
