/**
 * Where the piles and cards lie, in pixels from the board's top left corner.
 *
 * @import { Position } from "./protocol.js"
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {pile: string, depth: number, print: number}} Spot
 *   The part of a card that shows, and the size of the rank printed on it.
 * @typedef {{width: number, height: number, piles: Map<string, Box>}} Layout
 *   A card's size, and each pile's room: a place's, or "f0" to "f3" for the foundations.
 */

import { COLUMNS, cardsAt, cellsOf, sourcesOf } from "./rules.js";

const LABEL = 16;
const MARGIN = 3;
const GAP = 4;
const WIDEST_SLOT = 150;

/**
 * With `sideways`, the cells and foundations are left of the columns, which get the whole height.
 * @param {{clientWidth: number, clientHeight: number}} room @param {Position} position @param {boolean} sideways
 * @returns {Layout}
 */
export function layOut(room, position, sideways) {
  const board = { width: room.clientWidth, height: room.clientHeight };
  const across = sideways ? 10.2 : 8;
  // The height must hold the top row and a column of 19 cards, which is the longest possible.
  const slot = Math.min(
    (board.width - 2 * MARGIN) / across,
    sideways ? board.height / 4.6 : board.height / 5.9,
    WIDEST_SLOT,
  );
  const width = Math.floor(slot * 0.93);
  const tall = !sideways && board.height / slot > 8.5;
  const label = Math.max(LABEL, Math.round(slot / 4.5));
  // Sideways, two rows of cells and two of foundations stand one above another.
  const highest = sideways ? (board.height - 3 * label - GAP - MARGIN) / 4 : board.height;
  const height = Math.round(Math.min(width * (tall ? 1.42 : 1.2), highest));
  const left = (board.width - slot * across + slot - width) / 2;
  /** @type {Map<string, Box>} */
  const piles = new Map();
  /** @param {string} pile @param {number} slotsIn @param {number} y */
  const put = (pile, slotsIn, y, length = height) =>
    piles.set(pile, {
      x: Math.round(left + slotsIn * slot),
      y,
      width,
      height: length,
    });

  const inset = position.rules.twinFoundations ? 1 : 0;
  for (const [index, cell] of cellsOf(position).entries()) {
    if (sideways) put(cell, index % 2, label + (index >> 1) * (height + label));
    else put(cell, index, label);
  }
  for (const index of position.foundations.keys()) {
    const below = 3 * label + 2 * height + (index >> 1) * (height + GAP);
    if (sideways) put(`f${index}`, index % 2, below);
    else put(`f${index}`, 4 + inset + index, label);
  }
  const top = sideways ? label : 2 * label + height + 10;
  for (const [index, column] of COLUMNS.entries()) {
    put(column, across - 8 + index, top, board.height - top - MARGIN);
  }
  return { width, height, piles };
}

/** How much shows of a column's covered cards, and of its last. @param {Layout} layout @param {number} room @param {number} cards */
function spread({ width, height }, room, cards) {
  const covered = Math.max(cards - 1, 1);
  const comfortable = width * 0.42;
  // In a very long column the last card is cut short before the others become hard to read.
  const last = Math.min(
    height,
    Math.max(room - covered * comfortable, (room / (covered + 1.5)) * 1.5),
  );
  const widest = width * (height > 1.3 * width ? 0.72 : 0.48);
  return { strip: Math.min(widest, (room - last) / covered), last };
}

/**
 * @param {Layout} layout @param {Position} position
 * @param {number} covered How many pixels at the foot of the board the columns must keep out of.
 * @returns {Map<string, Spot>}
 */
export function spotsOf(layout, position, covered) {
  const spots = new Map();
  const fullPrint = layout.width * 0.47;
  for (const [pile, box] of layout.piles) {
    const isSource = sourcesOf(position).includes(pile);
    const cards = isSource ? cardsAt(position, pile) : position.foundations[Number(pile[1])];
    const { strip, last } = COLUMNS.includes(pile)
      ? spread(layout, Math.max(box.height - covered, box.height * 0.7), cards.length)
      : { strip: 0, last: layout.height };
    const print = strip ? Math.min(fullPrint, strip * 1.04) : fullPrint;
    for (const [depth, card] of cards.entries()) {
      const height = strip && depth < cards.length - 1 ? strip : last;
      spots.set(card, {
        ...box,
        y: box.y + depth * strip,
        height,
        pile,
        depth,
        print,
      });
    }
  }
  return spots;
}

/** How far a point is from a box; 0 inside it. @param {{x: number, y: number}} point @param {Box} box */
export function distance({ x, y }, box) {
  const across = Math.max(box.x - x, x - box.x - box.width, 0);
  return Math.hypot(across, Math.max(box.y - y, y - box.y - box.height, 0));
}
