/**
 * The rules, so that a move shows before the server has heard of it.
 *
 * The `freecell` package is the authority, and a test holds this file to it. A card is a code such
 * as "TH", and a place is "1" to "8", "c1" to "c4", or "f" for all the foundations. A position is
 * never changed once made, and its piles list the buried card first.
 *
 * @import { AutoPlay, Move, Position, Rules } from "./protocol.js"
 * @typedef {{rank: number, red: boolean, suit?: string}} Wanted
 * @typedef {object} Broken A rule that a move breaks, with the facts for its message.
 * @property {string} code
 * @property {Record<string, string>} [cards]
 * @property {Record<string, number>} [numbers]
 * @property {string} [place]
 * @property {Wanted[]} [wanted]
 */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
export const COLUMNS = [..."12345678"];
export const HOME = "f";
const ACE = 1;
const KING = 13;

/** @param {string} card */
const rankOf = (card) => RANKS.indexOf(card[0]) + 1;
/** @param {string} card */
const isRed = (card) => card[1] === "D" || card[1] === "H";
/** @param {string} place */
export const isCell = (place) => place[0] === "c";
/** @param {string} place */
export const isColumn = (place) => COLUMNS.includes(place);
/** @param {string} place */
const slotOf = (place) => Number(place.at(-1)) - 1;
/** @param {string[]} pile */
const topOf = (pile) => pile[pile.length - 1];

/** @param {Position} position */
export const cellsOf = (position) => position.cells.map((_, slot) => `c${slot + 1}`);
/** In the order that auto-play looks at them. @param {Position} position */
export const sourcesOf = (position) => [...cellsOf(position), ...COLUMNS];
/** @param {Position} position */
export const isWon = (position) => position.foundations.flat().length === DECK.length;

/** @param {Position} position @param {string[]} places */
const emptyAmong = (position, places) => places.filter((place) => !cardsAt(position, place).length);

/** The foundations offer none. @param {Position} position @param {string} place */
export function cardsAt(position, place) {
  if (isColumn(place)) return position.columns[slotOf(place)];
  const card = isCell(place) && position.cells[slotOf(place)];
  return card ? [card] : [];
}

/** Where a card is, and how many would move with it. @param {Position} position @param {string} card */
export function locate(position, card) {
  for (const source of sourcesOf(position)) {
    const pile = cardsAt(position, source);
    if (pile.includes(card)) return { source, count: pile.length - pile.indexOf(card) };
  }
  return { source: HOME, count: 1 };
}

/** @param {Wanted | null} wanted @param {string} card */
export function matches(wanted, card) {
  if (wanted?.rank !== rankOf(card)) return false;
  return wanted.suit ? wanted.suit === card[1] : wanted.red === isRed(card);
}

/** What a card may lie on in a column. @param {Rules} rules @param {string} card @returns {Wanted} */
function parentFor(rules, card) {
  const rank = rankOf(card) + 1;
  return rules.buildsInSuit
    ? { rank, red: isRed(card), suit: card[1] }
    : { rank, red: !isRed(card) };
}

/** @param {Rules} rules @param {string} card @param {string} parent */
const buildsOn = (rules, card, parent) => matches(parentFor(rules, card), parent);

/** How many cards at the open end of a pile are in order. @param {Rules} rules @param {string[]} pile */
function runLength(rules, pile) {
  let head = pile.length - 1;
  while (head > 0 && buildsOn(rules, pile[head], pile[head - 1])) head--;
  return pile.length - Math.max(head, 0);
}

/** @param {Position} position @param {string} [target] */
const spareColumns = (position, target) =>
  emptyAmong(position, COLUMNS).filter((column) => column !== target);

/** The longest run that could go there card by card. @param {Position} position @param {string} [target] */
export function runLimit(position, target) {
  const spare = position.rules.kingsOnly ? 0 : spareColumns(position, target).length;
  return (emptyAmong(position, cellsOf(position)).length + 1) << spare;
}

