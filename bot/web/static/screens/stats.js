/**
 * A player's record.
 *
 * @import { Best, GameRecord, StatsScreen } from "../protocol.js"
 * @import { Page } from "./screens.js"
 */

import { make } from "../dom.js";
import { language, say } from "../words.js";
import { calendar } from "./calendar.js";
import { chart, duration, figures, panel, quiet } from "./parts.js";

/** @param {StatsScreen} screen @param {Page} page */
export function stats({ records, today, days, dailyStreak, honours }, { commands }) {
  const badges = honours.map((text) => make("span", { className: "highlight" }, text));
  return [
    ...(badges.length ? [make("p", {}, ...badges)] : []),
    ...records.map(record),
    panel(
      say("stats.calendar"),
      dailyStreak ? quiet(say("daily.streak", { days: dailyStreak })) : "",
      calendar(today, days, commands),
    ),
  ];
}

/** @param {GameRecord} record */
function record({ game, played, won, streak, bestStreak, fewestMoves, fastest, overPar, ...mean }) {
  const share = played ? won / played : 0;
  const means = {
    mean_moves: mean.meanMoves?.toLocaleString(language, { maximumFractionDigits: 1 }) ?? "–",
    mean_time: mean.meanSeconds === null ? "–" : duration(mean.meanSeconds),
    win_rate: share.toLocaleString(language, { style: "percent" }),
  };
  /** @param {string} key @param {Best | null} win */
  const best = (key, win) =>
    win
      ? say(key, { moves: win.moves, time: duration(win.seconds) }) +
        (win.deal ? ` · #${win.deal}` : "")
      : "";
  const bests = [best("stats.fewest", fewestMoves), best("stats.fastest", fastest)].filter(Boolean);
  return panel(
    game,
    figures({ played, won, streak, best_streak: bestStreak }),
    ...(won
      ? [make("progress", { value: share, ariaLabel: say("figure.win_rate") }), figures(means)]
      : []),
    quiet(bests.join("\n") || say("stats.no_wins")),
    ...(overPar.length > 1 ? [chart(say("stats.trend"), overPar)] : []),
  );
}
