/**
 * A player's record.
 *
 * @import { Best, GameRecord, StatsScreen } from "../protocol.js"
 * @import { Page } from "./screens.js"
 */

import { button, make, named } from "../dom.js";
import { row } from "../sheet.js";
import { language, say } from "../words.js";
import { emblem } from "./badges.js";
import { calendar } from "./calendar.js";
import { chart, duration, figures, panel, quiet } from "./parts.js";

/** @param {StatsScreen} screen @param {Page} page */
export function stats(
  { records, today, days, dailyStreak, honours, earned, badgesInAll },
  { commands, screens },
) {
  const plaques = honours.map((text) => make("span", { className: "highlight" }, text));
  return [
    ...(plaques.length ? [make("p", {}, ...plaques)] : []),
    ...records.map(record),
    panel(
      say("badges.title"),
      make("div", { className: "shelf" }, ...earned.map(emblem)),
      row(
        named(
          "badges",
          button(say("badges.count", { earned: earned.length, all: badgesInAll }), () =>
            screens.open("badges"),
          ),
        ),
      ),
    ),
    panel(
      say("stats.calendar"),
      dailyStreak ? quiet(say("daily.streak", { days: dailyStreak })) : "",
      calendar(today, days, commands),
    ),
  ];
}

/** @param {GameRecord} record */
function record({
  game,
  played,
  won,
  streak,
  bestStreak,
  fewestMoves,
  fastest,
  skill,
  levels,
  ...mean
}) {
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
    quiet([bests.join("\n") || say("stats.no_wins"), levels].filter(Boolean).join("\n")),
    ...(skill
      ? [skill.length ? chart(say("stats.skill"), skill) : quiet(say("stats.skill_soon"))]
      : []),
  );
}