/** @param {Position} position @param {number} pile @returns {Wanted | null} */
export function wantedBy(position, pile) {
  const height = position.foundations[pile].length;
  if (!position.rules.twinFoundations) {
    const suit = SUITS[pile];
    return height < KING ? { rank: height + 1, red: isRed(`A${suit}`), suit } : null;
  }
  return height < 2 * KING ? { rank: (height % KING) + 1, red: (pile + height) % 2 === 0 } : null;
}

/** The foundations that take a card, the shorter first. @param {Position} position @param {string} card */
export function pilesWanting(position, card) {
  const { foundations } = position;
  return [...foundations.keys()]
    .filter((pile) => matches(wantedBy(position, pile), card))
    .sort((one, other) => foundations[one].length - foundations[other].length);
}

/**
 * Why the last `count` cards of a place cannot be picked up, or null if they can.
 * @param {Position} position @param {string} source @param {number} count
 * @returns {Broken | null}
 */
export function whyNotLifted(position, source, count) {
  if (source === HOME) return { code: "stays_home" };
  const pile = cardsAt(position, source);
  if (!pile.length) return whyAbsent(position, source) ?? { code: "empty_source", place: source };
  if (count > pile.length) {
    return {
      code: "too_few_cards",
      place: source,
      numbers: { count: pile.length },
    };
  }
  const head = pile.length - runLength(position.rules, pile);
  if (pile.length - count >= head) return null;
  const cards = {
    card: pile[pile.length - count],
    upper: pile[head],
    lower: pile[head - 1],
  };
  return { code: "not_a_run", cards };
}

/** @param {Position} position @param {string} place @returns {Broken | null} */
function whyAbsent(position, place) {
  const cells = position.cells.length;
  return isCell(place) && slotOf(place) >= cells
    ? { code: "cell_absent", place, numbers: { cells } }
    : null;
}

/** @param {Position} position @param {Move} move @returns {Broken | null} */
export function whyIllegal(position, { source, target, count }) {
  const unliftable = whyNotLifted(position, source, count);
  if (unliftable) return unliftable;
  if (source === target) return { code: "same_place", place: source };
  const run = cardsAt(position, source).slice(-count);
  const [card] = run;
  if (isColumn(target)) return whyNotOnColumn(position, run, target);
  if (count > 1) return { code: "one_at_a_time", cards: { card, cover: topOf(run) } };
  if (isCell(target)) {
    const [held] = cardsAt(position, target);
    if (held) return { code: "cell_taken", place: target, cards: { card: held } };
    return whyAbsent(position, target);
  }
  if (pilesWanting(position, card).length) return null;
  const piles = position.rules.twinFoundations ? [0, 1] : [SUITS.indexOf(card[1])];
  const wanted = piles.flatMap((pile) => wantedBy(position, pile) ?? []);
  return { code: "not_next_home", cards: { card }, wanted };
}

/** @param {Position} position @param {string[]} run @param {string} place @returns {Broken | null} */
function whyNotOnColumn(position, run, place) {
  const { rules } = position;
  const [card] = run;
  const top = topOf(cardsAt(position, place));
  const isKing = rankOf(card) === KING;
  if (!top && rules.kingsOnly && !isKing) return { code: "kings_only", cards: { card } };
  if (top && !buildsOn(rules, card, top)) {
    if (isKing) return { code: "king_on_card", place, cards: { card, top } };
    return {
      code: "wrong_parent",
      place,
      cards: { card, top },
      wanted: [parentFor(rules, card)],
    };
  }
  const limit = runLimit(position, place);
  if (run.length <= limit) return null;
  return {
    code: rules.kingsOnly ? "no_space_cells" : "no_space",
    numbers: {
      count: run.length,
      empty_cells: emptyAmong(position, cellsOf(position)).length,
      spare_columns: spareColumns(position, place).length,
      limit,
    },
  };
}

/** The position after a legal move, with no auto-play. @param {Position} position @param {Move} move */
export function afterMove(position, { source, target, count }) {
  const run = cardsAt(position, source).slice(-count);
  const columns = [...position.columns];
  const cells = [...position.cells];
  const foundations = [...position.foundations];
  if (isCell(source)) cells[slotOf(source)] = null;
  else columns[slotOf(source)] = columns[slotOf(source)].slice(0, -count);
  if (isCell(target)) cells[slotOf(target)] = run[0];
  else if (isColumn(target)) columns[slotOf(target)] = [...columns[slotOf(target)], ...run];
  else {
    const [pile] = pilesWanting(position, run[0]);
    foundations[pile] = [...foundations[pile], ...run];
  }
  return { rules: position.rules, columns, cells, foundations };
}

