/**
 * The screens besides the board. Each has an address, so that Back, a reload and a link work.
 *
 * On a wide display one is always beside the cards, and on a narrow one it covers them.
 *
 * @import { Commands } from "../commands.js"
 * @import { Answer } from "../protocol.js"
 * @import { Server } from "../server.js"
 * @typedef {NonNullable<Answer["screen"]>} Value
 * @typedef {{server: Server, commands: Commands, screens: Screens}} Page
 */

import { button, byId, drawing, make, named, setText } from "../dom.js";
import { phaseOf } from "../offers.js";
import { closeSheet } from "../sheet.js";
import { language, say } from "../words.js";
import { games } from "./games.js";
import { leaderboard } from "./leaderboard.js";
import { review } from "./review.js";
import { settings } from "./settings.js";
import { stats } from "./stats.js";
import { today } from "./today.js";

export const TABS = ["today", "games", "leaderboard", "stats", "settings"];
// screens.css has the same query.
const WIDE = matchMedia("(min-width: 1100px) and (min-height: 600px)");
const MOST_KEPT = 20;

/** A command with a screen as its answer is that screen's address, with slashes for spaces. */
function addressed() {
  const words = /^#\/([\w/-]{1,80})$/.exec(location.hash)?.[1].split("/") ?? [];
  return [...TABS, "review"].includes(words[0]) ? words.join(" ") : "";
}

export class Screens {
  #server;
  #commands;
  /** The latest answers by command, which show at once while a newer is fetched. @type {Map<string, Value>} */
  #kept = new Map();
  /** Why the screen on show could not be fetched. */
  #trouble = "";
  #fetchedFor = "";
  #drawnFrom = "";
  #drawnCommand = "";
  /** The key of the game that any review among those kept is about. @type {string | undefined} */
  #reviewed;

  /** @param {Server} server @param {Commands} commands */
  constructor(server, commands) {
    this.#server = server;
    this.#commands = commands;
    addEventListener("popstate", () => this.#arrive());
    WIDE.addEventListener("change", () => this.draw());
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    byId("side").addEventListener("keydown", ({ key }) => key === "Escape" && this.showBoard());
  }

  /** Whether the player has asked for a screen. */
  get isOpen() {
    return Boolean(addressed());
  }

  get #command() {
    return addressed() || (WIDE.matches ? "today" : "");
  }

  /** @param {string} command @param {Value} [value] Its answer, if that has just come. */
  open(command, value) {
    if (value) this.#kept.set(command, value);
    const address = `#/${command.replaceAll(" ", "/")}`;
    if (address !== location.hash) history.pushState(null, "", address);
    this.#arrive();
    byId("screen").scrollTop = 0;
    byId("screen").focus({ preventScroll: true });
  }

  /** As the page's first sight, so that Back leaves the page. */
  startAtToday() {
    if (this.isOpen || WIDE.matches) return;
    history.replaceState(null, "", "#/today");
    this.draw();
  }

  showBoard() {
    const covered = this.isOpen && (!WIDE.matches || addressed().startsWith("review"));
    if (covered) {
      history.pushState(null, "", location.pathname + location.search);
      this.draw();
    }
    if (byId("side").contains(document.activeElement)) byId("menu").focus();
  }

