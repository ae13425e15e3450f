/**
 * The list of the player's games.
 *
 * @import { GamesScreen } from "../protocol.js"
 * @import { Page } from "./screens.js"
 */

import { make } from "../dom.js";
import { relativeTime, say } from "../words.js";
import { pager, thumbnail } from "./parts.js";

/** @param {GamesScreen} screen @param {Page} page */
export function games({ page, hasMore, games }, { commands, screens }) {
  if (!games.length) return [commands.prose(say(page > 1 ? "games.past_end" : "games.none"))];
  const lines = games.map(({ id, title, state, playedAt, current, position }) => {
    const line = commands.button("", `resume ${id}`, "listed");
    const when = current ? say("table.open_now") : relativeTime(playedAt);
    line.ariaCurrent = String(current);
    line.append(
      position ? thumbnail(position) : "",
      make("span", {}, title, make("small", {}, state), make("small", {}, when)),
    );
    return line;
  });
  return [...lines, ...pager(page, hasMore, (to) => screens.open(`games ${to}`))];
}