/** @param {string} source @returns {Move} */
export const homeFrom = (source) => ({ source, target: HOME, count: 1 });

/** Every legal move of exactly these cards. @param {Position} position @param {string} source @param {number} count */
export function movesOf(position, source, count) {
  return [HOME, ...COLUMNS, ...cellsOf(position)]
    .map((target) => ({ source, target, count }))
    .filter((move) => !whyIllegal(position, move));
}

/** @param {Position} position */
export function legalMoves(position) {
  return sourcesOf(position).flatMap((source) => {
    const length = runLength(position.rules, cardsAt(position, source));
    return Array.from({ length }, (_, index) => movesOf(position, source, index + 1)).flat();
  });
}

/** Whether a move only swaps two cells or two columns. @param {Position} position @param {Move} move */
export function isIdle(position, { source, target, count }) {
  return (
    target !== HOME &&
    isCell(source) === isCell(target) &&
    !cardsAt(position, target).length &&
    count === cardsAt(position, source).length
  );
}

/** @param {Position} position */
export const isStuck = (position) =>
  !position.cells.includes(null) &&
  !isWon(position) &&
  legalMoves(position).every((move) => isIdle(position, move));

/**
 * What a tap means: home, else onto a card, else a cell, else an empty column.
 * @param {Position} position @param {string} source @param {number} count
 * @returns {Move | Broken}
 */
export function naturalMove(position, source, count) {
  const unliftable = whyNotLifted(position, source, count);
  if (unliftable) return unliftable;
  /** @param {Move} move */
  const order = ({ target }) =>
    target === HOME ? 0 : isCell(target) ? 2 : cardsAt(position, target).length ? 1 : 3;
  const [best] = movesOf(position, source, count)
    .filter((move) => !isIdle(position, move))
    .sort((one, other) => order(one) - order(other));
  if (best) return best;
  const [card] = cardsAt(position, source).slice(-count);
  const target = COLUMNS.find((column) => {
    const top = topOf(cardsAt(position, column));
    return top && buildsOn(position.rules, card, top);
  });
  const noRoom = target && whyIllegal(position, { source, target, count });
  return noRoom || { code: "nowhere_to_go", cards: { card } };
}

/** The move that two places mean when no count is given. @param {Position} position @param {string} source @param {string} target */
export function moveBetween(position, source, target) {
  const pile = cardsAt(position, source);
  if (!isColumn(target) || !pile.length) return { source, target, count: 1 };
  const run = runLength(position.rules, pile);
  const top = topOf(cardsAt(position, target));
  let count = Math.min(run, runLimit(position, target));
  if (top) count = Math.min(run, Math.max(rankOf(top) - rankOf(topOf(pile)), 1));
  else if (position.rules.kingsOnly) count = rankOf(pile[pile.length - run]) === KING ? run : 1;
  return { source, target, count };
}

/** The places whose cards auto-play sends home, in order. @param {Position} position @param {AutoPlay} mode */
export function sentHome(position, mode) {
  const sources = [];
  let now = position;
  for (let source = nextAutomatic(now, mode); source; source = nextAutomatic(now, mode)) {
    sources.push(source);
    now = afterMove(now, homeFrom(source));
  }
  return sources;
}

/** @param {Position} position @param {AutoPlay} mode */
function nextAutomatic(position, mode) {
  if (mode === "off") return undefined;
  return sourcesOf(position).find((source) => {
    const pile = cardsAt(position, source);
    const fits = pile.length && pilesWanting(position, topOf(pile)).length;
    return fits && (mode === "eager" || isSafe(position, pile));
  });
}

