/**
 * A month of dailies, each of which opens when it is tapped.
 *
 * @import { Commands } from "../commands.js"
 */

import { button, make } from "../dom.js";
import { language, say } from "../words.js";

/** @type {Record<string, number>} */
const DAYS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

/** Making one takes far longer than using it. @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/** @param {Intl.DateTimeFormatOptions} parts @param {Date} date */
export function inWords(parts, date) {
  const key = JSON.stringify([language, parts]);
  const format =
    formats.get(key) ?? new Intl.DateTimeFormat(language, { ...parts, timeZone: "UTC" });
  formats.set(key, format);
  return format.format(date);
}

/** @param {string} today @param {Record<string, string>} days @param {Commands} commands @param {string} game */
export function calendar(today, days, commands, game = "") {
  const element = make("div");
  const now = new Date(today);

  /** @param {number} back How many months ago. */
  function show(back) {
    /** @param {number} day It may lie outside the month. */
    const dateOf = (day) => new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - back, day));
    const sinceMonday = (dateOf(1).getUTCDay() + 6) % 7;
    const dates = Array.from({ length: 31 }, (_, n) => dateOf(n + 1)).filter(
      (date) => date.getUTCMonth() === dateOf(1).getUTCMonth(),
    );
    const weekdays = Array.from({ length: 7 }, (_, n) =>
      make(
        "b",
        { ariaHidden: "true" },
        inWords({ weekday: "narrow" }, dateOf(n + 1 - sinceMonday)),
      ),
    );
    const cells = dates.map((date) => {
      const day = date.toISOString().slice(0, 10);
      const cell = commands.button(String(date.getUTCDate()), `daily ${game} ${day}`, days[day]);
      const result = days[day] && say(`stats.day_${days[day]}`);
      cell.ariaLabel = [inWords({ day: "numeric", month: "long" }, date), result]
        .filter(Boolean)
        .join(", ");
      cell.ariaCurrent = day === today ? "date" : null;
      cell.disabled ||= day > today;
      return cell;
    });
    // One stop of Tab, and arrows from day to day.
    const open = cells.filter(({ disabled }) => !disabled);
    for (const [index, cell] of open.entries()) {
      cell.tabIndex = cell === open.at(-1) ? 0 : -1;
      cell.onkeydown = (event) => {
        if (!(event.key in DAYS_BY_KEY)) return;
        event.preventDefault();
        open[index + DAYS_BY_KEY[event.key]]?.focus();
      };
    }
    cells[0].style.gridColumn = String(sinceMonday + 1);
    /** @param {string} sign @param {string} label @param {number} to */
    const turn = (sign, label, to) => {
      const turning = () => {
        show(to);
        element.querySelectorAll("button")[to > back || !to ? 0 : 1].focus();
      };
      return Object.assign(button(sign, turning), { ariaLabel: say(label), disabled: to < 0 });
    };
    const month = make("strong", {}, inWords({ month: "long", year: "numeric" }, dateOf(1)));
    element.replaceChildren(
      make(
        "div",
        { className: "month" },
        turn("‹", "today.earlier_month", back + 1),
        month,
        turn("›", "today.later_month", back - 1),
      ),
      make("div", { className: "calendar" }, ...weekdays, ...cells),
    );
  }

  show(0);
  return element;
}
