/**
 * A game together with the position after each of its steps, and what an action does to it.
 *
 * @import { Change, Intent } from "./kept.js"
 * @import { AutoPlay, Board, Game, Move, Position, Step } from "./protocol.js"
 */

/** @template {Board} [Shown=Board] @typedef {{game: Shown, positions: Position[]}} Line */

import { afterMove, homeFrom, isWon, sentHome } from "./rules.js";
import { stepsText } from "./wire.js";

/** @param {Step} step */
export const movesIn = (step) => [step, ...step.automatic.map(homeFrom)];

/** @param {Line} line */
export const positionOf = (line) => line.positions[line.game.moves];

/** `Origin.is_won` has the same rule. @param {Board} game @param {Position} position */
export function isSolved({ goal }, position) {
  if (goal === "aces") return position.foundations.every(({ length }) => length);
  return goal === "column" ? position.columns.some(({ length }) => !length) : isWon(position);
}

/** With those that came before its opening. @param {Line} line */
export const movesMade = ({ game }) => game.moves + (game.earlier ?? 0);

/** The opening, and the position after each step. @param {Position} opening @param {Step[]} steps */
export function positionsAlong(opening, steps) {
  const positions = [opening];
  for (const [number, step] of steps.entries()) {
    positions.push(movesIn(step).reduce(afterMove, positions[number]));
  }
  return positions;
}

/** @template {Board} Shown @param {Shown} game @returns {Line<Shown>} */
export const lineOf = (game) => ({ game, positions: positionsAlong(game.opening, game.steps) });

/** The moves with what auto-play sends home after each. @param {Position} start @param {Move[]} moves @param {AutoPlay} mode @returns {Step[]} */
export function stepsOf(start, moves, mode) {
  let position = start;
  return moves.map(({ source, target, count }) => {
    const moved = afterMove(position, { source, target, count });
    const automatic = sentHome(moved, mode);
    position = automatic.map(homeFrom).reduce(afterMove, moved);
    return { source, target, count, automatic };
  });
}

/** @param {Line} line @param {Intent} intent @returns {Change} */
export function changeFor(line, intent) {
  if (intent.kind === "go") return { kind: "go", to: intent.to };
  return { kind: "move", steps: stepsOf(positionOf(line), intent.moves, line.game.autoplay) };
}

/** It counts time, undos and tries as the server does. @param {Game} game @param {Change & {seconds?: number}} change @returns {Game} */
export function gameAfter(game, change) {
  const { steps, moves, undos = 0, tries = 1, seconds } = game;
  const timed = {
    ...game,
    seconds: typeof seconds === "number" ? seconds + (change.seconds ?? 0) : null,
  };
  if (change.kind === "restart") return { ...timed, undos: undos + change.undos, verdict: null };
  if (change.kind === "go") {
    const takenBack = Math.max(moves - change.to, 0);
    return { ...timed, moves: change.to, undos: undos + takenBack, verdict: null };
  }
  if (change.kind !== "move") return timed;
  const made = [...steps.slice(0, moves), ...change.steps];
  const again = Boolean(game.limit) && moves < steps.length && !game.everWon;
  return { ...timed, steps: made, moves: made.length, tries: tries + Number(again), verdict: null };
}

/** @param {Line<Game>} line @param {Change} change @returns {Line<Game>} */
export function lineAfter(line, change) {
  const game = gameAfter(line.game, change);
  if (change.kind !== "move") return { ...line, game };
  const positions = line.positions.slice(0, line.game.moves + 1);
  for (const step of change.steps) {
    positions.push(movesIn(step).reduce(afterMove, positions[positions.length - 1]));
  }
  return {
    game: { ...game, everWon: game.everWon || isSolved(game, positions[game.moves]) },
    positions,
  };
}

/** Whether the two have the same cards, moves made, and moves to redo. @param {Game} one @param {Game} other */
export const sameLine = (one, other) =>
  one.moves === other.moves &&
  stepsText(one.steps) === stepsText(other.steps) &&
  JSON.stringify(one.opening) === JSON.stringify(other.opening);
