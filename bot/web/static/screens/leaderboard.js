/**
 * A server's standings in the dailies.
 *
 * @import { Commands } from "../commands.js"
 * @import { LeaderboardScreen, Span, Standing, Variant } from "../protocol.js"
 */

import { button, make } from "../dom.js";
import { choiceField, row } from "../sheet.js";
import { counted, say } from "../words.js";
import { duration, pager } from "./parts.js";

const PERIODS = { today: "today", yesterday: "yesterday", week: "week", all_time: "all" };

/** @param {LeaderboardScreen} screen @param {Commands} commands @param {Variant[]} variants */
export function leaderboard(
  { game, span, day, today, page, pages, standings },
  commands,
  variants,
) {
  /** @param {(string | number | null)[]} words */
  const show = (...words) => commands.run(["leaderboard", ...words].filter(Boolean).join(" "));
  const when = { day, week: `week ${day}`, all: "all" }[span];
  const chosen = span === "day" ? (day === today ? "today" : "yesterday") : span;
  const periods = Object.entries(PERIODS).map(([name, word]) =>
    Object.assign(
      button(say(`button.${name}`), () => show(game, word), word === chosen ? "primary" : ""),
      {
        ariaPressed: String(word === chosen),
      },
    ),
  );
  /** @type {[string, string][]} */
  const games = variants.map(({ key, name }) => [key, name]);
  if (span === "all") games.unshift(["", say("button.every_game")]);
  const lines = standings.map((each) => line(each, span));
  return [
    row(...periods),
    choiceField(say("menu.game"), games, game ?? "", (key) => show(key, when)),
    lines.length
      ? make("table", { className: "standings" }, make("tbody", {}, ...lines))
      : make("p", {}, say("table.nobody_ranked")),
    ...pager(page, page < pages, (to) => show(game, when, to)),
  ];
}

/** @param {Standing} standing @param {Span} span */
function line({ rank, name, you, helped, wins, points, moves, seconds }, span) {
  const figures = {
    day: [counted("move", moves), duration(seconds)],
    week: [counted("point", points), counted("win", wins)],
    all: [counted("win", wins)],
  }[span];
  const place = helped
    ? make("td", { title: say("daily.helped") }, "💡")
    : make("td", {}, String(rank ?? "–"));
  const cells = figures.map((text) => make("td", {}, text));
  return make(
    "tr",
    { className: you ? "you" : "" },
    place,
    make("th", { scope: "row" }, name),
    ...cells,
  );
}
