/**
 * All that is drawn around the cards: the heading, the buttons, a contest's standing, an ending.
 *
 * @import { Commands } from "./commands.js"
 * @import { Line } from "./line.js"
 * @import { Menus } from "./menus.js"
 * @import { Play } from "./play.js"
 * @import { Game, Profile } from "./protocol.js"
 * @import { Server } from "./server.js"
 */

import { byId, make, setText } from "./dom.js";
import { isOutOfMoves, positionOf } from "./line.js";
import { isStuck, isWon, runLimit } from "./rules.js";
import { row } from "./sheet.js";
import { counted, language, say } from "./words.js";

const LONGEST_RUN = 13;

export class Surroundings {
  availableOffline = false;
  #server;
  #play;
  #commands;
  #menus;
  /** What each part was last drawn from, so that a button in it keeps the focus. */
  #drawnFrom = new Map();

  /** @param {Server} server @param {Play} play @param {Commands} commands @param {Menus} menus */
  constructor(server, play, commands, menus) {
    this.#server = server;
    this.#play = play;
    this.#commands = commands;
    this.#menus = menus;
  }

  draw() {
    const { line } = this.#play;
    const profile = this.#server.queue?.profile;
    if (profile && this.#hasChanged("look", profile)) applyLook(profile);
    if (this.#hasChanged("labels", language)) translateLabels();
    this.drawSaving();
    this.#drawButtons(line);
    document.body.classList.toggle("watching", this.#server.watching);
    byId("board").classList.toggle("bare", !line);
    if (!line) return;
    const { title, kind, moves, par, verdict } = line.game;
    const position = positionOf(line);
    document.title = title;
    setText(byId("title"), title);
    const progress = kind === "puzzle" ? "puzzle" : par ? "moves_par" : "moves";
    const facts = { moves, par: par ?? 0, left: (par ?? 0) - moves };
    setText(byId("progress"), say(`picture.${progress}`, facts));
    setText(byId("limit"), say("table.run", { n: Math.min(runLimit(position), LONGEST_RUN) }));
    byId("verdict").className = verdict ?? "";
    setText(byId("verdict"), verdict ? say(`picture.${verdict}`) : "");
    this.#drawEnding(line);
  }

  /** @param {string} part @param {unknown} facts */
  #hasChanged(part, facts) {
    const text = JSON.stringify([facts, language]);
    const changed = this.#drawnFrom.get(part) !== text;
    this.#drawnFrom.set(part, text);
    return changed;
  }

  drawSaving() {
    const { queue, online } = this.#server;
    const state = savingState(this.#server);
    byId("saving").dataset.state = state;
    setText(byId("saving"), say(`table.${state}`));
    const available = this.availableOffline && online ? say("table.available_offline") : "";
    setText(byId("offline"), queue?.durable === false ? say("table.offline_off") : available);
  }

  /** @param {Line | null} line */
  #drawButtons(line) {
    const game = line && !line.game.resigned && !this.#server.watching ? line.game : null;
    const playing = line && game && !isWon(positionOf(line));
    const possible = {
      undo: game?.moves,
      redo: game && game.moves < game.steps.length,
      hint: playing && game.coached,
      finish: this.#play.finishing,
    };
    // Not `disabled`, which would throw the focus off a button that was just pressed.
    for (const [id, enabled] of Object.entries(possible)) byId(id).ariaDisabled = String(!enabled);
    byId("finish").classList.toggle("primary", possible.finish);
  }

  /** @param {Line} line */
  #drawEnding(line) {
    const { game } = line;
    const position = positionOf(line);
    const won = isWon(position);
    const spent = !won && isOutOfMoves(line);
    const stuck = !game.resigned && (spent || isStuck(position));
    const over = won || game.resigned;
    const settled = !this.#server.queue?.waiting;
    // The notes are the server's, so they may be about a win that has just been undone.
    const notes = game.notes && (settled || (game.contest && !over)) ? game.notes : [];
    const standing = over ? [] : notes;
    if (this.#hasChanged("standing", standing)) {
      byId("standing").replaceChildren(...standing.map((note) => this.#commands.prose(note)));
    }
    const ending = byId("ending");
    ending.hidden = !(over || stuck);
    if (
      !this.#hasChanged(
        "ending",
        ending.hidden || [game.key, game.id, game.moves, won, notes, game.hasWayBack],
      )
    )
      return;
    ending.className = won ? "won" : "";
    if (ending.hidden) return ending.replaceChildren();
    const heading = say(
      `picture.${won ? "solved" : spent ? "out_of_moves" : stuck ? "stuck" : "resigned"}`,
    );
    const said = over && notes.length ? notes : won ? [counted("move", game.moves)] : [];
    const highlights = won && settled ? (game.highlights ?? []) : [];
    const buttons = Object.entries(waysOn(game, won, stuck))
      .filter(([, possible]) => possible)
      .map(([name], index) => this.#menus.commandButton(name, index ? "" : "primary"));
    ending.replaceChildren(
      make("h2", {}, heading),
      ...highlights.map((text) => make("span", { className: "highlight" }, text)),
      ...said.map((note) => this.#commands.prose(note)),
      row(...buttons),
    );
  }
}

/** It says that moves wait here only once they are on the disk. @param {Server} server */
function savingState({ queue, online, tried, heldUp }) {
  if (!tried) return "connecting";
  if (!queue?.waiting) return online ? "saved" : "offline";
  if (online) return heldUp ? "held_up" : "saving";
  return queue.writing ? "saving" : queue.durable ? "waiting" : "unstored";
}

/** The buttons under an ending, the likeliest first. @param {Game} game @param {boolean} won @param {boolean} stuck */
function waysOn(game, won, stuck) {
  const { kind, moves, coached, hasWayBack } = game;
  if (kind === "watched") return {};
  if (kind === "shared") return { rescue: stuck, own_game: true };
  if (kind === "puzzle") {
    return { try_again: !won, answer: !won, next_puzzle: true, share: won, return: hasWayBack };
  }
  return {
    undo: stuck && moves,
    rescue: stuck && moves && coached,
    restart: stuck && moves,
    return: !stuck && hasWayBack,
    new: true,
    resume: game.resigned,
    review: !stuck && moves && coached,
    share: won && !game.hidesResult,
    next_daily: won && game.dailyWaits,
    puzzle: won && !game.dailyWaits,
  };
}

/** @param {Profile} profile */
function applyLook({ colours, settings }) {
  const { style, classList } = document.documentElement;
  for (const [name, colour] of Object.entries(colours)) style.setProperty(`--${name}`, colour);
  for (const { name, value } of settings) classList.toggle(`with-${name}`, value === "on");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colours.dark);
}

function translateLabels() {
  for (const element of document.querySelectorAll("[data-text], [data-name]")) {
    const { text, name } = /** @type {HTMLElement} */ (element).dataset;
    if (text) element.textContent = say(text);
    if (name) element.ariaLabel = say(name);
  }
}
