/** A card's face. The plain deck has the same suits and court emblems as the bot's pictures. */

import { classicFace } from "./classic_deck.js";
import { drawing, make } from "./dom.js";
import { rankLabel } from "./words.js";

/** @param {string} card @param {boolean} classic */
export function makeFace(card, classic) {
  const [rank, suit] = card;
  const face = make("span", { className: `face suit-${suit}` });
  if (classic) {
    const ranks = ["rank", "rank lower"].map((className) => make("span", { className }));
    for (const each of ranks) each.dataset.rank = rankLabel(card);
    face.append(classicFace(card), ...ranks);
    return face;
  }
  const index = make("span", { className: "index" }, drawing(`pip-${suit}`));
  index.dataset.rank = rankLabel(card);
  const emblem = "JQK".includes(rank)
    ? [drawing(`court-${rank}`, "court"), drawing(`pip-${suit}`, `on-court on-${rank}`)]
    : [drawing(`pip-${suit}`, "pip")];
  face.append(index, make("span", { className: "emblem" }, ...emblem));
  return face;
}
