/**
 * All that is drawn around the cards: the heading, the buttons, a contest's standing, an ending.
 *
 * @import { Commands } from "./commands.js"
 * @import { Line } from "./line.js"
 * @import { Play } from "./play.js"
 * @import { Offer, Profile } from "./protocol.js"
 * @import { Server } from "./server.js"
 */

import { chosen } from "./choices.js";
import { byId, make, setText } from "./dom.js";
import { movesMade, positionOf } from "./line.js";
import { applying, isOutOfMoves, phaseOf } from "./offers.js";
import { raceStandings, rivalsBars } from "./race.js";
import { runLimit } from "./rules.js";
import { duration } from "./screens/parts.js";
import { row } from "./sheet.js";
import { winParts } from "./win.js";
import { counted, language, say } from "./words.js";

const LONGEST_RUN = 13;
const MOST_WAYS_ON = 6;
const CLOCK_MS = 250;

export class Surroundings {
  availableOffline = false;
  #server;
  #play;
  #commands;
  /** What each part was last drawn from, so that a button in it keeps the focus. */
  #drawnFrom = new Map();

  /** @param {Server} server @param {Play} play @param {Commands} commands */
  constructor(server, play, commands) {
    this.#server = server;
    this.#play = play;
    this.#commands = commands;
    setInterval(() => this.drawClock(), CLOCK_MS);
  }

  draw() {
    const { line } = this.#play;
    const profile = this.#server.queue?.profile;
    if (profile && this.#hasChanged("look", profile)) applyLook(profile);
    if (this.#hasChanged("labels", language)) translateLabels();
    this.drawSaving();
    this.drawClock();
    this.#drawButtons();
    document.body.classList.toggle("watching", line?.game.kind === "watched");
    document.body.classList.toggle("learning", line?.game.kind === "lesson");
    byId("board").classList.toggle("bare", !line);
    if (!line) return;
    const { title, limit, moves, par, verdict, goal } = line.game;
    const position = positionOf(line);
    document.title = title;
    if (this.#hasChanged("title", title)) byId("title").replaceChildren(...titleParts(title));
    const progress = goal ? `puzzle_${goal}` : limit ? "puzzle" : par ? "moves_par" : "moves";
    const facts = { moves, par: par ?? 0, left: (par ?? 0) - moves };
    setText(byId("progress"), line.game.progress ?? say(`picture.${progress}`, facts));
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

  drawClock() {
    const { queue, front } = this.#server;
    const won = queue?.shown && phaseOf(queue.shown) === "won";
    const seconds = (won ? queue?.shown?.game.wonIn : null) ?? queue?.seconds ?? null;
    byId("clock").hidden = seconds === null || Boolean(front) || chosen("clock") === "off";
    setText(byId("clock"), duration(seconds ?? 0));
    byId("sound").ariaPressed = String(chosen("sound") === "on");
  }

  drawSaving() {
    const { queue, online } = this.#server;
    const state = savingState(this.#server);
    byId("saving").dataset.state = state;
    setText(byId("saving"), say(`table.${state}`));
    const available = this.availableOffline && online ? say("table.available_offline") : "";
    setText(byId("offline"), queue?.durable === false ? say("table.offline_off") : available);
  }

  #drawButtons() {
    const { allowed, front, online } = this.#server;
    for (const id of ["undo", "redo", "hint", "finish"]) {
      const needsServer = front || id === "hint";
      // Not `disabled`, which would throw the focus off a button that was just pressed.
      byId(id).ariaDisabled = String(!allowed.has(id) || Boolean(needsServer && !online));
    }
    byId("finish").classList.toggle("primary", allowed.has("finish"));
    byId("limit").ariaDisabled = String(!online);
  }

  /** @param {Line} line */
  #drawEnding(line) {
    const { game } = line;
    const phase = phaseOf(line);
    const [won, stuck] = [phase === "won", phase === "stuck"];
    const over = won || phase === "resigned";
    const { front, queue, online } = this.#server;
    const settled = front || !queue?.waiting;
    // The notes are the server's, so they may be about a win that has just been undone.
    const notes = settled || (queue?.shown?.game.contest && !over) ? (game.notes ?? []) : [];
    const spent = stuck && isOutOfMoves(line);
    const standing = over || spent ? [] : notes;
    const own = front ? null : queue?.shown?.game;
    const race = own?.race;
    if (this.#hasChanged("standing", [standing, !over && race?.racers])) {
      const lines = standing.map((note) => this.#commands.prose(note));
      byId("standing").replaceChildren(...(race && !over ? [rivalsBars(race)] : []), ...lines);
    }
    const ending = byId("ending");
    ending.hidden = !(over || stuck);
    const ways = ending.hidden ? [] : this.#waysOn(line, stuck);
    const facts = [game.key, game.moves, won, notes, ways, online, race?.racers, own?.wonIn];
    if (!this.#hasChanged("ending", ending.hidden || facts)) return;
    ending.className = won ? "won result" : over && own?.contest ? "result" : "";
    if (ending.hidden) return ending.replaceChildren();
    // A board in front is not the player's own, so it was not they who resigned.
    const heading = won ? "solved" : spent ? "out_of_moves" : over && front ? "ended" : phase;
    const length = won && front ? [counted("move", movesMade(line))] : [];
    const said = (over || spent) && notes.length ? notes : length;
    const highlights = won && settled ? (game.highlights ?? []) : [];
    const buttons = ways.map(({ label, command }, index) =>
      this.#commands.button(label, command, index ? "" : "primary"),
    );
    const win = won && own ? winParts(own, this.#server.allowed.has("share")) : null;
    ending.replaceChildren(
      make("h2", {}, say(`picture.${heading}`)),
      ...(win?.parts ?? []),
      ...highlights.map((text) => make("span", { className: "highlight" }, text)),
      ...said.map((note) => this.#commands.prose(note)),
      ...(race && over ? [raceStandings(race)] : []),
      row(...buttons, Boolean(front) && this.#commands.ownGameButton()),
      ...(win?.sharing ?? []),
    );
  }

  /** The buttons under an ending, the likeliest first. @param {Line} line @param {boolean} stuck @returns {Offer[]} */
  #waysOn(line, stuck) {
    const { allowed } = this.#server;
    const ways = applying(line, line.game.waysOn);
    const main = ways.filter(({ minor }) => !minor);
    const back = stuck && !line.game.limit ? [allowed.get("undo"), allowed.get("rescue")] : [];
    const all = [...back, ...main, allowed.get("review"), ...ways.filter(({ minor }) => minor)];
    const byName = new Map(all.filter((way) => way !== undefined).map((way) => [way.name, way]));
    return [...byName.values()].slice(0, MOST_WAYS_ON);
  }
}

/** On a narrow screen the game's name is cut, and not the day or stage after it. @param {string} title */
const titleParts = (title) => title.split(/(?= · )/).map((part) => make("span", {}, part));

/** It says that moves wait here only once they are on the disk. @param {Server} server */
function savingState({ queue, online, tried, heldUp }) {
  if (!tried) return "connecting";
  if (!queue?.waiting) return online ? "saved" : "offline";
  if (online) return heldUp ? "held_up" : "saving";
  return queue.writing ? "saving" : queue.durable ? "waiting" : "unstored";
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
