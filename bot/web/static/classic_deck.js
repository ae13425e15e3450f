/** The classic deck: pips as on real cards, and two-headed courts. A card is 100 by 140 units. */

import { shape } from "./dom.js";

const [LEFT, MIDDLE, RIGHT] = [30, 50, 70];
/** @param {number[]} heights From 0 at the top pips to 1 at the bottom ones. */
const pairs = (...heights) => heights.flatMap((y) => [LEFT, RIGHT].map((x) => [x, y]));
/** @param {number[]} heights */
const singles = (...heights) => heights.map((y) => [MIDDLE, y]);
/** @type {Record<string, number[][]>} */
const PIPS = {
  A: singles(0.5),
  2: singles(0, 1),
  3: singles(0, 0.5, 1),
  4: pairs(0, 1),
  5: [...pairs(0, 1), ...singles(0.5)],
  6: pairs(0, 0.5, 1),
  7: [...pairs(0, 0.5, 1), ...singles(0.25)],
  8: [...pairs(0, 0.5, 1), ...singles(0.25, 0.75)],
  9: [...pairs(0, 1 / 3, 2 / 3, 1), ...singles(0.5)],
  T: [...pairs(0, 1 / 3, 2 / 3, 1), ...singles(1 / 6, 5 / 6)],
};
const [TOP_PIP, BOTTOM_PIP] = [38, 102];

const ROBE = "M21 70Q23 58 41 53H59Q77 58 79 70Z";
const HEAD = "M43 38H57V46Q57 54 50 55Q43 54 43 46Z";
const EYES = "M45.2 43.5h3M51.8 43.5h3M50 44.5l-1 3.5h1.6";
/** The upper half of each figure, from back to front. cards.css gives each class its paint. */
const COURTS = {
  K: [
    ["steel", "M22 60V33l2-4 2 4v27Z"],
    ["grey", "M41 37Q37 46 38 54H62Q63 46 59 37Z"],
    ["robe", ROBE],
    ["blue", "M41 53 44 70H56L59 53Z"],
    ["ermine", "M41 53 44 70H37L34 55.5ZM59 53 56 70H63L66 55.5Z"],
    ["line", "M38 58v2M40 64v2M62 58v2M60 64v2"],
    ["skin", HEAD],
    ["grey", "M43 47Q46 51 50 49.5Q54 51 57 47Q58 57 50 62Q42 57 43 47Z"],
    ["line", `${EYES}M48 52.5h4`],
    ["gold", "M41.5 38.5 39 28l6 5 5-6.5 5 6.5 6-5-2.5 10.5ZM18.5 57h11v2.5h-11Z"],
    ["gold", "M50 63l3 3.5-3 3.5-3-3.5Z"],
  ],
  Q: [
    ["gold", "M42 36Q36 46 35 58H65Q64 46 58 36Z"],
    ["robe", ROBE],
    ["blue", "M40 53.5Q41 65 45 70H55Q59 65 60 53.5Z"],
    ["skin", "M43 54H57Q55 62 50 62Q45 62 43 54Z"],
    ["skin", HEAD],
    ["gold", "M42 44Q42 36 50 36Q58 36 58 44Q53 42 50 38.5Q47 42 42 44Z"],
    ["line", `${EYES}M46 57.5Q50 61 54 57.5M24 62Q22 52 24 42M23 53q-4-1-4-5`],
    ["robe", "M47.8 50.6h4.4Q50 53.5 47.8 50.6Z"],
    ["ermine", "M42.5 37 41 30l4.5 3L50 27.5l4.5 5.5 4.5-3-1.5 7Q50 34.5 42.5 37Z"],
    [
      "robe",
      "M24 38a2.7 2.7 0 1 1 2.5 3 2.7 2.7 0 1 1-2.5 3 2.7 2.7 0 1 1-2.5-3 2.7 2.7 0 1 1 2.5-3Z",
    ],
  ],
  J: [
    ["line", "M24 66V38"],
    ["steel", "M24 28q5 8 0 13q-5-5 0-13Z"],
    ["brown", "M41.5 38Q38 46 39 52H61Q62 46 58.5 38Z"],
    ["blue", ROBE],
    ["robe", "M41 53 38 70H62L59 53Z"],
    ["gold", "M62 54 47 70H40L57 53Z"],
    ["ermine", "M41 53 46 59l4-4 4 4 5-6Z"],
    ["skin", HEAD],
    ["line", `${EYES}M47.8 51Q50 52.3 52.2 51`],
    ["gold", "M55 34Q60 26 69 28Q66 35 57 37Z"],
    ["robe", "M40 39Q38 31 49 30.5Q61 31 60 39Q50 36.5 40 39Z"],
  ],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size) =>
  shape("use", {
    href: `#pip-${suit}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
  });

/** @param {Element[]} parts */
const upsideDown = (parts) => shape("g", { transform: "rotate(180 50 70)" }, ...parts);

/** All but the ranks, which card.js prints. @param {string} card */
export function classicFace(card) {
  const [rank, suit] = card;
  const figure = COURTS[/** @type {keyof typeof COURTS} */ (rank)];
  // The suit is beside the rank, since only a card's top edge shows in a column.
  const corner = () => [pip(suit, rank === "T" ? 41 : 30, 14.5, 14)];
  const half = () => [
    ...figure.map(([paint, d]) => shape("path", { class: paint, d })),
    pip(suit, 76, 42, 13),
  ];
  /** @param {number[][]} places */
  const pips = (places) =>
    places.map(([x, y]) =>
      pip(suit, x, TOP_PIP + y * (BOTTOM_PIP - TOP_PIP), rank === "A" ? 48 : 17),
    );
  const frame = shape("rect", { class: "frame", x: 14, y: 26, width: 72, height: 88, rx: 3 });
  const lower = (PIPS[rank] ?? []).flatMap(([x, y]) => (y > 0.5 ? [[x, 1 - y]] : []));
  return shape(
    "svg",
    { class: "classic", viewBox: "0 0 100 140", "aria-hidden": "true" },
    ...(figure ? [frame, ...half()] : pips(PIPS[rank].filter(([, y]) => y <= 0.5))),
    shape("g", { class: "corner" }, ...corner()),
    upsideDown([...(figure ? half() : pips(lower)), ...corner()]),
  );
}
