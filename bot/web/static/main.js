/**
 * Putting the page together.
 *
 * @import { Board as Shown } from "./protocol.js"
 */

import { Board } from "./board.js";
import { celebrate, stopCelebrating } from "./celebration.js";
import { choose, chosen, onChoice } from "./choices.js";
import { Commands } from "./commands.js";
import { APPLICATION, button, byId, make } from "./dom.js";
import * as feedback from "./feedback.js";
import { linkForm } from "./forms.js";
import { listenToKeys } from "./keyboard.js";
import { isSolved, positionOf } from "./line.js";
import { refreshTimes } from "./markup.js";
import { Menus, showKeys, toggleFullscreen } from "./menus.js";
import { Messages } from "./messages.js";
import { isOver } from "./offers.js";
import { DealStock, storePage } from "./offline.js";
import { Play } from "./play.js";
import { listenToPointer, repeatWhileHeld } from "./pointer.js";
import { countDown } from "./race.js";
import { isWon } from "./rules.js";
import { linkSecret, Server } from "./server.js";
import { closeSheet, lockSheet, row } from "./sheet.js";
import { claimForThisTab, Storage } from "./storage.js";
import { Surroundings } from "./surroundings.js";
import { language, loadWords, say } from "./words.js";

const release = document.documentElement.dataset.release ?? "";
const board = new Board();
/** @type {Messages} */
const messages = new Messages((command) => commands.actionFor(command));
const storage = await Storage.open();
const server = new Server(release, storage, {
  storageChanged: () => language && surroundings.drawSaving(),
  changed: draw,
  remark: (key, facts) => afterDrawing(() => messages.show(say(key, facts))),
  warn: (text) => afterDrawing(() => messages.warn(text)),
  shutOut,
});
const play = new Play(board, server, messages, draw);
const commands = new Commands(board, server, play, messages);
const { screens } = commands;
const menus = new Menus(server, commands, screens);
const surroundings = new Surroundings(server, play, commands);
const stock = new DealStock(server);
const inDiscord = APPLICATION ? await loadActivity() : null;
let firstGameAsked = false;
let shownGame = "";

/** The plain table never loads these. */
async function loadActivity() {
  const [{ SignIn }, { People }] = await Promise.all([
    import("./activity/sign_in.js"),
    import("./activity/people.js"),
  ]);
  return {
    signIn: new SignIn(APPLICATION, server, commands),
    people: new People(server, commands, messages),
  };
}

function draw() {
  const { line } = play;
  const wanted = server.queue?.profile?.language;
  if (wanted && wanted !== language) loadWords(wanted).then(translate);
  const hadCards = Boolean(board.position);
  // First, since the cards get the room that the rest leaves.
  surroundings.draw();
  if (play.draw() && line) {
    stopCelebrating();
    if (hadCards && isSolved(line.game, positionOf(line))) {
      if (isWon(positionOf(line))) celebrate(board);
      feedback.won(Math.max(board.stillAt - performance.now(), 0) / 1000);
      messages.announce(say("picture.solved"));
    }
  }
  if (line && line.game.key !== shownGame) {
    // Whatever a sheet offered was about the game before.
    // A review stays open, unless a race would start without the player.
    if (shownGame && (!play.isAway || server.queue?.shown?.game.race)) {
      closeSheet();
      screens.showBoard();
    }
    introduce(line.game);
  }
  if (!shownGame && !firstGameAsked && (line ? isOver(line) : server.online))
    screens.startAtToday();
  shownGame = line?.game.key ?? "";
  if (!line && server.online && !firstGameAsked) {
    firstGameAsked = true;
    messages.show(say("table.dealing"));
    server
      .ask("new")
      .then((answer) => messages.show(answer?.ok ? say("table.how") : (answer?.text ?? "")));
  }
  screens.draw();
  inDiscord?.people.draw();
  stock.topUp();
}

