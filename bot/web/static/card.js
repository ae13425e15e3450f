/** A card's face, with the same suits and court emblems as the bot's pictures. */

import { drawing, make } from "./dom.js";
import { rankLabel } from "./words.js";

/** @param {string} card */
export function makeFace(card) {
  const [rank, suit] = card;
  const index = make("span", { className: "index" }, drawing(`pip-${suit}`));
  index.dataset.rank = rankLabel(card);
  const emblem = "JQK".includes(rank)
    ? [drawing(`court-${rank}`, "court"), drawing(`pip-${suit}`, `on-court on-${rank}`)]
    : [drawing(`pip-${suit}`, "pip")];
  return make("span", { className: `face suit-${suit}` }, index, ...emblem);
}
