/**
 * A player's record.
 *
 * @import { Best, GameRecord, StatsScreen } from "../protocol.js"
 */

import { make } from "../dom.js";
import { language, say } from "../words.js";
import { chart, duration } from "./parts.js";

const DAY_MS = 86_400_000;
const WEEKS_SHOWN = 5;

/** @param {StatsScreen} screen */
export function stats({ records, today, days, dailyStreak, honours }) {
  return [
    ...records.map(record),
    make(
      "section",
      {},
      make("h3", {}, say("stats.calendar")),
      calendar(today, days),
      make("p", {}, say("daily.streak", { days: dailyStreak })),
    ),
    make("p", {}, ...honours.map((text) => make("span", { className: "highlight" }, text))),
  ];
}

/** @param {GameRecord} record */
function record({ game, played, won, streak, bestStreak, fewestMoves, fastest, overPar }) {
  const figures = Object.entries({ played, won, streak, best_streak: bestStreak }).map(
    ([name, value]) =>
      make("div", {}, make("dt", {}, say(`figure.${name}`)), make("dd", {}, String(value))),
  );
  /** @param {string} key @param {Best | null} win */
  const best = (key, win) =>
    win
      ? say(key, { moves: win.moves, time: duration(win.seconds) }) +
        (win.deal ? ` · #${win.deal}` : "")
      : "";
  const bests = [best("stats.fewest", fewestMoves), best("stats.fastest", fastest)].filter(Boolean);
  return make(
    "section",
    {},
    make("h3", {}, game),
    make("dl", { className: "figures" }, ...figures),
    make("p", { className: "prose" }, bests.join("\n") || say("stats.no_wins")),
    ...(overPar.length > 1 ? [chart(say("stats.trend"), overPar)] : []),
  );
}

/** From a Monday up to today. @param {string} today @param {Record<string, string>} days */
function calendar(today, days) {
  const last = new Date(today);
  const length = 7 * (WEEKS_SHOWN - 1) + ((last.getUTCDay() + 6) % 7) + 1;
  const dates = Array.from(
    { length },
    (_, n) => new Date(last.getTime() - (length - 1 - n) * DAY_MS),
  );
  const weekday = new Intl.DateTimeFormat(language, { weekday: "narrow", timeZone: "UTC" });
  const heads = dates
    .slice(0, 7)
    .map((date) => make("b", { ariaHidden: "true" }, weekday.format(date)));
  const cells = dates.map((date) => {
    const result = days[date.toISOString().slice(0, 10)];
    const said = result ? { className: result, title: say(`stats.day_${result}`) } : {};
    return make("span", said, String(date.getUTCDate()));
  });
  return make("div", { className: "calendar" }, ...heads, ...cells);
}
