/**
 * Laying out the values that the server sends as screens.
 *
 * @import { Commands } from "../commands.js"
 * @import { Answer, Profile } from "../protocol.js"
 */

import { games } from "./games.js";
import { leaderboard } from "./leaderboard.js";
import { review } from "./review.js";
import { stats } from "./stats.js";

/** @param {NonNullable<Answer["screen"]>} value @param {Commands} commands @param {Profile | null | undefined} profile @returns {Node[]} */
export function layOut(value, commands, profile) {
  if (value.screen === "games") return games(value, commands);
  if (value.screen === "stats") return stats(value);
  if (value.screen === "review") return review(value, commands);
  return leaderboard(value, commands, profile?.variants ?? []);
}
