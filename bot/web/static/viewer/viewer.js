/**
 * Stepping through a track on the real cards. What is said about each step is its subject's affair.
 *
 * @import { Arrow } from "../arrows.js"
 * @import { Board } from "../board.js"
 * @import { Commands } from "../commands.js"
 * @import { Messages } from "../messages.js"
 * @import { Play } from "../play.js"
 * @import { AnalysisScreen, Move, PlaybackScreen } from "../protocol.js"
 * @import { Server } from "../server.js"
 * @import { Track } from "./track.js"
 * @typedef {object} Caption
 * @property {string} text In chat's markup.
 * @property {string} [figure] For the heading.
 * @property {Arrow[]} arrows
 * @property {(HTMLElement | false | undefined)[]} actions
 * @property {Node[]} [more] What a wide display has room for.
 * @typedef {object} Subject
 * @property {string} title
 * @property {() => void} begin
 * @property {() => Caption} caption For where the viewer now stands.
 * @property {() => {costs?: Record<string, number>, plot?: Node, first?: number}} marks For the track on show, whose moves are numbered from `first`.
 * @property {(move: Move) => boolean} [make] Without it, the cards cannot be moved.
 * @property {() => boolean} [stepOut] Leaves a side line; false if there is none.
 */

import { button, byId, make, setText } from "../dom.js";
import { movesIn } from "../line.js";
import { repeatWhileHeld } from "../pointer.js";
import { language, say } from "../words.js";
import { Analysis } from "./analysis.js";
import { Playback } from "./playback.js";
import { moveLabel } from "./track.js";

const SPEEDS = [1, 2, 4, 0.5];
const MS_A_MOVE = 900;
// Of a longer game, only the moves near the present one are listed.
const MOST_LISTED = 300;
const slider = /** @type {HTMLInputElement} */ (byId("viewer-slider"));

export class Viewer {
  /** @type {Track} */
  track = { name: "", steps: [], positions: [] };
  /** How many of the track's moves are made. */
  at = 0;
  /** @type {Subject | null} */
  #subject = null;
  /** @type {AnalysisScreen | PlaybackScreen | null} */
  #value = null;
  #board;
  #play;
  #messages;
  #timer = 0;
  #speed = SPEEDS[0];
  /** What the list of moves was made for. @type {unknown[]} */
  #listed = [];

  /** @param {Board} board @param {Play} play @param {Messages} messages @param {Server} server @param {Commands} commands @param {() => void} leave */
  constructor(board, play, messages, server, commands, leave) {
    this.#board = board;
    this.#play = play;
    this.#messages = messages;
    this.server = server;
    this.commands = commands;
    repeatWhileHeld(byId("viewer-back"), () => this.step(-1));
    repeatWhileHeld(byId("viewer-forward"), () => this.step(1));
    byId("viewer-start").onclick = () => this.step(-Infinity);
    byId("viewer-end").onclick = () => this.step(Infinity);
    byId("viewer-play").onclick = () => this.#toggle();
    byId("viewer-close").onclick = leave;
    byId("viewer-speed").onclick = () => {
      this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
      this.#drawTransport();
    };
    slider.oninput = () => this.step(slider.valueAsNumber - this.at);
    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = {
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      Home: () => this.step(-Infinity),
      End: () => this.step(Infinity),
      p: () => this.#toggle(),
      Escape: () => this.#subject?.stepOut?.() || leave(),
    };
    // Before the board's own keys, which keep their use while a card is picked up.
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      const elsewhere = play.hand.chosen || document.querySelector("dialog[open]");
      const run = keys[event.key];
      if (!this.#subject || !run || elsewhere || event.altKey || event.ctrlKey || event.metaKey)
        return;
      event.preventDefault();
      event.stopPropagation();
      run();
    };
    document.addEventListener("keydown", onKey, { capture: true });
  }

