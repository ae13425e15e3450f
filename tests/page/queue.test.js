import assert from "node:assert/strict";
import test from "node:test";
import { Queue } from "../../bot/web/static/queue.js";
import { game, toCell } from "./samples.js";

function opened(kept = { game: game(), pending: [], previous: null, ahead: [], after: 0 }) {
  const device = { seconds: 0, disk: kept };
  const queue = new Queue(structuredClone(kept), {
    now: () => device.seconds * 1000,
    randomKey: () => `visit-${Math.random()}`,
    storageChanged() {},
    store: async (now) => Object.assign(device, { disk: structuredClone(now) }),
  });
  return { queue, device };
}

test("a message tells how long a move took, and how long ago it was made", () => {
  const { queue, device } = opened();
  device.seconds = 7;
  queue.add(toCell("c1"));
  device.seconds = 10;
  assert.deepEqual(queue.nextMessage().actions, [
    { kind: "move", steps: "1>c1>1 ", seconds: 7, age: 3 },
  ]);
});

test("a reopened page sends a waiting move under the name that it had", () => {
  const { queue, device } = opened();
  queue.add(toCell("c1"));
  assert.deepEqual(opened(device.disk).queue.nextMessage(), queue.nextMessage());
});

test("a move made while a message is on its way waits for the next", () => {
  const { queue } = opened();
  queue.add(toCell("c1"));
  queue.nextMessage();
  queue.add(toCell("c2"));
  queue.confirm({ type: "saved", madeAt: 1 });
  const { done, steps, actions } = queue.nextMessage();
  assert.deepEqual([done, steps, actions.length], [1, "1>c1>1 ", 1]);
});

test("the server's state does not replace cards on which moves wait", () => {
  const { queue } = opened();
  queue.add(toCell("c1"));
  queue.take({ game: game({ key: "second" }), back: null, front: null });
  assert.deepEqual([queue.shown.game.key, queue.shown.game.moves], ["first", 1]);
});
