/**
 * The conversation with the server: signing in, sending the queue, and asking for commands.
 *
 * @import { Intent } from "./kept.js"
 * @import { Answer, Board, Company, Protocol, Saved, Terms, Try, Unsaved, Welcome } from "./protocol.js"
 * @import { Line } from "./line.js"
 * @import { Storage } from "./storage.js"
 * @typedef {Exclude<Protocol["fromPage"], {type: "hello" | "act" | "refresh"}>} Question
 * @typedef {object} Listener
 * @property {() => void} storageChanged A write has ended, or failed.
 * @property {() => void} changed The game, the profile or the connection has.
 * @property {(key: string, facts?: Record<string, string>) => void} remark Something to tell the player, by its message's key.
 * @property {(text: string) => void} warn Likewise, in the server's words.
 * @property {(code: string, movesWait?: boolean) => void} shutOut Nothing can be played until the player acts.
 */

import { Connection } from "./connection.js";
import { APPLICATION } from "./dom.js";
import { changeFor, lineOf, positionOf } from "./line.js";
import { applying } from "./offers.js";
import { Queue } from "./queue.js";
import { isWon } from "./rules.js";
import { randomKey } from "./storage.js";

const RETRY_MS = 3000;
// Where the tab notes the address of the board in front, to ask for it after a reload or a cut.
const FRONT = "front";
const SIGNED_OUT = ["signed_out", "link_unknown"];
const FINAL = [
  ...SIGNED_OUT,
  "other_player",
  "too_many_tables",
  "activity_not_there",
  "activity_refused",
];