  /** A newer analysis of the same game leaves the player where they are. @param {AnalysisScreen | PlaybackScreen} value */
  show(value) {
    const [before, subject] = [this.#value, this.#subject];
    if (value === before) return;
    this.#value = value;
    if (
      subject instanceof Analysis &&
      value.screen === "analysis" &&
      value.address === before?.address
    ) {
      subject.update(value);
      return;
    }
    if (value.address && value.address === before?.address) return;
    this.#subject =
      value.screen === "analysis" ? new Analysis(this, value) : new Playback(this, value);
    this.#play.interlude?.();
    this.#play.hand.owner = this;
    this.#showParts(true);
    this.#subject.begin();
    byId("viewer-says").focus({ preventScroll: true });
  }

  close() {
    if (!this.#subject) return;
    this.#subject = this.#value = null;
    this.pause();
    this.#board.showArrows([]);
    this.#showParts(false);
    this.#play.comeBack();
    byId("menu").focus({ preventScroll: true });
  }

  /** @param {Subject} subject */
  isShowing(subject) {
    return subject === this.#subject;
  }

  /** @param {boolean} viewing */
  #showParts(viewing) {
    this.#messages.clear();
    byId("viewer").hidden = !viewing;
    document.body.classList.toggle("viewing", viewing);
    /** @type {HTMLElement} */ (byId("viewer").parentElement).dataset.screen = viewing
      ? "analysis"
      : "board";
  }

  get position() {
    return this.track.positions[this.at];
  }

  playable() {
    if (!this.#subject?.make) this.#messages.warn(say("viewer.only_watching"));
    else this.pause();
    return this.#subject?.make ? this.position : null;
  }

  /** @param {Move} move */
  make(move) {
    const made = Boolean(this.#subject?.make?.(move));
    if (!made) this.#play.hand.putBack();
    return made;
  }

  /** @param {string} text */
  warn(text) {
    this.#messages.warn(text);
  }

  /** @param {Track} track @param {number} at @param {{byMove?: boolean}} how With `byMove`, its last move leads there from the cards on show. */
  go(track, at, { byMove = false } = {}) {
    const by = byMove ? movesIn(track.steps[at - 1]) : [];
    this.track = track;
    this.at = at;
    this.#messages.clear();
    this.#play.hand.letGo();
    this.#board.showArrows([]);
    this.#board.show(this.position, { by });
    this.draw();
  }

  /** @param {number} moves */
  step(moves) {
    this.pause();
    if (this.at === 0 && moves < 0 && this.#subject?.stepOut?.()) return;
    const to = Math.min(Math.max(this.at + moves, 0), this.track.steps.length);
    if (to !== this.at) this.go(this.track, to, { byMove: to === this.at + 1 });
  }

  /** @param {number} until It stops after so many moves. */
  playThrough(until = Infinity) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const last = Math.min(this.track.steps.length, until);
      if (this.at < last) this.go(this.track, this.at + 1, { byMove: true });
      if (this.at < last) this.playThrough(until);
      else this.pause();
    }, MS_A_MOVE / this.#speed);
    this.#drawTransport();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#drawTransport();
  }

  #toggle() {
    if (this.#timer) return this.pause();
    if (this.at === this.track.steps.length) this.go(this.track, 0);
    this.playThrough();
  }

  /** Everything but the cards. */
  draw() {
    const subject = this.#subject;
    if (!subject) return;
    const { text, figure = "", arrows, actions, more = [] } = subject.caption();
    setText(byId("viewer-title"), subject.title);
    setText(byId("viewer-figure"), figure);
    const prose = this.commands.prose(text);
    const says = byId("viewer-says");
    // While it plays, a screen reader could not keep up.
    says.ariaLive = this.#timer ? "off" : "polite";
    if (says.textContent !== prose.textContent) says.replaceChildren(prose);
    const hadFocus = document.activeElement?.closest("#viewer-actions, #viewer-more");
    byId("viewer-actions").replaceChildren(...actions.filter((each) => each instanceof Node));
    byId("viewer-more").replaceChildren(...more);
    if (hadFocus)
      (byId("viewer-actions").querySelector("button") ?? says).focus({ preventScroll: true });
    this.#board.showArrows(arrows);
    this.#drawMoves(subject);
    this.#drawTransport();
  }

  /** @param {Subject} subject */
  #drawMoves(subject) {
    const { track, at } = this;
    const list = byId("viewer-moves");
    const start = Math.max(Math.floor((2 * at) / MOST_LISTED) - 1, 0) * (MOST_LISTED / 2);
    const madeFor = [track, this.#value, start, language];
    if (madeFor.some((each, index) => each !== this.#listed[index])) {
      this.#listed = madeFor;
      const { costs = {}, plot = "", first = 1 } = subject.marks();
      const entries = track.steps.slice(start, start + 1.5 * MOST_LISTED).map((step, index) => {
        const [made, cost] = [start + index, costs[start + index]];
        const entry = button(moveLabel(track.positions[made], step), () =>
          this.step(made - this.at),
        );
        entry.prepend(make("small", {}, `${first + made} `));
        if (cost) entry.append(make("b", {}, cost === Infinity ? " ✕" : ` +${cost}`));
        return Object.assign(entry, { tabIndex: -1 });
      });
      list.replaceChildren(...entries);
      byId("viewer-plot").replaceChildren(plot);
    }
    for (const each of list.querySelectorAll("[aria-current]"))
      Object.assign(each, { ariaCurrent: null, tabIndex: -1 });
    const next = list.children[at - start] ?? list.lastElementChild;
    if (next instanceof HTMLElement) {
      Object.assign(next, { ariaCurrent: String(at < track.steps.length), tabIndex: 0 });
      list.scrollTo(
        next.offsetLeft - (list.clientWidth - next.offsetWidth) / 2,
        next.offsetTop - (list.clientHeight - next.offsetHeight) / 2,
      );
    }
  }

  #drawTransport() {
    const of = this.track.steps.length;
    Object.assign(slider, { max: of, value: this.at });
    slider.ariaValueText = say("viewer.count", { at: this.at, of });
    byId("viewer-play").classList.toggle("playing", Boolean(this.#timer));
    byId("viewer-play").ariaLabel = say(this.#timer ? "viewer.pause" : "viewer.play");
    const speed = `${this.#speed.toLocaleString(language)}×`;
    setText(byId("viewer-speed"), speed);
    byId("viewer-speed").ariaLabel = `${say("viewer.speed")} ${speed}`;
    for (const id of ["viewer-forward", "viewer-end"])
      byId(id).ariaDisabled = String(this.at === of);
  }
}
