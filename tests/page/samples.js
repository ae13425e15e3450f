// A small game for the page's tests: two moves, of which the second wins.
import { RANKS, SUITS } from "../../bot/web/static/rules.js";

const upTo = (rank, suit) => [...RANKS.slice(0, rank)].map((each) => each + suit);

export const game = (changes = {}) => ({
  address: "1|1",
  key: "first",
  kind: "casual",
  title: "A game",
  autoplay: "safe",
  opening: {
    rules: { twinFoundations: false, buildsInSuit: false, kingsOnly: false },
    columns: [["JS", "QS", "KS"], [], [], [], [], [], [], []],
    cells: [null, null, null, null],
    foundations: [...SUITS].map((suit) => upTo(suit === "S" ? 10 : 13, suit)),
  },
  steps: [],
  moves: 0,
  seconds: 0,
  actions: [],
  waysOn: [],
  ...changes,
});

export const toCell = (cell) => ({
  kind: "move",
  moves: [{ source: "1", target: cell, count: 1 }],
});
