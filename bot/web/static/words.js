/**
 * The bot's own catalogues, as bot/views/words.py reads them.
 *
 * @import { Move, Position } from "./protocol.js"
 * @import { Broken, Wanted } from "./rules.js"
 * @typedef {Record<string, string | number>} Facts
 */

import { cardsAt, HOME, isCell, RANKS } from "./rules.js";

/** @type {Record<string, [string, string]>} */
const SUIT_NAMES = {
  C: ["clubs", "♣"],
  D: ["diamonds", "♦"],
  H: ["hearts", "♥"],
  S: ["spades", "♠"],
};

/** @type {Record<string, string>} */
let messages = {};
let plurals = new Intl.PluralRules();
export let language = "";

/** Keeps the language that it has if the catalogue cannot be fetched. @param {string} wanted */
export async function loadWords(wanted) {
  const known = (document.documentElement.dataset.languages ?? "").split(" ");
  const chosen = known.find((each) => each === wanted.split("-")[0]) ?? known[0];
  const response = await fetch(new URL(`words/${chosen}.json`, import.meta.url));
  messages = await response.json();
  language = document.documentElement.lang = chosen;
  plurals = new Intl.PluralRules(chosen);
}

/** In a message, `{n:card}` counts a unit and `{x!c}` capitalises. @param {string} key @param {Facts} facts */
export function say(key, facts = {}) {
  return messages[key].replace(/\{(\w+)(!c)?(?::(\w+))?\}/g, (_, name, capital, unit) => {
    const text = unit ? counted(unit, Number(facts[name])) : String(facts[name]);
    return capital ? capitalised(text) : text;
  });
}

/** @param {string} key */
export const knows = (key) => key in messages;

/** @param {string} unit @param {number} n @returns {string} */
export function counted(unit, n) {
  const key = `unit.${unit}.${plurals.select(n)}`;
  return say(key in messages ? key : `unit.${unit}.other`, { n });
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} card */
export const rankLabel = (card) => (card[0] === "T" ? "10" : card[0]);

/** As it is printed. The selector keeps phones from drawing the suit as an emoji. @param {string} card */
export const cardLabel = (card) => `${rankLabel(card)}${SUIT_NAMES[card[1]][1]}\ufe0e`;

/** As it is spoken. @param {string} card */
export function cardName(card) {
  const rank = messages[`rank.${rankLabel(card)}`] ?? rankLabel(card);
  return say("card.named", {
    rank,
    suit: say(`suit.${SUIT_NAMES[card[1]][0]}`),
  });
}

/** @param {string} place */
export function placeName(place) {
  if (place === HOME) return say("place.home");
  return say(isCell(place) ? "place.cell" : "place.column", {
    n: place.slice(-1),
  });
}

/** @param {Wanted} wanted */
export function wantedName({ rank, red, suit }, name = cardName) {
  if (suit) return name(RANKS[rank - 1] + suit);
  const key = red ? "card.red" : "card.black";
  return messages[`${key}_${RANKS[rank - 1]}`] ?? say(key, { rank });
}

/** @param {Broken} broken */
export function ruleInWords({ code, cards = {}, numbers, place, wanted = [] }, name = cardLabel) {
  const wanting = new Set(wanted.map((each) => wantedName(each, name)));
  return say(`rule.${code}`, {
    ...Object.fromEntries(Object.entries(cards).map(([key, card]) => [key, name(card)])),
    ...numbers,
    place: place ? placeName(place) : "",
    wanted: [...wanting].join(` ${say("word.or")} `),
  });
}

/** @param {Position} position @param {Move} move */
export function moveInWords(position, { source, target, count }, name = cardName) {
  const card = name(cardsAt(position, source).slice(-count)[0]);
  const top = cardsAt(position, target).at(-1);
  const key =
    target === HOME ? "to_home" : isCell(target) ? "to_cell" : top ? "onto_card" : "to_empty";
  return say(`move.${key}`, {
    cards: count > 1 ? say("move.run", { card, count }) : card,
    source: placeName(source),
    target: placeName(target),
    top: top ? name(top) : "",
  });
}

/** Screen readers call ♥ a "black heart". @param {string} text */
export function spoken(text) {
  const suitOf = Object.fromEntries(
    Object.entries(SUIT_NAMES).map(([suit, [, symbol]]) => [symbol, suit]),
  );
  return text.replace(/(10|[2-9AJQK])([♣♦♥♠])\ufe0e?/g, (_, rank, symbol) =>
    cardName((rank === "10" ? "T" : rank) + suitOf[symbol]),
  );
}

/** As "in 2 hours". @param {number} unixSeconds */
export function relativeTime(unixSeconds) {
  const ahead = unixSeconds - Date.now() / 1000;
  /** @type {[Intl.RelativeTimeFormatUnit, number][]} */
  const units = [
    ["day", 86400],
    ["hour", 3600],
    ["minute", 60],
  ];
  const [unit, size] = units.find(([, size]) => Math.abs(ahead) >= size) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(language).format(Math.round(ahead / size), unit);
}
