/**
 * The list of the player's games.
 *
 * @import { Commands } from "../commands.js"
 * @import { GamesScreen } from "../protocol.js"
 */

import { button, make } from "../dom.js";
import { relativeTime, say } from "../words.js";
import { pager } from "./parts.js";

/** @param {GamesScreen} screen @param {Commands} commands */
export function games({ page, hasMore, games }, commands) {
  if (!games.length) return [commands.prose(say(page > 1 ? "games.past_end" : "games.none"))];
  const lines = games.map(({ id, title, state, playedAt, current }) => {
    const line = button(title, () => commands.run(`resume ${id}`), "listed");
    const when = current ? say("table.open_now") : relativeTime(playedAt);
    line.append(make("small", {}, `${state} · ${when}`));
    return line;
  });
  const turning = pager(page, hasMore, (to) => commands.run(`games ${to}`));
  return [make("div", { className: "row" }, ...lines), ...turning];
}
