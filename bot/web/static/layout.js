/**
 * Where the piles and cards lie, in pixels from the board's top left corner.
 *
 * @import { Position } from "./protocol.js"
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {pile: string, depth: number, print: number, short: boolean}} Spot
 *   The part of a card that shows, the size of its rank, and whether its column is cut short.
 * @typedef {object} Layout
 * @property {number} width A card's.
 * @property {number} height
 * @property {boolean} classic Whether the classic deck is used.
 * @property {Map<string, Box>} piles Each pile's room: a place's, or "f0" to "f3" for the foundations.
 * @property {Box} tray The ground of the cells and foundations.
 * @property {Box} felt That of the columns.
 * @property {number} spare The height at the columns' feet that is always left for a short message.
 * @typedef {{sideways: boolean, deck: string, cells: string, side: string}} Arrangement
 *   With `sideways`, the tray is beside the columns, which get the whole height.
 */

import { COLUMNS, cardsAt, cellsOf, sourcesOf } from "./rules.js";

/** The size of a plain card's rank, as a share of its width. */
export const FULL_PRINT = 0.47;
const LABEL = 16;
const MARGIN = 3;
const GAP = 4;
const WIDEST_SLOT = 150;
const NARROWEST_CLASSIC = 76;
const TWO_LINES = 60;

/**
 * @param {{clientWidth: number, clientHeight: number}} room @param {Position} position @param {Arrangement} arrangement
 * @returns {Layout}
 */
export function layOut(room, position, { sideways, deck, cells, side }) {
  const board = { width: room.clientWidth, height: room.clientHeight };
  const across = sideways ? 10.2 : 8;
  // The height must hold the top row and a column of 19 cards, which is the longest possible.
  const slot = Math.min(
    (board.width - 2 * MARGIN) / across,
    sideways ? board.height / 4.6 : board.height / 6.4,
    WIDEST_SLOT,
  );
  const width = Math.floor(slot * 0.93);
  const classic =
    deck === "classic" || (deck === "auto" && !sideways && width >= NARROWEST_CLASSIC);
  const label = Math.max(LABEL, Math.round(slot / 6));
  // Sideways, two rows of cells and two of foundations stand one above another.
  const highest = sideways ? (board.height - 3 * label - GAP - MARGIN) / 4 : board.height;
  const stretch = classic ? 1.4 : Math.min(Math.max(board.height / slot / 8, 1.2), 1.8);
  const height = Math.round(Math.min(width * stretch, highest));
  const left = (board.width - slot * across + slot - width) / 2;
  /** @type {Map<string, Box>} */
  const piles = new Map();
  /** @param {string} pile @param {number} slotsIn @param {number} y */
  const put = (pile, slotsIn, y, length = height) =>
    piles.set(pile, { x: Math.round(left + slotsIn * slot), y, width, height: length });

  const swapped = side === "right";
  const tray = { x: 0, y: 0, ...board };
  const felt = { ...tray };
  if (sideways) {
    tray.width = Math.round(left + 2.06 * slot);
    felt.width -= tray.width;
    if (swapped) tray.x = felt.width;
    else felt.x = tray.width;
  } else {
    tray.height = label + height + 7;
    felt.height -= tray.height;
    if (cells === "bottom") tray.y = felt.height;
    else felt.y = tray.height;
  }
  const inTray = swapped ? across - 2 : 0;
  const inset = position.rules.twinFoundations ? 1 : 0;
  for (const [index, cell] of cellsOf(position).entries()) {
    if (sideways) put(cell, inTray + (index % 2), label + (index >> 1) * (height + label));
    else put(cell, (swapped ? 4 : 0) + index, tray.y + label);
  }
  for (const index of position.foundations.keys()) {
    const below = 3 * label + 2 * height + (index >> 1) * (height + GAP);
    if (sideways) put(`f${index}`, inTray + (index % 2), below);
    else put(`f${index}`, (swapped ? 0 : 4) + inset + index, tray.y + label);
  }
  const first = swapped ? 0 : across - 8;
  for (const [index, column] of COLUMNS.entries()) {
    put(column, first + index, felt.y + label, felt.height - label - MARGIN);
  }
  const spare = board.height / slot > 13 ? TWO_LINES : 0;
  return { width, height, classic, piles, tray, felt, spare };
}

/** How much shows of a column's covered cards, and of its last. @param {Layout} layout @param {number} room @param {number} cards */
function spread({ width, height, classic }, room, cards) {
  const covered = Math.max(cards - 1, 1);
  const comfortable = width * (classic ? 0.27 : 0.42);
  // In a very long column the last card is cut short before the others become hard to read.
  const last = Math.min(
    height,
    Math.max(room - covered * comfortable, (room / (covered + 1.5)) * 1.5),
  );
  const forFingers = height > 1.3 * width && width < NARROWEST_CLASSIC;
  // For a finger, all of a card shows but the emblem at its foot.
  const widest = forFingers ? height - width * 0.7 : width * (classic ? 0.4 : 0.48);
  return { strip: Math.min(widest, (room - last) / covered), last };
}

/**
 * @param {Layout} layout @param {Position} position
 * @param {number} covered How many pixels at the foot of the board the columns must keep out of.
 * @returns {Map<string, Spot>}
 */
export function spotsOf(layout, position, covered) {
  const spots = new Map();
  const fullPrint = layout.width * FULL_PRINT;
  for (const [pile, box] of layout.piles) {
    const isSource = sourcesOf(position).includes(pile);
    const cards = isSource ? cardsAt(position, pile) : position.foundations[Number(pile[1])];
    const { strip, last } = COLUMNS.includes(pile)
      ? spread(layout, box.height - Math.max(covered, layout.spare), cards.length)
      : { strip: 0, last: layout.height };
    const print = strip ? Math.min(fullPrint, strip * (layout.classic ? 1.8 : 1.04)) : fullPrint;
    for (const [depth, card] of cards.entries()) {
      const height = strip && depth < cards.length - 1 ? strip : last;
      spots.set(card, {
        ...box,
        y: box.y + depth * strip,
        height,
        pile,
        depth,
        print,
        short: last < layout.height,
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
