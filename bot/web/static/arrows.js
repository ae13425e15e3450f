/**
 * A move as an arrow over the cards.
 *
 * @import { Board, Point } from "./board.js"
 * @import { Move } from "./protocol.js"
 * @typedef {{move: Move, kind: "played" | "worse" | "better"}} Arrow
 */

import { shape } from "./dom.js";
import { cardsAt, isColumn } from "./rules.js";

/** @param {Board} board @param {Arrow} arrow @param {number} index Each bends its own way, so that two on one path both show. */
export function drawArrow(board, { move, kind }, index) {
  const { width } = board.layout;
  const cards = board.position ? cardsAt(board.position, move.source) : [];
  const from = middleOf(board, move.source, cards.at(-move.count));
  const pile = board.pileFor(move);
  const under = board.position && isColumn(pile) ? cardsAt(board.position, pile).at(-1) : undefined;
  const to = middleOf(board, pile, under);
  const bend = index ? -0.16 : 0.16;
  const via = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * bend,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bend,
  };
  const angle = Math.atan2(to.y - via.y, to.x - via.x);
  const head = Math.max(width * 0.3, 14);
  /** @param {number} turn @param {number} length */
  const behind = (turn, length) =>
    `${to.x - Math.cos(angle + turn) * length} ${to.y - Math.sin(angle + turn) * length}`;
  const d = `M${from.x} ${from.y}Q${via.x} ${via.y} ${behind(0, head * 0.7)}`;
  return shape(
    "g",
    { class: kind },
    shape("path", { d, class: "rim" }),
    shape("path", { d, class: "shaft" }),
    shape("path", {
      d: `M${to.x} ${to.y}L${behind(0.5, head)}L${behind(-0.5, head)}z`,
      class: "head",
    }),
  );
}

/** Below the card's rank, so that it can still be read. @param {Board} board @param {string} pile @param {string | undefined} card @returns {Point} */
function middleOf(board, pile, card) {
  const { width, height, piles } = board.layout;
  const box = board.spots.get(card ?? "") ?? { x: 0, y: 0, ...piles.get(pile), height };
  return { x: box.x + width / 2, y: box.y + box.height * 0.72 };
}
