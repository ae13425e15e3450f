/**
 * Running the bot's commands from the table, and showing their answers.
 *
 * @import { Board } from "./board.js"
 * @import { Messages } from "./messages.js"
 * @import { Play } from "./play.js"
 * @import { Answer, Control } from "./protocol.js"
 * @import { Server } from "./server.js"
 */

import { APPLICATION, button, make, named } from "./dom.js";
import { showNewGame } from "./forms.js";
import { positionOf } from "./line.js";
import { fromMarkup } from "./markup.js";
import { isWon } from "./rules.js";
import { lastRun, showLastRun } from "./run_steps.js";
import { Screens } from "./screens/screens.js";
import { closeSheet, hasOpenForm, openSheet, row, warnInSheet } from "./sheet.js";
import { cardLabel, moveInWords, say } from "./words.js";

const HELP = ["hint", "check", "rescue", "review"];
const ON_THE_CARDS = [...HELP, "undo", "redo", "finish", "restart", "resign"];
// A quicker answer needs no sign that it is coming.
const WORKING_MS = 250;
/** @type {Record<string, string | undefined>} */
const TITLES = {
  rules: "button.rules",
  together: "button.together",
  limit: "table.limit",
  steps: "steps.title",
  lesson: "steps.title",
  run: "steps.title",
  share: "button.share",
  replay: "button.replay",
  challenge: "button.challenge",
  event: "event.unnamed",
};

export class Commands {
  #server;
  #play;
  #messages;
  /** Those that need no server. @type {Record<string, (() => unknown) | undefined>} */
  #local;
  /** A second tap while the first is on its way would deal or post twice. */
  #asking = new Set();

