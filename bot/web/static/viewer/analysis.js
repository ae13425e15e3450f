/**
 * A review in the viewer: what each move cost, the better one, and trying others.
 *
 * @import { AnalysisScreen, Moment, Move, Shortcut } from "../protocol.js"
 * @import { Question } from "./quiz.js"
 * @import { Fork } from "./side_line.js"
 * @import { Caption, Viewer } from "./viewer.js"
 */

import { button, make, named } from "../dom.js";
import { cardLabel, moveInWords, say } from "../words.js";
import { plot } from "./plot.js";
import { Quiz } from "./quiz.js";
import { SideLine } from "./side_line.js";
import { isSameMove, trackOf } from "./track.js";

/** The command of the practice that was last begun, so that coming back leads to its moment. */
let practised = "";

export class Analysis {
  #viewer;
  #game;
  /** @type {SideLine | null} */
  #side = null;
  /** @type {Quiz | null} */
  #quiz = null;
  /** The moment that was last gone to, which may be one that was taken back. @type {Moment | null} */
  #chosen = null;
  /** While it is set and the deal is on show, the summary is said, after this. @type {string | null} */
  #opening = "";

  /** @param {Viewer} viewer @param {AnalysisScreen} value */
  constructor(viewer, value) {
    this.#viewer = viewer;
    this.value = value;
    this.#game = trackOf(value.track);
    this.title = value.track.name;
  }

  begin() {
    const { moments, page } = this.value;
    const moment = moments.find(({ practice }) => practice === practised) ?? moments[page - 1];
    practised = "";
    if (moment) this.#goTo(moment);
    else this.#viewer.go(this.#game, 0);
  }

