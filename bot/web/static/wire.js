/**
 * Waiting actions as the server reads them. data/codec.py describes the text of cards and steps.
 *
 * @import { Action, Pending } from "./kept.js"
 * @import { Act, Game, Position, Step } from "./protocol.js"
 */

import { DECK } from "./rules.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/**
 * Each message holds the whole line, so the server can store it whatever it has lost or never had.
 * @param {Pending} pending @param {number} after @param {number} now @returns {Act}
 */
export function actMessage({ visit, done, game, actions }, after, now) {
  const { key, moves, seconds = null, chosenAt = 0 } = game;
  return {
    type: "act",
    ...{ visit, done, key, moves, seconds, chosenAt, after },
    source: game.opening ? sourceOf(game) : null,
    steps: stepsText(game.steps),
    actions: /** @type {Act["actions"]} */ (actions.map((action) => written(action, now))),
  };
}

/** The page's clock may be wrong, so it tells only how long ago. @param {Action} action @param {number} now @returns {Act["actions"][0]} */
function written({ at, ...action }, now) {
  const age = at === null ? null : Math.max(now - at, 0) / 1000;
  return action.kind === "move"
    ? { ...action, age, steps: stepsText(action.steps) }
    : { ...action, age };
}

/** @param {Game} game */
function sourceOf({ attempt, variant, kind, deal, autoplay, par, undos, tries, opening }) {
  const { key = null, ...facts } = attempt ?? {};
  const cards = { opening: positionText(opening), cells: opening.cells.length };
  return { ...facts, ...cards, attempt: key, variant, kind, deal, autoplay, par, undos, tries };
}

/** @param {Step[]} steps */
export const stepsText = (steps) =>
  steps
    .map(({ source, target, count, automatic }) => [`${source}>${target}>${count}`, ...automatic])
    .map((parts) => `${parts.join("+")} `)
    .join("");

/** @param {Position} position */
function positionText({ columns, cells, foundations }) {
  const piles = [...columns, ...cells.map((card) => (card ? [card] : [])), ...foundations];
  return piles.map((pile) => pile.map((card) => LETTERS[DECK.indexOf(card)]).join("")).join("/");
}