export class Server {
  #storage;
  /** Whose the queue is. */
  #player = "";
  /** Null while nobody is signed in. In Discord, the last to play here may be another account. @type {Queue | null} */
  queue = null;
  /** @type {Company | null} */
  company = null;
  /** The address that a launch from chat asked for, and when. @type {[string, number] | null} */
  screenWanted = null;
  /** In Discord. The code works once. @type {{instance: string, code?: string, admitted?: () => void} | null} */
  #activity = null;
  /** A board in place of the player's own game. A move there needs the server, so none is queued. @type {Line | null} */
  front = null;
  /** When that came, since its offers may have to wait. */
  #frontAt = 0;
  #nextOffer = 0;
  online = false;
  /** The server sends a state whenever anything that a screen shows may have changed. */
  statesHeard = 0;
  /** False until the first try to connect has ended, so that opening does not say "offline". */
  tried = false;
  /** Whether the server has put the waiting actions off. */
  heldUp = false;
  #listener;
  #release;
  #sending = false;
  #stopped = false;
  #covered = false;
  #retry = 0;
  /** @type {{message: () => Question, sent: boolean, resolve: (answer: Answer | null) => void}[]} */
  #questions = [];
  #connection = new Connection({
    opened: () => this.#greet(),
    heard: (message) => this.#hear(message),
    closed: () => this.#closed(),
  });

  /** @param {string} release @param {Storage} storage @param {Listener} listener */
  constructor(release, storage, listener) {
    this.#release = release;
    this.#storage = storage;
    this.#listener = listener;
    if (storage.signIn && !APPLICATION) this.#takeQueueOf(storage.signIn.player);
    document.addEventListener("visibilitychange", () => {
      this.#putInFront(this.front);
      this.#sendNext();
      // The game's clock may have run on in chat.
      if (this.online && !document.hidden) this.#connection.send({ type: "refresh" });
    });
  }

  /** Without a connection and without storage, a move could not be kept. */
  get canKeepMoves() {
    return this.online || !this.tried || Boolean(this.queue?.durable);
  }

  /** Whether a screen hides the cards. */
  get covered() {
    return this.#covered;
  }

  set covered(covered) {
    this.#covered = covered;
    this.#putInFront(this.front);
  }

  /** What the table shows. @returns {Line | null} */
  get line() {
    return this.front ?? this.queue?.shown ?? null;
  }

  /** The seconds since the board in front was sent. */
  get waited() {
    return (performance.now() - this.#frontAt) / 1000;
  }

  /** What may be done on the board now, by name. */
  get allowed() {
    const { line } = this;
    const offers = line ? applying(line, line.game.actions, this.waited) : [];
    return new Map(offers.map((offer) => [offer.name, offer]));
  }

  start() {
    if (this.#storage.signIn || linkSecret()) this.#connection.start();
    else this.#listener.shutOut("signed_out");
  }

  /** @param {string} instance @param {string} code @param {() => void} admitted */
  startInDiscord(instance, code, admitted) {
    this.#activity = { instance, code, admitted };
    this.#stopped = false;
    this.#connection.start();
  }

  /** Carry on from what another tab has stored since this one stopped. */
  async takeBack() {
    this.queue = null;
    this.#player = "";
    await this.#storage.reread();
  }

  /** Put that board in front, or with null the player's own game. @param {string | null} board */
  show(board) {
    return this.#question(() => ({ type: "show", board }));
  }

  /** Leave the board in front. That needs no connection. */
  async showOwnGame() {
    if (await this.show(null)) return;
    this.#takeFront(null);
    this.#listener.changed();
  }

  stop() {
    this.#stopped = true;
    this.#putInFront(this.front);
    this.#connection.stop();
  }

  async reload() {
    this.stop();
    await this.#storage.written;
    location.reload();
  }

  /** Drop the link in the address, or else the sign-in that it conflicts with. @param {"link" | "sign-in"} which */
  startWithout(which) {
    if (which === "link") dropLink();
    else this.#signOutHere();
    this.reload();
  }

  async signOut() {
    await this.#question(() => ({ type: "signout" }));
  }

  /** It shows at once, and is sent when it can be. @param {Intent} intent */
  act(intent) {
    if (this.front) this.#actInFront(this.front, intent);
    else this.queue?.add(intent);
    this.#sendNext();
  }

  /** Turn to another game of the player's own, without asking the server. @template T @param {(queue: Queue) => T} turn */
  changeGame(turn) {
    const result = this.queue && turn(this.queue);
    this.#takeFront(null);
    this.#sendNext();
    this.#listener.changed();
    return result;
  }

  /** The clock of the player's own game runs only while they can see it. @param {Line | null} front */
  #putInFront(front) {
    this.front = front;
    if (this.queue)
      this.queue.inFront = !(front || document.hidden || this.#stopped || this.#covered);
  }

  /** @param {Board | null} board */
  #takeFront(board) {
    this.#frontAt = performance.now();
    sessionStorage.setItem(FRONT, board?.address ?? "");
    this.#putInFront(board && lineOf(board));
    this.#awaitNextOffer();
  }

  #awaitNextOffer() {
    clearTimeout(this.#nextOffer);
    const waits = (this.front?.game.actions ?? []).map(({ wait = 0 }) => wait - this.waited);
    const seconds = Math.min(...waits.filter((each) => each > 0));
    if (seconds === Infinity) return;
    this.#nextOffer = setTimeout(() => {
      this.#awaitNextOffer();
      this.#listener.changed();
    }, seconds * 1000);
  }

  /** @param {string} player */
  #takeQueueOf(player) {
    this.#player = player;
    this.queue = new Queue(this.#storage.keptFor(player), {
      store: (kept) => this.#storage.store(player, kept),
      now: Date.now,
      randomKey,
      storageChanged: this.#listener.storageChanged,
    });
    this.#putInFront(this.front);
  }

  /** Waiting moves stay in the browser, for the player's next sign-in. */
  #dropQueue() {
    if (this.queue && !this.queue.waiting) this.#storage.store(this.#player, null).catch(() => {});
    this.queue = null;
  }

  /** @param {Line} before @param {Intent} intent */
  async #actInFront(before, intent) {
    const change = changeFor(before, intent);
    const [step] = change.kind === "move" ? change.steps : [];
    const { game } = before;
    const on = game.address;
    const asking = step
      ? this.#question(() => {
          const { source, target, count } = step;
          return { type: "play", on: on ?? "", source, target, count };
        })
      : this.ask("undo");
    if (step) {
      // Nothing more is offered until the server has said what follows.
      const shown = { steps: [...game.steps, step], moves: game.moves + 1, hint: null };
      this.front = lineOf({ ...game, ...shown, actions: [], waysOn: [] });
    }
    const answer = await asking;
    // An answer comes after the board as it really stands, but a lost connection brings neither.
    if (!answer && this.front) this.front = before;
    if (!answer) this.#listener.remark("table.together_offline");
    else if (!answer.ok) this.#listener.warn(answer.text);
  }

  /** Run a command of the bot's, after the waiting actions. Null without a connection. @param {string} command */
  ask(command, { post = false, typed = false } = {}) {
    if (this.online) this.queue?.noteTime();
    return this.#question(() => {
      return { type: "ask", command, post, typed, on: this.line?.game.address };
    });
  }

  /** On the cards of an analysis. @param {Omit<Try, "type">} trial */
  tryMoves(trial) {
    return this.#question(() => ({ type: "try", ...trial }));
  }

  /** @param {Terms} terms */
  fetchAhead({ variant, cells, level }) {
    return this.#question(() => ({ type: "ahead", variant, cells, level }));
  }

  /** @param {() => Question} message @returns {Promise<Answer | null>} */
  #question(message) {
    return new Promise((resolve) => {
      if (this.tried && !this.online) return resolve(null);
      this.#questions.push({ message, sent: false, resolve });
      this.#sendNext();
    });
  }

  #sendNext() {
    if (!this.online || !this.queue) return;
    if (this.queue.hasMessage && !this.#sending) {
      this.#sending = true;
      this.#connection.send(this.queue.nextMessage());
      this.#connection.expectAnswer();
    }
    const [question] = this.#questions;
    if (question && !question.sent && !this.queue.waiting) {
      question.sent = true;
      this.#connection.send(question.message());
    }
  }

  #greet() {
    const session = this.#storage.signIn?.session;
    const locale = navigator.language;
    const front = sessionStorage.getItem(FRONT) || undefined;
    const { instance, code } = this.#activity ?? {};
    const link = linkSecret();
    this.#connection.send({ type: "hello", link, session, locale, instance, code, front });
  }

  /** @param {Protocol["fromServer"]} message */
  #hear(message) {
    if (message.type === "welcome") this.#welcomed(message);
    else if (message.type === "refused") this.#refused(message.code);
    else if (message.type === "saved") this.#saved(message);
    else if (message.type === "unsaved") this.#unsaved(message);
    else if (message.type === "answer") this.#questions.shift()?.resolve(message);
    else if (message.type === "front") this.#takeFront(message.front);
    else {
      if (!this.online) this.#connection.answered();
      this.online = this.tried = true;
      this.statesHeard += 1;
      this.queue?.take(message.state);
      this.company = message.state.company ?? null;
      this.screenWanted = message.state.screenWanted ?? null;
      this.#takeFront(message.state.front);
    }
    this.#sendNext();
    this.#listener.changed();
  }

  /** @param {Welcome} welcome */
  #welcomed({ release, player, name, session, linkRefused }) {
    dropLink();
    if (session) this.#storage.signIn = { player, session };
    if (player !== this.#player) this.#dropQueue();
    if (!this.queue) this.#takeQueueOf(player);
    this.#putInFront(this.front);
    if (this.#activity) {
      this.#activity.admitted?.();
      this.#activity = { instance: this.#activity.instance };
    }
    if (linkRefused) this.#listener.remark("table.link_spent", { name });
    // Once for each release, or two servers of different releases would keep it reloading.
    // Discord's client greets a frame only once, so there the page waits for its next launch.
    const outdated = release !== this.#release && !APPLICATION;
    if (outdated && sessionStorage.getItem("reloaded for") !== release) {
      sessionStorage.setItem("reloaded for", release);
      this.reload();
    }
  }

  /** @param {Saved} saved */
  #saved(saved) {
    this.#connection.answered();
    this.#sending = this.heldUp = false;
    const left = this.queue?.confirm(saved);
    if (!left) return;
    const won = isWon(positionOf(lineOf(left))) && left.kind === "casual";
    this.#listener.remark(won ? "table.kept_won" : "table.kept", { title: left.title });
  }

  /** @param {Unsaved} unsaved */
  #unsaved(unsaved) {
    this.#connection.answered();
    const told = this.heldUp && unsaved.wait;
    this.#sending = this.heldUp = unsaved.wait;
    if (unsaved.wait) this.queue?.take(unsaved.state);
    else this.queue?.giveUp(unsaved);
    if (unsaved.text && !told) this.#listener.warn(unsaved.text);
    if (!unsaved.wait) return;
    if (this.queue?.waiting) this.#dropQuestions(({ sent }) => !sent);
    this.#retry = setTimeout(() => {
      this.#sending = false;
      this.#sendNext();
    }, RETRY_MS);
  }

  /** @param {string} code */
  #refused(code) {
    const final = FINAL.includes(code) || this.#activity?.code;
    if (!final) return this.#listener.remark(`refusal.${code}`);
    this.#activity = null;
    this.stop();
    const movesWait = this.queue?.waiting;
    if (SIGNED_OUT.includes(code)) {
      dropLink();
      this.#signOutHere();
    }
    this.#listener.shutOut(code, movesWait);
  }

  #signOutHere() {
    this.#dropQueue();
    this.#storage.signIn = null;
    sessionStorage.removeItem(FRONT);
  }

  #closed() {
    clearTimeout(this.#retry);
    this.online = this.#sending = this.heldUp = false;
    this.tried = true;
    this.#dropQuestions(() => true);
    // The code may be spent by now, so trying again needs a new one.
    if (this.#activity?.code) this.#refused("no_server");
    this.#listener.changed();
  }

  /** @param {(question: {sent: boolean}) => boolean} isDropped */
  #dropQuestions(isDropped) {
    for (const question of this.#questions.filter(isDropped)) question.resolve(null);
    this.#questions = this.#questions.filter((question) => !isDropped(question));
  }
}

/** A copied link may have caught some punctuation at its end. */
export const linkSecret = () => /^#([\w-]{1,100})/.exec(location.hash)?.[1];

/** A screen's address may follow the secret, and stays. */
function dropLink() {
  const screen = /^#[\w-]*(\/.*)/.exec(location.hash)?.[1];
  history.replaceState(
    null,
    "",
    location.pathname + location.search + (screen ? `#${screen}` : ""),
  );
}