  /** @param {AnalysisScreen} value */
  update(value) {
    if (this.value.finished) return;
    this.value = value;
    if (value.finished && this.#opening !== null && !this.#side) this.begin();
    else this.#viewer.draw();
  }

  marks() {
    const { costs, lostAfter } = this.value;
    if (this.#quiz) return { first: this.#quiz.first };
    if (this.#side) return { first: this.#side.fork.after + 1 };
    return { costs: { ...costs, [lostAfter ?? -1]: Infinity }, plot: plot(this.value) };
  }

  /** @param {number} after @returns {Fork} */
  #forkAt(after) {
    const needed = this.value.needed[after] ?? null;
    return { after, moment: null, position: this.#game.positions[after], needed };
  }

  /** @param {Moment} moment @returns {Fork} */
  #forkOf(moment) {
    if (!moment.takenBack) return this.#forkAt(moment.after);
    const number = this.value.moments.indexOf(moment) + 1;
    return {
      after: moment.after,
      moment: number,
      position: moment.played.opening,
      needed: moment.needed,
    };
  }

  /** @param {Moment} moment */
  #goTo(moment) {
    this.#viewer.pause();
    this.#chosen = moment;
    this.#opening = this.#quiz = null;
    const { name, steps } = moment.played;
    this.#side = moment.takenBack
      ? new SideLine(this.value, this.#forkOf(moment), name, steps)
      : null;
    if (this.#side) this.#side.note = told(moment, this.value);
    this.#viewer.go(this.#side?.track ?? this.#game, this.#side ? 0 : moment.after);
  }

  stepOut() {
    if (this.#quiz) this.endQuiz();
    else if (this.#side) this.#backToGame(this.#side.fork.after);
    else return false;
    return true;
  }

  /** @param {number} made */
  #backToGame(made) {
    this.#side = this.#quiz = null;
    this.#viewer.pause();
    this.#viewer.go(this.#game, made);
  }

  /** @param {Move} move */
  make(move) {
    if (this.#quiz) return this.#quiz.make(move);
    const viewer = this.#viewer;
    const { track, at, position } = viewer;
    const next = track.steps[at];
    // Another empty cell would not do, since the moves that follow name this one.
    if (isSameMove(position, move, next) && move.target === next.target && !this.#side?.note) {
      viewer.step(1);
      return true;
    }
    const kept = this.#side ? at : 0;
    const side = this.#side ?? new SideLine(this.value, this.#forkAt(at), "");
    side.add(kept, [move]);
    side.note = "";
    this.#side = side;
    viewer.go(side.track, kept + 1, { byMove: true });
    this.#weigh(side);
    return true;
  }

  /** @param {SideLine} side */
  async #weigh(side) {
    const viewer = this.#viewer;
    const current =
      (await side.ask(viewer.server)) && side === this.#side && viewer.isShowing(this);
    if (!current) return;
    viewer.track = side.track;
    viewer.draw();
  }

  /** The given moves, and then the solver's. @param {Fork} fork @param {Move[]} moves @param {string} note @param {number} until */
  #playThrough(fork, moves, note, until = Infinity) {
    this.#side = Object.assign(new SideLine(this.value, fork, "", moves), { note });
    this.#viewer.go(this.#side.track, 0);
    this.#viewer.playThrough(until);
    return this.#side;
  }

  /** @param {Fork} fork @param {Move} better @param {Moment | undefined} moment */
  #showBetter(fork, better, moment) {
    const moves = moment?.better.steps ?? [better];
    const note = moment ? `**${say("viewer.better_line")}.** ${moment.lesson}` : "";
    // It pauses where the lesson has shown, and the rest is there to go on with.
    this.#weigh(this.#playThrough(fork, moves, note, moment && moves.length));
  }

  /** @param {Shortcut} shortcut */
  #showShortcut({ after, way, text }) {
    this.#playThrough(this.#forkAt(after), way.steps, text);
  }

  #beginQuiz() {
    const { moments, better, costs } = this.value;
    /** @type {Question[]} */
    const questions = moments.flatMap((moment) => {
      const { after, last, lesson, takenBack } = moment;
      const [[played], [instead]] = [moment.played.steps, moment.better.steps];
      if (takenBack) return [{ fork: this.#forkOf(moment), played, better: instead, lesson }];
      // A shortcut may begin with a move that is as good as any, so the first that is not is asked for.
      const made = Array.from({ length: last - after }, (_, n) => after + n).find((n) => better[n]);
      if (made === undefined) return [];
      const said = made === after ? lesson : say("viewer.costly", { cost: costs[made] });
      const best =
        made === after && !isSameMove(moment.played.opening, instead, played)
          ? instead
          : better[made];
      return [
        { fork: this.#forkAt(made), played: this.#game.steps[made], better: best, lesson: said },
      ];
    });
    if (!questions.length) return;
    this.#viewer.pause();
    this.#side = null;
    this.#quiz = new Quiz(this.#viewer, this, questions);
    this.#quiz.ask();
  }

  /** @param {Quiz} quiz */
  isAsking(quiz) {
    return quiz === this.#quiz && this.#viewer.isShowing(this);
  }

  endQuiz(remark = "") {
    this.#opening = remark && `**${remark}**`;
    this.#backToGame(0);
  }

  /** @returns {Caption} */
  caption() {
    if (this.#quiz) return this.#quiz.caption();
    if (this.#viewer.at || this.#side) this.#opening = null;
    const caption = this.#side
      ? this.#ofSideLine(this.#side)
      : this.#opening === null
        ? this.#ofMove()
        : this.#summary();
    return { ...caption, more: this.#momentList() };
  }

  /** It names no better move, so that the quiz can still ask for them. @returns {Caption} */
  #summary() {
    const { summary, finished, moments, needed } = this.value;
    const said = finished ? summary : [say("review.working")];
    return {
      text: [
        this.#opening,
        said[0],
        say("viewer.counts_as_help"),
        ...said.slice(1),
        say("viewer.how"),
      ]
        .filter(Boolean)
        .join("\n"),
      figure: this.#figure(needed[0]),
      arrows: [],
      actions: [
        moments.length > 0 && this.#quizButton("primary"),
        this.#nextMoment(),
        this.#bestButton(),
      ],
    };
  }

  #bestButton() {
    const { finished, secret, needed } = this.value;
    const show = () =>
      this.#weigh(this.#playThrough(this.#forkAt(0), [], `**${say("button.best")}**`));
    return (
      finished && !secret && needed[0] !== null && named("best", button(say("button.best"), show))
    );
  }

  /** @param {Moment} moment */
  #practiceButton(moment) {
    const element = this.#viewer.commands.button(say("button.try"), moment.practice);
    element.addEventListener("click", () => {
      practised = moment.practice;
    });
    return element;
  }

  #quizButton(className = "") {
    return named(
      "quiz",
      button(say("viewer.quiz"), () => this.#beginQuiz(), className),
    );
  }

  /** @param {number | null | undefined} moves */
  #figure(moves) {
    return typeof moves === "number" ? say("viewer.needs", { moves }) : "";
  }

  /** @returns {Caption} */
  #ofMove() {
    const { at, position } = this.#viewer;
    const { costs, needed, lostAfter, moments, shortcuts, summary } = this.value;
    const move = this.#game.steps[at];
    const figure = this.#figure(needed[at]);
    if (!move) {
      const quiz = moments.length > 0 && this.#quizButton();
      return {
        text: summary.join("\n"),
        figure,
        arrows: [],
        actions: [quiz, this.#nextMoment(), this.#bestButton()],
      };
    }
    const moment = moments.find(
      ({ after, last, takenBack }) => !takenBack && after <= at && at < last,
    );
    const begins = moment?.after === at ? moment : undefined;
    const better = begins?.better.steps[0] ?? this.value.better[at];
    const differs = better && !isSameMove(position, better, move);
    const shortcut = shortcuts.find(({ after }) => after === at);
    const isLost = lostAfter !== null && at > lostAfter;
    const said = [
      say("viewer.next_move", { number: at + 1, move: moveInWords(position, move, cardLabel) }),
      isLost && say("viewer.lost"),
      at in costs && say(costs[at] ? "viewer.costly" : "viewer.sound", { cost: costs[at] }),
      differs && say("viewer.better", { move: moveInWords(position, better, cardLabel) }),
    ].filter(Boolean);
    const apart = shortcut && shortcut.last !== begins?.last ? shortcut : undefined;
    /** @type {Caption["arrows"]} */
    const arrows = [{ move, kind: differs ? "worse" : "played" }];
    if (differs) arrows.unshift({ move: better, kind: "better" });
    const fork = this.#forkAt(at);
    return {
      text: [
        begins && told(begins, this.value),
        (begins && differs ? said.slice(-1) : said).join(" "),
        apart?.text,
      ]
        .filter(Boolean)
        .join("\n"),
      figure,
      arrows,
      actions: [
        better &&
          named(
            "better",
            button(
              say("viewer.better_line"),
              () => this.#showBetter(fork, better, begins),
              "primary",
            ),
          ),
        apart &&
          named(
            "shortcut",
            button(say("viewer.shortcut"), () => this.#showShortcut(apart)),
          ),
        begins && this.#practiceButton(begins),
        !better && !at && this.#bestButton(),
        this.#nextMoment(),
      ],
    };
  }

  /** @param {SideLine} side @returns {Caption} */
  #ofSideLine(side) {
    const { at, track } = this.#viewer;
    const move = track.steps[at];
    const back = named(
      "back",
      button(say("viewer.to_game"), () => this.stepOut(), "primary"),
    );
    const chosen = this.#chosen;
    if (chosen?.takenBack && side.note === told(chosen, this.value)) {
      const [better] = chosen.better.steps;
      const show = () => this.#showBetter(side.fork, better, chosen);
      return {
        text: side.note,
        arrows: at
          ? []
          : [
              { move: better, kind: "better" },
              { move, kind: "worse" },
            ],
        actions: [
          named("better", button(say("viewer.better_line"), show, "primary")),
          this.#practiceButton(chosen),
          this.#nextMoment() || back,
        ],
      };
    }
    const said = side.note ? [side.note, side.trouble] : [side.inWords];
    return {
      text: said.filter(Boolean).join("\n"),
      figure: this.#figure(side.neededAfter(at)),
      arrows: move ? [{ move, kind: at < side.own && !side.note ? "played" : "better" }] : [],
      actions: [back, side.note ? this.#nextMoment() : false],
    };
  }

  /** In the order of their numbers, which is by how much they matter. */
  #nextMoment() {
    const { moments } = this.value;
    const index = this.#chosen ? (moments.indexOf(this.#chosen) + 1) % moments.length : 0;
    const go = () => this.#goTo(moments[index]);
    const isHere =
      moments.length === 1 &&
      this.#chosen &&
      (this.#side || this.#viewer.at === this.#chosen.after);
    return (
      moments.length > 0 &&
      !isHere &&
      named("next-moment", button(say("viewer.moment", { number: index + 1 }), go))
    );
  }

  #momentList() {
    return this.value.moments.map((moment, index) => {
      const entry = button(moment.heading, () => this.#goTo(moment), "moment");
      entry.prepend(make("b", {}, String(index + 1)));
      return entry;
    });
  }
}

/** @param {Moment} moment @param {AnalysisScreen} analysis */
const told = (moment, { moments }) =>
  `**(${moments.indexOf(moment) + 1}) ${moment.heading}** ${moment.lesson}`;
