/**
 * The conversation with the server: signing in, sending the queue, and asking for commands.
 *
 * @import { Answer, Company, Deed, FromServer, Saved, Welcome } from "./protocol.js"
 * @import { Line } from "./line.js"
 * @typedef {object} Listener
 * @property {() => void} changed The game, the profile or the connection has.
 * @property {(key: string, facts?: Record<string, string>) => void} remark Something to tell the player, by its message's key.
 * @property {(text: string) => void} warn Likewise, in the server's words.
 * @property {(code: string) => void} shutOut Nothing can be played until the player acts.
 */

import { Connection } from "./connection.js";
import { APPLICATION } from "./dom.js";
import { lineAfter, lineOf } from "./line.js";
import { Queue } from "./queue.js";
import { loadSignIn, storeSignIn } from "./storage.js";

const RETRY_MS = 3000;
const LONGEST_THOUGHT_SECONDS = 600;
const SIGNED_OUT = ["signed_out", "link_unknown"];
const FINAL = [
  ...SIGNED_OUT,
  "other_player",
  "too_many_tables",
  "activity_not_there",
  "activity_refused",
];

export class Server {
  #signIn = loadSignIn();
  /** Null while nobody is signed in. In Discord, the last to play here may be another account. */
  queue = this.#signIn && !APPLICATION ? new Queue(this.#signIn.player) : null;
  /** @type {Company | null} */
  company = null;
  /** In Discord. The code works once. @type {{instance: string, code?: string, admitted?: () => void} | null} */
  #activity = null;
  /** The shared board or a watched game. A move there needs the server, so none is queued. @type {Line | null} */
  together = null;
  /** Whose game was last asked for. @type {string | null} */
  #watched = null;
  online = false;
  /** False until the first try to connect has ended, so that opening does not say "offline". */
  tried = false;
  #listener;
  #release;
  #sending = false;
  #retry = 0;
  #thinkingSince = performance.now();
  /** @type {{message: () => object, sent: boolean, resolve: (answer: Answer | null) => void}[]} */
  #questions = [];
  #connection = new Connection({
    opened: () => this.#greet(),
    heard: (message) => this.#hear(message),
    closed: () => this.#closed(),
  });

  /** @param {string} release @param {Listener} listener */
  constructor(release, listener) {
    this.#release = release;
    this.#listener = listener;
    document.addEventListener("visibilitychange", () => {
      this.#thinkingSince = performance.now();
    });
  }

  /** What the table shows. */
  get line() {
    return this.together ?? this.queue?.shown ?? null;
  }

  start() {
    if (this.#signIn || linkSecret()) this.#connection.start();
    else this.#listener.shutOut("signed_out");
  }

  /** @param {string} instance @param {string} code @param {() => void} admitted */
  startInDiscord(instance, code, admitted) {
    this.#activity = { instance, code, admitted };
    this.#connection.start();
  }

  get watching() {
    return this.together?.game.kind === "watched";
  }

  /** @param {string | null} player */
  watch(player) {
    if (this.online) this.#watched = player;
    return this.#question(() => ({ type: "watch", player }));
  }

  /** Leave a watched game or the shared board. That needs no connection. */
  async showOwnGame() {
    if (await this.watch(null)) return;
    this.together = null;
    this.#listener.changed();
  }

  stop() {
    this.#connection.stop();
  }

  /** Drop the link in the address, or else the sign-in that it conflicts with. @param {"link" | "sign-in"} which */
  startWithout(which) {
    if (which === "link") dropLink();
    else this.#signOutHere();
    location.reload();
  }

  async signOut() {
    await this.#question(() => ({ type: "signout" }));
  }

  /** It shows at once, and is sent when it can be. @param {Deed} deed */
  act(deed) {
    if (deed.kind === "deal") this.together = null;
    if (this.together) {
      this.#actTogether(this.together, deed);
      return;
    }
    const now = performance.now();
    const seconds = Math.min((now - this.#thinkingSince) / 1000, LONGEST_THOUGHT_SECONDS);
    this.#thinkingSince = now;
    this.queue?.add(deed, seconds);
    this.#sendNext();
  }

  /** @param {Line} before @param {Deed} deed */
  async #actTogether(before, deed) {
    const [move] = deed.kind === "move" ? deed.moves : [];
    const asking = this.ask(move ? `m ${move.source} ${move.target} x${move.count}` : "undo");
    if (move) this.together = lineAfter(before, deed);
    const answer = await asking;
    // An answer comes after the board as it really stands, but a lost connection brings neither.
    if (!answer && this.together) this.together = before;
    if (!answer) this.#listener.remark("table.together_offline");
    else if (!answer.ok) this.#listener.warn(answer.text);
  }

  /** Run a command of the bot's, after the waiting actions. Null without a connection. @param {string} command */
  ask(command, { post = false, typed = false } = {}) {
    return this.#question(() => {
      const shared = this.together !== null && !this.watching;
      const { id = 0, version = 0 } = (shared ? this.together : this.queue?.shown)?.game ?? {};
      return { type: "ask", command, post, typed, shared, game: id, version };
    });
  }

  /** @param {string} variant @param {number} cells */
  fetchAhead(variant, cells) {
    return this.#question(() => ({ type: "ahead", variant, cells }));
  }

  /** @param {() => object} message @returns {Promise<Answer | null>} */
  #question(message) {
    return new Promise((resolve) => {
      if (this.tried && !this.online) return resolve(null);
      this.#questions.push({ message, sent: false, resolve });
      this.#sendNext();
    });
  }

  #sendNext() {
    if (!this.online || this.#sending || !this.queue) return;
    const [question] = this.#questions;
    if (this.queue.waiting) {
      this.#sending = true;
      this.#connection.send(this.queue.nextMessage());
      this.#connection.expectAnswer();
    } else if (question && !question.sent) {
      question.sent = true;
      this.#connection.send(question.message());
    }
  }

  #greet() {
    const session = this.#signIn?.session;
    const locale = navigator.language;
    const inFront = this.watching
      ? { watching: this.#watched }
      : { shared: this.together?.game.id };
    const { instance, code } = this.#activity ?? {};
    const link = linkSecret();
    this.#connection.send({ type: "hello", link, session, locale, instance, code, ...inFront });
  }

  /** @param {FromServer} message */
  #hear(message) {
    if (message.type === "welcome") this.#welcomed(message);
    else if (message.type === "refused") this.#refused(message.code);
    else if (message.type === "saved") this.#saved(message);
    else if (message.type === "answer") this.#questions.shift()?.resolve(message);
    else {
      if (!this.online) this.#connection.answered();
      this.online = this.tried = true;
      this.queue?.take(message.state);
      const { together, company } = message.state;
      this.company = company ?? null;
      this.together = together ? lineOf(together) : null;
    }
    this.#sendNext();
    this.#listener.changed();
  }

  /** @param {Welcome} welcome */
  #welcomed({ release, player, session, linkRefused }) {
    dropLink();
    if (session) {
      this.queue?.forgetUnlessWaiting();
      this.#signIn = { player, session };
      storeSignIn(this.#signIn);
    }
    if (session || !this.queue) this.queue = new Queue(player);
    if (this.#activity) {
      this.#activity.admitted?.();
      this.#activity = { instance: this.#activity.instance };
    }
    if (linkRefused) this.#listener.remark("table.link_spent");
    // Once for each release, or two servers of different releases would keep it reloading.
    // Discord's client greets a frame only once, so there the page waits for its next launch.
    const outdated = release !== this.#release && !APPLICATION;
    if (outdated && sessionStorage.getItem("reloaded for") !== release) {
      sessionStorage.setItem("reloaded for", release);
      this.stop();
      location.reload();
    }
  }

  /** @param {Saved} saved */
  #saved(saved) {
    this.#connection.answered();
    const setAside = this.queue?.confirm(saved);
    this.#sending = Boolean(saved.stopped?.wait);
    if (setAside) this.#listener.remark("table.kept", { title: setAside });
    else if (saved.stopped) this.#listener.warn(saved.stopped.text);
    if (!this.#sending) return;
    this.#dropQuestions(({ sent }) => !sent);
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
    if (SIGNED_OUT.includes(code)) {
      dropLink();
      this.#signOutHere();
    }
    this.#listener.shutOut(code);
  }

  #signOutHere() {
    this.queue?.forgetUnlessWaiting();
    this.queue = this.#signIn = null;
    storeSignIn(null);
  }

  #closed() {
    clearTimeout(this.#retry);
    this.online = this.#sending = false;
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
const linkSecret = () => /^#([\w-]{1,100})/.exec(location.hash)?.[1];

const dropLink = () => history.replaceState(null, "", location.pathname + location.search);
