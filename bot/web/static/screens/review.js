/**
 * The review of a game: its graph, and its worst moments.
 *
 * @import { Commands } from "../commands.js"
 * @import { ReviewScreen } from "../protocol.js"
 */

import { make } from "../dom.js";
import { row } from "../sheet.js";
import { say } from "../words.js";
import { chart, smallBoard } from "./parts.js";

/** @param {ReviewScreen} screen @param {Commands} commands */
export function review({ summary, needed, moments, best }, commands) {
  const points = moments.map(({ point }) => point);
  const sections = moments.map(({ lines, position, played, better, practice }) =>
    make(
      "section",
      { className: "panel" },
      commands.prose(lines.join("\n")),
      smallBoard(position, { played, better }),
      row(commands.button(say("button.try"), practice, "primary")),
    ),
  );
  return [
    commands.prose(summary.join("\n")),
    ...(needed.length > 1 ? [chart(say("review.caption"), needed, points)] : []),
    ...sections,
    ...(best ? [row(commands.button(say("button.best"), best))] : []),
  ];
}
