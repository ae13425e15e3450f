/**
 * The screens besides the board. Each has an address, so that Back, a reload and a link work.
 *
 * On a wide display one is always beside the cards, and on a narrow one it covers them. Those of the
 * viewer take the board itself.
 *
 * @import { Board } from "../board.js"
 * @import { Messages } from "../messages.js"
 * @import { Play } from "../play.js"
 * @import { Commands } from "../commands.js"
 * @import { Answer } from "../protocol.js"
 * @import { Server } from "../server.js"
 * @typedef {NonNullable<Answer["screen"]>} Value
 * @typedef {{server: Server, commands: Commands, screens: Screens}} Page
 */

import { button, byId, drawing, make, named, setText } from "../dom.js";
import { linkSecret } from "../server.js";
import { closeSheet, openSheet } from "../sheet.js";
import { replayOf } from "../viewer/playback.js";
import { Viewer } from "../viewer/viewer.js";
import { language, say } from "../words.js";
import { badges } from "./badges.js";
import { games } from "./games.js";
import { journey } from "./journey.js";
import { leaderboard } from "./leaderboard.js";
import { settings } from "./settings.js";
import { stats } from "./stats.js";
import { today } from "./today.js";

export const TABS = ["today", "journey", "games", "leaderboard", "stats", "settings"];
// screens.css has the same query.
const WIDE = matchMedia("(min-width: 1100px) and (min-height: 600px)");
// Asking for these is never help, so an address alone may do it.
const FETCHED_FOR_VIEWER = ["moment", "watch"];
const FOR_VIEWER = [...FETCHED_FOR_VIEWER, "replay", "playback"];
const MOST_KEPT = 20;
const ANALYSIS_POLL_MS = 400;

/** A command with a screen as its answer is that screen's address, with slashes for spaces. */
function addressed() {
  const words = /^#[\w-]*\/([\w/-]{1,80})$/.exec(location.hash)?.[1].split("/") ?? [];
  // With more words, it would deal a stage.
  if (words[0] === "journey")
    return words
      .slice(0, 2)
      .filter((word) => /^(journey|\w+cell)$/.test(word))
      .join(" ");
  return [...TABS, "badges", ...FOR_VIEWER].includes(words[0]) ? words.join(" ") : "";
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

  /** @param {Board} board @param {Play} play @param {Messages} messages @param {Server} server @param {Commands} commands */
  constructor(board, play, messages, server, commands) {
    this.viewer = new Viewer(board, play, messages, server, commands, () => this.showBoard());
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

  get #isForViewer() {
    return FOR_VIEWER.includes(addressed().split(" ")[0]);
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

  /** The answer to a command that was run, at its own address. @param {string} command @param {Value} value */
  openAnswer(command, value) {
    this.open("address" in value ? (value.address ?? "playback") : command, value);
  }

  /** The player's game as far as it has gone. It needs no connection. */
  openReplay() {
    this.#kept.delete("replay");
    this.open("replay");
  }

  /** As the page's first sight, so that Back leaves the page. */
  startAtToday() {
    if (this.isOpen || WIDE.matches) return;
    // A link's secret stays until the server has taken it.
    history.replaceState(null, "", `#${linkSecret() ?? ""}/today`);
    this.draw();
  }

  showBoard() {
    const covered = this.isOpen && (!WIDE.matches || this.#isForViewer);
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
    this.#openWanted();
    const viewing = Boolean(queue) && this.#isForViewer;
    if (!viewing) this.viewer.close();
    const command = queue && !viewing ? this.#command : "";
    const covers = Boolean(command) && !WIDE.matches;
    byId("side").hidden = !command;
    for (const part of document.querySelectorAll("header, main, nav")) {
      /** @type {HTMLElement} */ (part).inert = covers;
    }
    // So that the page has a main part while its cards are out of reach.
    byId("side").role = covers ? "main" : null;
    this.#server.covered = covers || viewing;
    if (viewing) this.#view(addressed());
    if (!command) return;
    const [name] = command.split(" ");
    const game = line?.game;
    // What a screen says changes when a game is begun, won or given up, and not with each move.
    const stage = [game?.key, game?.resigned, queue?.shown?.game.wonIn, Boolean(game?.moves)];
    const news = name === "today" && this.#server.statesHeard;
    const wanted = JSON.stringify([command, language, stage, news]);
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

  /** Inside Discord, where a button in chat can launch the page but give it no address. */
  #openWanted() {
    const [address, at] = this.#server.screenWanted ?? [];
    if (!address || sessionStorage.getItem("screen opened") === String(at)) return;
    sessionStorage.setItem("screen opened", String(at));
    history.pushState(null, "", `#/${address}`);
  }

  /** @param {string} command */
  #view(command) {
    const { online, tried, line, allowed } = this.#server;
    if (command === "replay" && !this.#kept.has(command) && line && allowed.has("replay")) {
      this.#kept.set(command, replayOf(line));
    }
    const value = this.#kept.get(command);
    const whole = value && (value.screen !== "analysis" || value.finished);
    const fetched = FETCHED_FOR_VIEWER.includes(command.split(" ")[0]);
    if (value?.screen === "analysis" || value?.screen === "playback") this.viewer.show(value);
    if (fetched && !whole && online && command !== this.#fetchedFor) this.#fetch(command, command);
    if (!this.#trouble && (value || (fetched && online) || !tried)) return;
    // The page is about to sign in by a new link, and needs its address then.
    if (linkSecret()) return;
    const trouble = this.#trouble || (fetched && say("table.needs_connection"));
    history.replaceState(null, "", location.pathname + location.search);
    this.refresh();
    if (trouble) openSheet(say("table.name"), this.#commands.prose(trouble));
  }

  /** @param {string} name @param {Value | undefined} value @param {string} trouble */
  #content(name, value, trouble) {
    const page = { server: this.#server, commands: this.#commands, screens: this };
    if (name === "settings") return settings(page);
    const note = trouble ? [this.#commands.prose(trouble)] : [];
    if (name === "today")
      return [...note, ...today(value?.screen === "today" ? value : null, page)];
    if (value?.screen === "games") return [...note, ...games(value, page)];
    if (value?.screen === "journey") return [...note, ...journey(value, page)];
    if (value?.screen === "badges") return [...note, ...badges(value)];
    if (value?.screen === "stats") return [...note, ...stats(value, page)];
    if (value?.screen === "leaderboard") return [...note, ...leaderboard(value, page)];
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
    side.dataset.screen = name;
    setText(byId("screen-title"), say(`table.tab_${name}`));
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
    const answer = await this.#server.ask(command === "today" ? "overview" : command);
    if (answer?.screen) this.#kept.set(command, answer.screen);
    if (this.#kept.size > MOST_KEPT) this.#kept.delete([...this.#kept.keys()][0]);
    if (this.#fetchedFor !== wanted) return;
    this.#trouble = answer && !answer.screen ? answer.text : "";
    if (!answer) this.#fetchedFor = "";
    if (answer) this.draw();
    if (answer?.screen?.screen === "analysis" && !answer.screen.finished) {
      setTimeout(() => this.#fetchedFor === wanted && this.refresh(), ANALYSIS_POLL_MS);
    }
  }
}
