import assert from "node:assert/strict";
import test from "node:test";
import {
  changeFor,
  lineAfter,
  lineOf,
  movesMade,
  positionOf,
  sameLine,
} from "../../bot/web/static/line.js";
import { applying, phaseOf } from "../../bot/web/static/offers.js";
import { game, toCell } from "./samples.js";

const after = (line, ...intents) =>
  intents.reduce((now, each) => lineAfter(now, changeFor(now, each)), line);
const back = { kind: "go", to: 0 };

test("a move brings its auto-play, and a win is remembered after an undo", () => {
  const won = after(lineOf(game()), toCell("c1"), toCell("c2"));
  assert.deepEqual(won.game.steps[1].automatic, ["1", "c2", "c1"]);
  assert.equal(phaseOf(won), "won");
  const undone = after(won, back);
  assert.deepEqual([phaseOf(undone), undone.game.everWon, undone.game.undos], ["playing", true, 2]);
});

test("a move after an undo replaces what could be redone", () => {
  const first = after(lineOf(game()), toCell("c1"));
  const second = after(first, back, toCell("c2"));
  assert.deepEqual(positionOf(second).cells, [null, "KS", null, null]);
  assert.equal(sameLine(first.game, second.game), false);
  assert.equal(sameLine(first.game, after(second, back, toCell("c1")).game), true);
});

test("a game with a limit is stuck at it, and counts each new line as a try", () => {
  const spent = after(lineOf(game({ limit: 1 })), toCell("c1"));
  assert.equal(phaseOf(spent), "stuck");
  assert.equal(after(spent, back, toCell("c2")).game.tries, 2);
});

test("a verdict lasts only until the cards move", () => {
  const lost = lineOf(game({ verdict: "lost" }));
  assert.deepEqual([lost, after(lost, toCell("c1"))].map(phaseOf), ["lost", "playing"]);
});

test("an offer waits for its seconds, and counts the moves before the opening", () => {
  const undo = { name: "undo", phases: ["playing"], need: "moved", wait: 5 };
  const line = lineOf(game({ earlier: 3 }));
  assert.deepEqual(
    [4, 5].map((waited) => applying(line, [undo], waited).length),
    [0, 1],
  );
  assert.deepEqual(applying(lineOf(game()), [undo], 5), []);
  assert.equal(movesMade(line), 3);
});