/** It may have been begun in chat, or by somebody else. @param {Shown} board */
function introduce({ introduction, moves, resigned }) {
  if (!introduction || moves || resigned) return;
  const race = server.front ? null : server.queue?.shown?.game.race;
  if (race) countDown(race, play, () => messages.show(introduction));
  else messages.show(introduction);
}

function translate() {
  surroundings.draw();
  screens.draw();
  if (board.position) board.show(board.position);
}

/** Moving cards clears the message, so one about that very change must come after. @param {() => void} show */
function afterDrawing(show) {
  draw();
  show();
}

/** @param {string} code */
function shutOut(code, movesWait = false) {
  if (inDiscord && code !== "other_tab") return inDiscord.signIn.fail(code);
  const here = button(say("table.play_here"), playHere, "primary");
  const name = server.queue?.profile?.name ?? "";
  /** @type {Record<string, HTMLElement[] | undefined>} */
  const ways = {
    other_tab: [here],
    too_many_tables: [here],
    other_player: [
      button(say("table.stay"), () => server.startWithout("link"), "primary"),
      button(say("table.switch_player"), () => server.startWithout("sign-in")),
    ],
  };
  const buttons = ways[code];
  const content = [
    make("p", {}, say(`refusal.${code}`, { name })),
    ...(movesWait && !buttons ? [make("p", {}, say("table.waiting_for_link"))] : []),
    buttons ? row(...buttons) : commands.prose(say("table.get_link")),
    ...(buttons ? [] : [linkForm()]),
  ];
  byId("status").hidden = true;
  lockSheet(say("table.name"), ...content);
}

/** Discord's client greets a frame only once, so there the page must not be loaded again. */
async function playHere() {
  if (!inDiscord) return server.reload();
  document.onvisibilitychange = null;
  claimAgain();
  await server.takeBack();
  inDiscord.signIn.begin();
}

await loadWords(server.queue?.profile?.language ?? navigator.language);

const undo = () => (play.isAway ? screens.viewer.step(-1) : play.go(-1));
const redo = () => (play.isAway ? screens.viewer.step(1) : play.go(1));
const hint = () => commands.run("hint");
const buttons = {
  hint,
  sound: () => choose("sound", chosen("sound") === "on" ? "off" : "on"),
  finish() {
    if (!server.allowed.has("finish")) messages.warn(say("table.cannot_finish"));
    // The page sends one move at a time to a board in front, so there the server makes them all.
    else if (server.front) commands.run("home");
    else play.finish();
  },
  menu: () => menus.showMain(),
  limit: () => commands.run("limit"),
};
for (const [id, run] of Object.entries(buttons)) byId(id).addEventListener("click", run);
repeatWhileHeld(byId("undo"), undo);
repeatWhileHeld(byId("redo"), redo);
onChoice(() => surroundings.drawClock());
for (const type of ["click", "keyup"]) addEventListener(type, feedback.prepareSound);
document.body.classList.toggle("in-discord", Boolean(APPLICATION));
board.makeRoomFor(byId("panels"));
listenToPointer(board, play.hand);
listenToKeys(board, play.hand, {
  h: () => play.isAway || hint(),
  f: toggleFullscreen,
  "?": showKeys,
  escape: () => (play.interlude ? play.interlude() : play.hand.putBack()),
  "control z": undo,
  "control shift z": redo,
  "control y": redo,
});

const claimAgain = claimForThisTab(() => {
  server.stop();
  shutOut("other_tab");
  document.onvisibilitychange = () => document.hidden || playHere();
});
// A new link that is opened in this tab changes only the fragment.
addEventListener("hashchange", () => linkSecret() && server.reload());
setInterval(refreshTimes, 5000);

draw();
if (inDiscord) inDiscord.signIn.begin();
else {
  server.start();
  storePage(release).then(() => {
    surroundings.availableOffline = true;
    surroundings.draw();
  });
}