/** Whether sending a pile's last card home cannot lose the game. @param {Position} position @param {string[]} pile */
function isSafe(position, pile) {
  const { rules, foundations } = position;
  const card = topOf(pile);
  const rank = rankOf(card);
  if (!rules.twinFoundations) {
    const otherColour = isRed(card) ? [0, 3] : [1, 2];
    const lowest = Math.min(...otherColour.map((suit) => foundations[suit].length));
    return rules.buildsInSuit || rank - 1 <= Math.max(ACE, lowest);
  }
  const home = foundations.flat();
  const twin = card[0] + SUITS[3 - SUITS.indexOf(card[1])];
  if (home.includes(twin) || pilesWanting(position, card).length === 2) {
    return !rules.buildsInSuit || rank === ACE || home.includes(RANKS[rank - 2] + card[1]);
  }
  if (rank !== ACE || rules.buildsInSuit || rules.kingsOnly) return false;
  // The twin Ace can take the place that this one leaves.
  return pile.length === 1 || buildsOn(rules, card, pile[pile.length - 2]);
}

/** After the move and its auto-play. @param {Position} position @param {Move} move @param {AutoPlay} mode */
function settled(position, move, mode) {
  const moved = afterMove(position, move);
  return sentHome(moved, mode).map(homeFrom).reduce(afterMove, moved);
}

/** Each move home, with the position after it. @param {Position} position @param {AutoPlay} mode */
function* waysHome(position, mode) {
  for (const source of sourcesOf(position)) {
    const pile = cardsAt(position, source);
    if (!pile.length || !pilesWanting(position, topOf(pile)).length) continue;
    const after = settled(position, homeFrom(source), mode);
    const sizes = [...after.columns, ...after.foundations].map((cards) => cards.length);
    yield { move: homeFrom(source), after, key: `${after.cells} ${sizes}` };
  }
}

/** Some moves to the foundations alone that win, or null. @param {Position} position @param {AutoPlay} mode @returns {Move[] | null} */
export function anyFinish(position, mode, seen = new Set()) {
  for (const { move, after, key } of waysHome(position, mode)) {
    if (seen.has(key)) continue;
    const rest = isWon(after) ? [] : anyFinish(after, mode, seen.add(key));
    if (rest) return [move, ...rest];
    // With a pile for each suit, one card going home never keeps another from it.
    if (!position.rules.twinFoundations) break;
  }
  return null;
}

/** The fewest moves that win then, of which the last may go anywhere; or null. @param {Position} position @param {AutoPlay} mode */
export function shortestFinish(position, mode) {
  const found = anyFinish(position, mode);
  if (!found || mode === "off") return found;
  /** @type {Map<string, {now: Position, line: Move[]}>} */
  const reached = new Map([["", { now: position, line: [] }]]);
  // A Map is walked in the order of insertion, so shorter lines come first.
  for (const { now, line } of reached.values()) {
    for (const { move, after, key } of waysHome(now, mode)) {
      if (isWon(after)) return [...line, move];
      if (!reached.has(key)) reached.set(key, { now: after, line: [...line, move] });
    }
    const last = legalMoves(now).find((move) => isWon(settled(now, move, mode)));
    if (last) return [...line, last];
  }
  return found;
}

/** A legal run move as the one-card moves that it stands for. @param {Position} position @param {Move} move */
export function singleMoves(position, move) {
  const cells = emptyAmong(position, cellsOf(position));
  /** @param {string} source @param {string} target @param {number} count @param {string[]} spare @returns {Move[]} */
  function shift(source, target, count, spare) {
    if (count <= cells.length + spare.length + 1) {
      const parking = [...cells, ...spare].slice(0, count - 1);
      return [
        ...parking.map((place) => ({ source, target: place, count: 1 })),
        { source, target, count: 1 },
        ...parking.reverse().map((place) => ({ source: place, target, count: 1 })),
      ];
    }
    const [stopover, ...others] = spare;
    const room = cells.length + 1;
    const parked = Math.max(count - (room << others.length), Math.min(count - 1, room));
    return [
      ...shift(source, stopover, parked, others),
      ...shift(source, target, count - parked, others),
      ...shift(stopover, target, parked, others),
    ];
  }
  const spare = position.rules.kingsOnly ? [] : spareColumns(position, move.target);
  return shift(move.source, move.target, move.count, spare);
}
