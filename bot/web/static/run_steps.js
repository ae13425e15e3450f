/**
 * The player's latest run move, shown again on the table one card at a time.
 *
 * @import { Board } from "./board.js"
 * @import { Line } from "./line.js"
 * @import { Messages } from "./messages.js"
 * @import { Play } from "./play.js"
 */

import { button } from "./dom.js";
import { positionOf } from "./line.js";
import { afterMove, singleMoves } from "./rules.js";
import { cardLabel, moveInWords, say } from "./words.js";

/** The number of the latest step that moved a run, or -1. @param {Line | null} line */
export const lastRun = (line) =>
  line?.game.steps.slice(0, line.game.moves).findLastIndex(({ count }) => count > 1) ?? -1;

/** Returns false if no run has been moved in this game. @param {Board} board @param {Play} play @param {Messages} messages */
export function showLastRun(board, play, messages) {
  const { line } = play;
  const number = lastRun(line);
  if (!line || number < 0) return false;
  const start = line.positions[number];
  const singles = singleMoves(start, line.game.steps[number]);

  function end() {
    play.interlude = null;
    document.body.classList.remove("interlude");
    play.hand.showHint(null);
    messages.clear();
    if (play.line) board.show(positionOf(play.line));
  }

  /** @param {number} made */
  function showAfter(made) {
    const position = singles.slice(0, made).reduce(afterMove, start);
    const next = singles.at(made);
    board.show(position);
    play.hand.showHint(next ?? null);
    const page = say("steps.page", { page: made + 1, pages: singles.length });
    const text = next
      ? `**${page}:** ${moveInWords(position, next, cardLabel)}`
      : say("table.run_done");
    const back = button(say("button.back"), () => (made ? showAfter(made - 1) : end()), "stay");
    const onward = next
      ? button(say("button.next"), () => showAfter(made + 1), "primary")
      : button(say("steps.done"), end, "primary");
    messages.show(text, back, onward);
    onward.focus();
  }

  play.hand.putBack();
  play.interlude = end;
  document.body.classList.add("interlude");
  showAfter(0);
  return true;
}
