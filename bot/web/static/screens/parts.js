/**
 * What several screens are made of.
 *
 * @import { Position } from "../protocol.js"
 */

import { button, make, shape } from "../dom.js";
import { row } from "../sheet.js";
import { cardLabel, say } from "../words.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 90, 10];

/** Nothing if there is only one page. @param {number} page @param {boolean} hasMore @param {(page: number) => unknown} turnTo */
export function pager(page, hasMore, turnTo) {
  const back = Object.assign(
    button(say("button.back"), () => turnTo(page - 1)),
    { disabled: page === 1 },
  );
  const next = Object.assign(
    button(say("button.next"), () => turnTo(page + 1)),
    { disabled: !hasMore },
  );
  return page > 1 || hasMore ? [row(back, next)] : [];
}

/** @param {string} title @param {(Node | string)[]} content */
export const panel = (title, ...content) =>
  make("section", { className: "panel" }, title && make("h2", {}, title), ...content);

/** @param {string} text */
export const quiet = (text) => make("p", { className: "quiet" }, text);

/** Large figures side by side, each by its key in the catalogue. @param {Record<string, string | number>} values */
export function figures(values) {
  const pairs = Object.entries(values).map(([name, value]) =>
    make("div", {}, make("dt", {}, say(`figure.${name}`)), make("dd", {}, String(value))),
  );
  return make("dl", { className: "figures" }, ...pairs);
}

/** The look of a position, too small to read. @param {Position} position */
export function thumbnail({ cells, foundations, columns }) {
  /** @param {string | null | undefined} card @param {number} slot @param {number} y */
  const face = (card, slot, y) => {
    const x = 2 + 12 * slot;
    const box = shape("rect", {
      x,
      y,
      width: 11,
      height: 15,
      rx: 1.5,
      class: card ? "" : "vacant",
    });
    const at = { x: x + 5.5, y: y + 5, class: `suit-${card?.[1]}` };
    return card ? [box, shape("text", at, cardLabel(card))] : [box];
  };
  const strip = Math.min(5.6, 42 / Math.max(...columns.map(({ length }) => length - 1), 1));
  return shape(
    "svg",
    { class: "thumbnail", viewBox: "0 0 99 80", "aria-hidden": "true" },
    ...cells.flatMap((card, index) => face(card, index, 2)),
    ...foundations.flatMap((pile, index) => face(pile.at(-1), 8 - foundations.length + index, 2)),
    ...columns.flatMap((cards, slot) =>
      cards.flatMap((card, n) => face(card, slot, 21 + n * strip)),
    ),
  );
}

/** As 1:05 or 1:02:03. @param {number} seconds */
export function duration(seconds) {
  const whole = Math.round(seconds);
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((each) => String(each).padStart(2, "0"))].join(":");
}

/** The latest figure, over a line through them all. @param {string} caption @param {number[]} values */
export function chart(caption, values) {
  const [least, most] = [Math.min(...values) - 1, Math.max(...values) + 1];
  /** @param {number} index */
  const x = (index) => MARGIN + (index * (WIDTH - 2 * MARGIN)) / (values.length - 1);
  /** @param {number} value */
  const y = (value) => MARGIN + ((most - value) * (HEIGHT - 2 * MARGIN)) / (most - least);
  const points = values.map((value, index) => `${x(index)} ${y(value)}`);
  const picture =
    values.length > 1
      ? shape(
          "svg",
          { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" },
          shape("path", { class: "baseline", d: `M0 ${y(values[0])}H${WIDTH}` }),
          shape("path", { d: `M${points.join("L")}` }),
        )
      : "";
  const latest = make("strong", {}, String(values.at(-1)));
  return make(
    "figure",
    { className: "chart" },
    make("figcaption", {}, `${caption} `, latest),
    picture,
  );
}
