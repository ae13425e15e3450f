/**
 * Moves off the game's own line: some that the player tries, and then the solver's win from there.
 *
 * @import { AnalysisScreen, Move, Position, Tried } from "../protocol.js"
 * @import { Server } from "../server.js"
 * @import { Track } from "./track.js"
 * @typedef {object} Fork Where it leaves the game.
 * @property {number} after
 * @property {number | null} moment The number of a moment that was taken back, if it starts there.
 * @property {Position} position
 * @property {number | null} needed
 */

import { stepsText } from "../wire.js";
import { say } from "../words.js";
import { branched } from "./track.js";

export class SideLine {
  /** How many of its moves are the player's, or else given; the solver's follow them. */
  own = 0;
  /** What the solver says of the position after those. Null until it has answered. @type {Tried | null} */
  found = null;
  /** Why it has not. */
  trouble = "";
  /** Said in place of the figures. */
  note = "";
  #analysis;
  #asked = 0;

  /** @param {AnalysisScreen} analysis @param {Fork} fork @param {string} name @param {Move[]} moves */
  constructor(analysis, fork, name, moves = []) {
    this.#analysis = analysis;
    this.fork = fork;
    /** @type {Track} */
    this.track = { name, steps: [], positions: [fork.position] };
    this.add(0, moves);
  }

  /** In place of whatever followed the first `kept`. @param {number} kept @param {Move[]} moves */
  add(kept, moves) {
    this.track = branched(this.track, kept, moves, this.#analysis.autoplay);
    this.own = this.track.steps.length;
    this.found = null;
    this.trouble = "";
    this.#asked += 1;
  }

  /** False if the line has changed meanwhile. @param {Server} server */
  async ask(server, closely = false) {
    const asked = this.#asked;
    const { game, stamp, autoplay } = this.#analysis;
    const { after, moment } = this.fork;
    const steps = stepsText(this.track.steps.slice(0, this.own));
    const answer = await server.tryMoves({ game, stamp, after, moment, steps, closely });
    if (asked !== this.#asked) return false;
    this.found = answer?.tried ?? null;
    if (this.found) this.track = branched(this.track, this.own, this.found.steps, autoplay);
    else this.trouble = answer?.text ?? say("table.needs_connection");
    return true;
  }

  /** How many moves longer than the best line it is; null if that is not known. */
  get cost() {
    const [before, after] = [this.fork.needed, this.found?.needed ?? null];
    return before === null || after === null ? null : this.own + after - before;
  }

  /** The moves still needed after so many of its own. @param {number} made */
  neededAfter(made) {
    const needed = this.found?.needed ?? null;
    return needed === null ? null : this.own + needed - made;
  }

  get inWords() {
    const { found, cost } = this;
    if (!found) return this.trouble || say("viewer.thinking");
    if (found.needed === null) return say(`viewer.${found.verdict}`);
    const key =
      cost === null || !this.own
        ? "winnable"
        : cost > 0
          ? "worse"
          : cost
            ? "even_better"
            : "as_good";
    return say(`viewer.${key}`, { moves: found.needed, gap: Math.abs(cost ?? 0) });
  }
}
