/**
 * The menu, and the two that it leads to.
 *
 * @import { Commands } from "./commands.js"
 * @import { Screens } from "./screens/screens.js"
 * @import { Server } from "./server.js"
 */

import { button, drawing, make, named } from "./dom.js";
import { showTyping } from "./forms.js";
import { closeSheet, openSheet } from "./sheet.js";
import { say } from "./words.js";

// These have a place of their own, on the table or in the menu.
const PLACED = `move play_hint finish undo redo hint check rescue review restart resign autoplay
  share replay resume return`.split(/\s+/);
const KEYS = ["arrows", "space", "enter", "notation", "hint", "undo", "fullscreen"];

export function toggleFullscreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

export function showKeys() {
  const lines = KEYS.flatMap((name) => [
    make("dt", {}, say(`keys.${name}`)),
    make("dd", {}, say(`keys.${name}_does`)),
  ]);
  openSheet(
    say("table.keys"),
    make("p", {}, `${say("table.how")} ${say("table.marks")}`),
    make("dl", {}, ...lines),
  );
}

/** @param {string} className @param {(HTMLElement | false | undefined)[]} entries */
const list = (className, ...entries) =>
  make("div", { className }, ...entries.filter((each) => each instanceof HTMLElement));

/** @param {string} icon @param {HTMLElement} entry */
function withIcon(icon, entry) {
  entry.prepend(drawing(`icon-${icon}`, "icon"));
  return entry;
}

export class Menus {
  #server;
  #commands;
  #screens;

  /** @param {Server} server @param {Commands} commands @param {Screens} screens */
  constructor(server, commands, screens) {
    this.#server = server;
    this.#commands = commands;
    this.#screens = screens;
  }

  showMain() {
    const { queue, online, allowed, front } = this.#server;
    const commands = this.#commands;
    const goesBack = online ? allowed.has("return") : Boolean(queue?.previous);
    const back = front
      ? commands.ownGameButton()
      : goesBack && commands.button(say("button.return"), online ? "return" : "resume");
    openSheet(
      say("table.menu"),
      ...(online ? [] : [make("p", {}, say("table.offline_menu"))]),
      ...(back ? [list("row", back)] : []),
      list(
        "menu",
        withIcon("new", commands.button(say("button.new"), "new", "primary")),
        withIcon(
          "board",
          named(
            "game",
            button(say("table.this_game"), () => this.#showGame()),
          ),
        ),
        ...this.#screens.tabs.map((name) => this.#screens.tab(name)),
        withIcon(
          "help",
          named(
            "help",
            button(say("button.help"), () => this.#showHelp()),
          ),
        ),
      ),
    );
  }

  #showGame() {
    const { allowed, line } = this.#server;
    /** Greyed out while the cards do not call for it, and left out if this board never has it. @param {string} name */
    const action = (name) => {
      const entry = this.#commands.button(say(`button.${name}`), name);
      entry.disabled ||= !allowed.has(name);
      return line?.game.actions.some((each) => each.name === name) && entry;
    };
    const names = ["restart", "check", "rescue", "review", "share", "replay"];
    const others = [...allowed.values()].filter(({ name }) => !PLACED.includes(name));
    openSheet(
      line?.game.title ?? say("table.this_game"),
      list(
        "menu",
        ...[...names, line?.game.resigned ? "resume" : "resign"].map(action),
        ...others.map(({ label, command }) => this.#commands.button(label, command)),
      ),
    );
  }

  #showHelp() {
    const commands = this.#commands;
    const typing = named(
      "type",
      button(say("button.type"), () => showTyping(commands)),
    );
    typing.disabled = !this.#server.online;
    const fullscreen = () => {
      closeSheet();
      toggleFullscreen();
    };
    openSheet(
      say("button.help"),
      list(
        "menu",
        commands.button(say("button.tutorial"), "tutorial"),
        commands.button(say("button.rules"), "rules"),
        named("keys", button(say("table.keys"), showKeys)),
        commands.button(say("table.limit"), "limit"),
        commands.button(say("table.run_steps"), "steps"),
        typing,
        document.fullscreenEnabled &&
          named("fullscreen", button(say("table.fullscreen"), fullscreen)),
      ),
    );
  }
}
