/**
 * A game together with the position after each of its steps, and what an action does to it.
 *
 * @import { Deed, Game, Step } from "./protocol.js"
 * @import { Position } from "./rules.js"
 * @typedef {{game: Game, positions: Position[]}} Line
 */

import { afterMove, homeFrom, sentHome } from "./rules.js";

/** @param {Step} step */
export const movesIn = (step) => [step, ...step.automatic.map(homeFrom)];

/** @param {Line} line */
export const positionOf = (line) => line.positions[line.game.moves];

/** @param {Game} game @returns {Line} */
export function lineOf(game) {
  const positions = [game.opening];
  for (const [number, step] of game.steps.entries()) {
    positions.push(movesIn(step).reduce(afterMove, positions[number]));
  }
  return { game, positions };
}

/** @param {Line | null} line @param {Deed} deed @returns {Line | null} */
export function lineAfter(line, deed) {
  if (deed.kind === "deal") return lineOf(deed.game);
  if (!line || deed.kind === "keep") return line;
  const { game } = line;
  if (deed.kind === "go") return { ...line, game: { ...game, moves: deed.to, verdict: null } };
  const steps = game.steps.slice(0, game.moves);
  const positions = line.positions.slice(0, game.moves + 1);
  for (const { source, target, count } of deed.moves) {
    const moved = afterMove(positions[steps.length], { source, target, count });
    const automatic = sentHome(moved, game.autoplay);
    steps.push({ source, target, count, automatic });
    positions.push(automatic.map(homeFrom).reduce(afterMove, moved));
  }
  return {
    game: { ...game, steps, moves: steps.length, verdict: null },
    positions,
  };
}

/** Whether a puzzle's moves are all made, won or not. @param {Line} line */
export const isOutOfMoves = ({ game }) => game.kind === "puzzle" && game.moves === game.par;