  /** @param {Board} board @param {Server} server @param {Play} play @param {Messages} messages */
  constructor(board, server, play, messages) {
    this.#server = server;
    this.#play = play;
    this.#messages = messages;
    this.screens = new Screens(board, play, messages, server, this);
    this.#local = {
      undo: () => play.go(-1),
      redo: () => play.go(1),
      steps: () => showLastRun(board, play, messages) || this.#ask("steps"),
      restart: () => (this.#offline ? this.#restartOffline() : this.#ask("restart")),
      resume: () => (this.#offline ? this.#goBackOffline() : this.#ask("resume")),
      return: () => (this.#offline ? this.#goBackOffline() : this.#goBack()),
      new: () => this.deal(),
    };
  }

  /** Greyed out if it cannot be run now. @param {string} label @param {string} command */
  button(label, command, className = "") {
    const element = named(
      command,
      button(label, () => this.run(command), className),
    );
    element.disabled = !this.canRun(command);
    return element;
  }

  ownGameButton() {
    return named(
      "return",
      button(say("button.own_game"), () => this.showOwnGame()),
    );
  }

  chooseGame() {
    showNewGame(this.#server, this);
  }

  /** What a command quoted in a message does when tapped, if it works here. @param {string} command */
  actionFor(command) {
    const known = this.#server.queue?.profile?.commands ?? [];
    const barred = ON_THE_CARDS.includes(command) && !this.#server.allowed.has(command);
    return known.includes(command.split(" ")[0]) && !barred ? () => this.run(command) : null;
  }

  /** Whether it can be run as the connection stands. @param {string} command */
  canRun(command) {
    if (!this.#offline || this.#isNewDeal(command)) return true;
    const { front, queue } = this.#server;
    if (command === "steps") return lastRun(this.#play.line) >= 0;
    if (command === "replay") return this.#server.allowed.has(command);
    const goesBack = ["resume", "return"].includes(command);
    return !front && command in this.#local && (!goesBack || Boolean(queue?.previous));
  }

  /** @param {string} command */
  #isNewDeal(command) {
    const offered = this.#play.line?.game.waysOn.find(({ name }) => name === "new");
    return command === "new" || command === offered?.command;
  }

  async showOwnGame() {
    closeSheet();
    this.screens.showBoard();
    await this.#server.showOwnGame();
    this.#messages.clear();
  }

  /** Asks first where a slip of the thumb would cost a contest. @param {string} command */
  run(command) {
    const carryOut = () => {
      if (command === "replay") return this.screens.openReplay();
      if (command === "animation") return this.#ask("replay");
      const local = this.#local[this.#isNewDeal(command) ? "new" : command];
      if (!local) return this.#ask(command);
      closeSheet();
      this.screens.showBoard();
      return local();
    };
    const [name] = command.split(" ");
    const posts = /^challenge( <@\d+>)?$/.test(command) && say("today.challenge_ask");
    const warning = posts || this.#play.line?.game.warnings?.[name];
    if (!warning) return carryOut();
    const label = say(HELP.includes(name) ? "button.use_help" : `button.${name}`);
    const buttons = row(
      button(say("button.cancel"), closeSheet),
      button(label, carryOut, posts ? "primary" : "danger"),
    );
    return openSheet(
      posts ? label : (this.#play.line?.game.title ?? ""),
      this.prose(warning),
      buttons,
    );
  }

  /** Whatever could be typed in chat. @param {string} text */
  runTyped(text) {
    return this.#ask(text, { typed: true });
  }

  /** Another game like the one on the table; without a connection, one that was fetched ahead. */
  deal() {
    const terms = this.#server.queue?.shown?.game.nextDeal;
    if (!this.#offline) {
      return this.#ask(terms ? `new ${terms.variant} ${terms.cells} cells ${terms.level}` : "new");
    }
    if (!this.#play.canKeepMoves()) return;
    if (!this.#server.changeGame((queue) => queue.deal())) {
      return this.#messages.warn(say("table.no_deals_left"));
    }
    this.#introduce("table.dealt_offline");
  }

  get #offline() {
    return this.#server.tried && !this.#server.online;
  }

  #restartOffline() {
    if (this.#server.front) return this.#ask("restart");
    if (this.#play.line?.game.limit) return this.#play.go(-Infinity);
    if (!this.#play.canKeepMoves()) return;
    this.#server.changeGame((queue) => queue.restart());
    this.#introduce("game.restarted");
  }

  #goBackOffline() {
    if (!this.#server.queue?.previous) return this.#ask("resume");
    if (!this.#play.canKeepMoves()) return;
    this.#server.changeGame((queue) => queue.goBack());
    this.#introduce("game.back");
  }

  /** A practice goes back to its review. */
  async #goBack() {
    const practising = this.#play.line?.game.kind === "practice";
    await this.#ask("return");
    const game = this.#play.line?.game;
    const over = this.#play.line && (game?.resigned || isWon(positionOf(this.#play.line)));
    if (practising && game?.kind !== "practice" && over) await this.#ask("review");
  }

  /** Name the game that the page has turned to by itself, and the way back. @param {string} key */
  #introduce(key) {
    const { shown, previous } = this.#server.queue ?? {};
    if (!shown) return;
    const { title, attempt, moves, everWon } = shown.game;
    const said = [say(key, { title })];
    if (previous && previous.attempt?.key === attempt?.key) {
      said.push(say("game.kept_before", { moves: previous.moves }));
    } else if (previous) {
      const atStake = previous.kind === "casual" && !(previous.everWon || everWon || moves);
      said.push(say(atStake ? "table.left_offline" : "game.kept", { title: previous.title }));
    }
    this.#messages.show(said.join("\n"));
  }

  /** @param {string} text */
  prose(text) {
    const nodes = fromMarkup(text, (command) => this.actionFor(command));
    return make("p", { className: "prose" }, ...nodes);
  }

  /** @param {string} command */
  async #ask(command, { post = false, typed = false } = {}) {
    if (this.#asking.has(command)) return;
    this.#asking.add(command);
    const [name] = command.split(" ");
    const asked = this.#play.line?.game;
    const working = setTimeout(() => document.body.classList.add("working"), WORKING_MS);
    // A form stays until its text has been taken, so that a mistake can be put right.
    if (!hasOpenForm() && (!TITLES[name] || post)) closeSheet();
    const answer = await this.#server.ask(command, { post, typed });
    clearTimeout(working);
    document.body.classList.remove("working");
    this.#asking.delete(command);
    if (answer?.screen) {
      this.#messages.clear();
      const { screen } = answer.screen;
      return this.screens.openAnswer(typed || name !== screen ? screen : command, answer.screen);
    }
    if (answer?.ok && !answer.onBoard && !post) return this.#showSheet(answer, command);
    const refusal = answer?.text ?? say("table.needs_connection");
    if (!answer?.ok && hasOpenForm()) return warnInSheet(this.prose(refusal));
    closeSheet();
    const now = this.#play.line?.game;
    // These mostly change what Today lists, and not the cards.
    const listed = ["race", "challenge"].includes(name) && !/ (play|board)\b/.test(command);
    if (
      this.#server.covered &&
      (!answer?.ok || (listed && answer.text && now?.key === asked?.key))
    ) {
      if (answer?.ok) this.screens.open("today");
      return openSheet(say(TITLES[name] ?? "table.name"), this.prose(refusal));
    }
    if (!answer?.ok) return this.#messages.warn(refusal);
    if (listed && now?.key === asked?.key) {
      const waitsOnToday = name === "race" ? !APPLICATION : command.startsWith("challenge again");
      if (waitsOnToday) this.screens.open("today");
      else this.screens.refresh();
    } else this.screens.showBoard();
    // The player may have moved on while the coach was thinking.
    const outdated = this.#server.queue?.waiting || (answer.hint && now?.moves !== asked?.moves);
    if (!outdated) this.#showOnBoard(answer);
  }

  /** @param {Answer} answer */
  #showOnBoard({ text, hint }) {
    const play = this.#play;
    play.interlude?.();
    play.hand.showHint(hint ?? play.line?.game.hint ?? null);
    if (!hint) return this.#messages.show(text);
    const accept = button(say("button.play_hint"), () => play.hand.move(hint), "primary");
    const cards = play.line && positionOf(play.line);
    const plain = cards ? say("table.hint", { move: moveInWords(cards, hint, cardLabel) }) : "";
    this.#messages.show(text || plain, accept);
  }

  /** @param {Answer} answer @param {string} command */
  #showSheet({ text, picture, controls = [], shareable, postable }, command) {
    this.#messages.clear();
    const [name] = command.split(" ");
    const image = picture && make("img", { alt: picture.alt, src: dataAddress(picture) });
    const rows = controls.map((each) => row(...each.map((control) => this.#button(control))));
    if (shareable && picture) rows.push(this.#sharingRow(picture, command, postable));
    const title = say(TITLES[name] ?? "table.answer");
    openSheet(title, ...(text ? [this.prose(text)] : []), ...(image ? [image] : []), ...rows);
  }

  /** @param {Control} control */
  #button({ label, command, enabled, primary }) {
    const element = this.button(label, command, primary ? "primary" : "");
    element.disabled = !enabled;
    return element;
  }

  /** @param {NonNullable<Answer["picture"]>} picture @param {string} command */
  #sharingRow(picture, command, postable = false) {
    const bytes = Uint8Array.from(atob(picture.data), (char) => char.charCodeAt(0));
    const file = new File([bytes], `freecell-${picture.name}`, {
      type: typeOf(picture.name),
    });
    const post = () => this.#ask(command, { post: true });
    const download = {
      className: "button",
      href: dataAddress(picture),
      download: file.name,
    };
    const posting = postable && button(say("table.post"), post, "primary");
    // Discord's frame allows no downloads.
    if (APPLICATION) return posting ? row(posting) : make("p", {}, say("activity.needs_server"));
    return row(
      posting,
      make("a", download, say("table.save_picture")),
      navigator.canShare?.({ files: [file] }) &&
        // Closing the phone's share sheet rejects the promise, and is no error.
        button(say("table.send_picture"), () => navigator.share({ files: [file] }).catch(() => {})),
    );
  }
}

/** @param {string} name */
const typeOf = (name) => `image/${name.split(".").at(-1)}`;

/** @param {{name: string, data: string}} picture */
const dataAddress = ({ name, data }) => `data:${typeOf(name)};base64,${data}`;