  #arrive() {
    closeSheet();
    this.refresh();
  }

  refresh() {
    this.#fetchedFor = this.#trouble = "";
    this.draw();
  }

  /** @param {string} name */
  tab(name, className = "") {
    const label = say(name === "board" ? "table.board" : `table.tab_${name}`);
    const go = () => (name === "board" ? this.showBoard() : this.open(name));
    const element = named(name, button("", go, className));
    element.append(drawing(`icon-${name}`, "icon"), make("span", {}, label));
    return element;
  }

  get tabs() {
    const inServer = this.#server.queue?.profile?.inServer;
    return TABS.filter((name) => name !== "leaderboard" || inServer);
  }

  draw() {
    const { queue, online, tried, line } = this.#server;
    if (line?.game.key !== this.#reviewed) {
      this.#reviewed = line?.game.key;
      for (const [key, { screen }] of this.#kept) if (screen === "review") this.#kept.delete(key);
    }
    const command = queue ? this.#command : "";
    const covers = Boolean(command) && !WIDE.matches;
    byId("side").hidden = !command;
    for (const part of document.querySelectorAll("header, main, nav")) {
      /** @type {HTMLElement} */ (part).inert = covers;
    }
    // So that the page has a main part while its cards are out of reach.
    byId("side").role = covers ? "main" : null;
    this.#server.covered = covers;
    if (!command) return;
    const [name] = command.split(" ");
    const game = line?.game;
    // What a screen says changes when a game is begun, won or given up, and not with each move.
    const stage = [game?.key, game?.resigned, queue?.shown?.game.wonIn, Boolean(game?.moves)];
    const news = name === "today" && this.#server.statesHeard;
    const wanted = JSON.stringify([command, language, name === "review" || [stage, news]]);
    if (online && name !== "settings" && wanted !== this.#fetchedFor) this.#fetch(command, wanted);
    const value = this.#kept.get(command);
    const trouble = tried && !online ? say("table.needs_connection") : this.#trouble;
    const own = name === "settings" ? [game?.autoplay, game?.kind] : covers && game?.moves;
    const facts = JSON.stringify([
      command,
      language,
      stage,
      value,
      trouble,
      queue?.profile,
      own,
      covers,
    ]);
    if (facts === this.#drawnFrom) return;
    this.#drawnFrom = facts;
    this.#fill(command, this.#content(name, value, trouble));
  }

  /** @param {string} name @param {Value | undefined} value @param {string} trouble */
  #content(name, value, trouble) {
    const page = { server: this.#server, commands: this.#commands, screens: this };
    if (name === "settings") return settings(page);
    const note = trouble ? [this.#commands.prose(trouble)] : [];
    if (name === "today")
      return [...note, ...today(value?.screen === "today" ? value : null, page)];
    if (value?.screen === "games") return [...note, ...games(value, page)];
    if (value?.screen === "stats") return [...note, ...stats(value, page)];
    if (value?.screen === "leaderboard") return [...note, ...leaderboard(value, page)];
    if (value?.screen === "review") return review(value, this.#commands);
    return trouble ? note : [make("p", { className: "quiet" }, say("table.loading"))];
  }

  /** The focus stays on the control in the same place. @param {string} command @param {Node[]} content */
  #fill(command, content) {
    const [name] = command.split(" ");
    const [side, body] = [byId("side"), byId("screen")];
    const controls = () => [...side.querySelectorAll("button, input, select")];
    const focused = controls().indexOf(/** @type {Element} */ (document.activeElement));
    const scrolled = command === this.#drawnCommand ? body.scrollTop : 0;
    this.#drawnCommand = command;
    side.dataset.screen = name === "review" ? "analysis" : name;
    setText(byId("screen-title"), say(name === "review" ? "button.review" : `table.tab_${name}`));
    body.replaceChildren(...content);
    body.scrollTop = scrolled;
    const tabs = [...(WIDE.matches ? [] : ["board"]), ...this.tabs].map((each) =>
      Object.assign(this.tab(each), { ariaCurrent: each === name ? "page" : null }),
    );
    byId("tabs").replaceChildren(...tabs);
    /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus({ preventScroll: true });
  }

  /** @param {string} command @param {string} wanted */
  async #fetch(command, wanted) {
    this.#fetchedFor = wanted;
    if (command.startsWith("review")) {
      const { line } = this.#server;
      if (this.#kept.has(command)) return;
      // Before a win it counts as help, so an address alone must not ask for one.
      if (!line || phaseOf(line) !== "won") return this.showBoard();
    }
    const answer = await this.#server.ask(command === "today" ? "overview" : command);
    if (answer?.screen) this.#kept.set(command, answer.screen);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete([...this.#kept.keys()][0]);
    if (this.#fetchedFor !== wanted) return;
    this.#trouble = answer && !answer.screen ? answer.text : "";
    if (!answer) this.#fetchedFor = "";
    if (answer) this.draw();
  }
}
