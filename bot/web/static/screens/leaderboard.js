/**
 * A server's standings in the dailies.
 *
 * @import { LeaderboardScreen, Span, Standing } from "../protocol.js"
 * @import { Page } from "./screens.js"
 */

import { button, make } from "../dom.js";
import { choiceField, row } from "../sheet.js";
import { counted, say } from "../words.js";
import { duration, pager, panel, quiet } from "./parts.js";

const PERIODS = {
  today: "today",
  yesterday: "yesterday",
  week: "week",
  month: "month",
  all_time: "all",
};
const MEDALS = ["🥇", "🥈", "🥉"];

/** @param {LeaderboardScreen} screen @param {Page} page */
export function leaderboard(
  { game, span, day, today, page, pages, standings },
  { server, commands, screens },
) {
  const { variants = [], canPost } = server.queue?.profile ?? {};
  /** @param {(string | number | null)[]} words */
  const show = (...words) => screens.open(["leaderboard", ...words].filter(Boolean).join(" "));
  const when = { day, week: `week ${day}`, month: `month ${day}`, all: "all" }[span];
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
  /** @param {Standing} standing */
  const challenge = ({ id, name, you }) => {
    const ariaLabel = `${say("button.challenge")}: ${name}`;
    return you ? "" : Object.assign(commands.button("⚔️", `challenge <@${id}>`), { ariaLabel });
  };
  return [
    make("div", { className: "segments" }, ...periods),
    choiceField(say("menu.game"), games, game ?? "", (key) => show(key, when)),
    panel(
      "",
      standings.length
        ? standingsTable(standings, span, canPost ? challenge : undefined)
        : quiet(say("table.nobody_ranked")),
    ),
    ...(span === "day" && day < today && standings.some(({ rank, helped }) => rank === 1 && !helped)
      ? [row(commands.button(say("button.watch_winner"), `watch ${game} ${day}`))]
      : []),
    ...pager(page, page < pages, (to) => show(game, when, to)),
  ];
}

/** @param {Standing[]} standings @param {Span} span @param {(standing: Standing) => Node | string} [control] */
export function standingsTable(standings, span, control) {
  const lines = standings.map((each) => line(each, span));
  if (control) {
    for (const [index, each] of standings.entries())
      lines[index].append(make("td", {}, control(each)));
  }
  return make("table", { className: "standings" }, make("tbody", {}, ...lines));
}

/** @param {Standing} standing @param {Span} span */
function line({ rank, name, you, helped, wins, points, moves, seconds }, span) {
  const figures = {
    day: [counted("move", moves), duration(seconds)],
    week: [counted("point", points), counted("win", wins)],
    month: [counted("point", points), counted("win", wins)],
    all: [counted("win", wins)],
  }[span];
  const place = helped
    ? make("td", { title: say("daily.helped") }, "💡")
    : make("td", {}, MEDALS[(rank ?? 0) - 1] ?? String(rank ?? "–"));
  const cells = figures.map((text) => make("td", {}, text));
  return make(
    "tr",
    { className: you ? "you" : "" },
    place,
    make("th", { scope: "row" }, name),
    ...cells,
  );
}
