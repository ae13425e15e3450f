// The names of a board's actions and ways on that the page would offer.
import { lineOf } from "../../bot/web/static/line.js";
import { applying } from "../../bot/web/static/offers.js";

export const offered = (board) =>
  [board.actions, board.waysOn].map((each) =>
    applying(lineOf(board), each).map(({ name }) => name),
  );
