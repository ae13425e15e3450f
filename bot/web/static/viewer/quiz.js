/**
 * "Find a better move": it asks at each moment before it tells.
 *
 * @import { Move } from "../protocol.js"
 * @import { Analysis } from "./analysis.js"
 * @import { Fork } from "./side_line.js"
 * @import { Caption, Viewer } from "./viewer.js"
 * @typedef {{fork: Fork, played: Move, better: Move, lesson: string}} Question
 */

import { button, named } from "../dom.js";
import { cardLabel, moveInWords, say } from "../words.js";
import { SideLine } from "./side_line.js";
import { isSameMove } from "./track.js";

// Long enough to see where the card went.
const WRONG_MOVE_MS = 700;

export class Quiz {
  #viewer;
  #analysis;
  #questions;
  #number = 0;
  #found = 0;
  /** @type {"asking" | "judging" | "right" | "told"} */
  #stage = "asking";
  #remark = "";
  /** @type {SideLine | null} */
  #line = null;

  /** @param {Viewer} viewer @param {Analysis} analysis @param {Question[]} questions */
  constructor(viewer, analysis, questions) {
    this.#viewer = viewer;
    this.#analysis = analysis;
    this.#questions = questions;
  }

  get #question() {
    return this.#questions[this.#number];
  }

  /** The number of the move that is asked for. */
  get first() {
    return this.#question.fork.after + 1;
  }

  /** @param {Move[]} moves */
  #show(...moves) {
    const line = new SideLine(this.#analysis.value, this.#question.fork, "", moves);
    this.#line = line;
    return line;
  }

  ask(remark = "") {
    this.#stage = "asking";
    this.#remark = remark;
    this.#viewer.go(this.#show().track, 0);
  }

  /** @param {Move} move */
  make(move) {
    if (this.#stage !== "asking") return false;
    const { fork, played, better } = this.#question;
    if (isSameMove(fork.position, move, played)) {
      this.ask(say("viewer.same"));
      return false;
    }
    const line = this.#show(move);
    this.#stage = "judging";
    if (isSameMove(fork.position, move, better)) this.#accept();
    else this.#judge(line);
    this.#viewer.go(line.track, 1, { byMove: true });
    return true;
  }

  /** @param {SideLine} line */
  async #judge(line) {
    const pause = new Promise((resolve) => setTimeout(resolve, WRONG_MOVE_MS));
    await line.ask(this.#viewer.server, true);
    const { cost, trouble } = line;
    if (cost === null || cost > 0) await pause;
    if (line !== this.#line || !this.#analysis.isAsking(this)) return;
    if (cost === null) return this.ask(trouble || say("viewer.wrong_lost"));
    if (cost > 0) return this.ask(say("viewer.wrong", { gap: cost }));
    this.#accept();
    this.#viewer.draw();
  }

  #accept() {
    this.#stage = "right";
    this.#found += 1;
  }

  #tell() {
    this.#stage = "told";
    this.#viewer.go(this.#show(this.#question.better).track, 0);
  }

  #next() {
    this.#number += 1;
    if (this.#number < this.#questions.length) this.ask();
    else this.#analysis.endQuiz(say("viewer.found", { found: this.#found, count: this.#number }));
  }

  /** @returns {Caption} */
  caption() {
    const { fork, played, better, lesson } = this.#question;
    /** @param {Move} move */
    const inWords = (move) => moveInWords(fork.position, move, cardLabel);
    const facts = { number: this.#number + 1, count: this.#questions.length };
    const asked = say("viewer.ask", { ...facts, move: inWords(played) });
    const answered = this.#stage === "right" || this.#stage === "told";
    const text = {
      asking: `${asked}\n${this.#remark}`,
      judging: `${asked}\n${say("viewer.thinking")}`,
      right: say("viewer.right"),
      told: `**${say("viewer.better", { move: inWords(better) })}**\n${lesson}`,
    }[this.#stage];
    /** @type {Caption["arrows"]} */
    const arrows = this.#viewer.at ? [] : [{ move: played, kind: "worse" }];
    if (this.#stage === "told" && !this.#viewer.at)
      arrows.unshift({ move: better, kind: "better" });
    const onward = answered
      ? named(
          "next",
          button(say("button.next"), () => this.#next(), "primary"),
        )
      : named(
          "tell",
          button(say("viewer.tell"), () => this.#tell()),
        );
    return {
      text,
      arrows,
      actions: [onward, button(say("viewer.stop"), () => this.#analysis.endQuiz())],
    };
  }
}
