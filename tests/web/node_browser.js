// The page's queue under Node, with a disk and a clock that node_browser.py controls.
// Each line of input is a call, and is answered by a line that says how the queue then stands.
import { createInterface } from "node:readline";
import { Queue } from "../../bot/web/static/queue.js";
import { fromReleased } from "../../bot/web/static/released.js";

const blank = { game: null, pending: [], previous: null, ahead: [], profile: null, after: 0 };
const disk = [{ at: -Infinity, kept: blank }];
let [queue, now, full, keys] = [null, 0, false, 0];

const platform = {
  now: () => now,
  randomKey: () => `${process.argv[2]}-${keys++}`,
  storageChanged() {},
  async store(kept) {
    if (full) throw new Error("The storage is full");
    disk.push({ at: now, kept: structuredClone(kept) });
  },
};

const own = {
  open(forgotten = 0) {
    while (disk.at(-1).at > now - forgotten * 1000) disk.pop();
    queue = new Queue(structuredClone(disk.at(-1).kept), platform);
  },
  takeOver: (old) => disk.push({ at: -Infinity, kept: fromReleased(old) }),
  fill(isFull) {
    full = isFull;
  },
  show(inFront) {
    queue.inFront = inFront;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const call = JSON.parse(line);
  now = call.now;
  const result = own[call.name] ? own[call.name](...call.args) : queue[call.name](...call.args);
  await new Promise(setImmediate);
  const { shown, waiting, hasMessage, durable, previous } = queue ?? {};
  const cards = shown?.positions[shown.game.moves];
  const facts = { game: shown?.game, cards, waiting, hasMessage, durable, previous };
  console.log(JSON.stringify({ result, ...facts }));
}
