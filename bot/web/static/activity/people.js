/**
 * Who else is in the Activity, and what can be done with them.
 *
 * @import { Commands } from "../commands.js"
 * @import { Messages } from "../messages.js"
 * @import { Company, Lobby, Person } from "../protocol.js"
 * @import { Server } from "../server.js"
 */

import { button, byId, make, named, setText } from "../dom.js";
import { raceInWords, raceOffers } from "../race.js";
import { closeSheet, openSheet, row } from "../sheet.js";
import { language, say } from "../words.js";

export class People {
  #server;
  #commands;
  #messages;
  /** The sheet's content, which is kept up to date while it is open. */
  #content = make("div", { className: "people" });
  /** Apart from the rest, so that a racer's move does not replace a button under a finger. */
  #standings = make("div");
  /** @type {Company | null} */
  #drawn = null;
  #drawnFrom = "";
  /** Whose game is on the table. @type {Person | null} */
  #watched = null;
  /** The button of the last news, which goes when that is no longer true. @type {HTMLElement | undefined} */
  #offer;

  /** @param {Server} server @param {Commands} commands @param {Messages} messages */
  constructor(server, commands, messages) {
    this.#server = server;
    this.#commands = commands;
    this.#messages = messages;
    byId("people").addEventListener("click", () => this.show());
    byId("watchers").addEventListener("click", () => this.#stopWatchers());
    byId("own-game").addEventListener("click", () => this.#showOwnGame());
  }

  show() {
    openSheet(say("activity.people"), this.#content);
  }

  draw() {
    const { company, line } = this.#server;
    const watching = line?.game.kind === "watched";
    if (!company) return;
    if (!watching) this.#tellWhyWatchingEnded(company);
    const { people, race, sharedBoard } = company;
    const before = this.#drawn;
    this.#drawn = company;
    if (company !== before) {
      const lines = race?.standings ?? [];
      this.#standings.replaceChildren(...lines.map((text) => this.#commands.prose(text)));
    }
    const lobby = race && { ...race, standings: null };
    const facts = JSON.stringify([people, lobby, sharedBoard, line?.game.kind, language]);
    if (facts === this.#drawnFrom) return;
    const watchable = people.some(({ you, board }) => you && board);
    const count = byId("people");
    count.hidden = !people.length;
    count.ariaLabel = `${say("activity.people")}: ${people.length}`;
    setText(count, `${race && !race.started ? "🏁" : ""}👥 ${people.length}`);
    this.#content.replaceChildren(
      ...people.map((person) => this.#line(person)),
      ...this.#together(company),
      make("small", {}, say(watchable ? "activity.others_watch" : "activity.unwatched")),
    );
    this.#showWatchers(people);
    this.#tellNews(before, company);
    this.#drawnFrom = facts;
  }

  /** @param {Person[]} people */
  #showWatchers(people) {
    const element = byId("watchers");
    const names = people.flatMap(({ name, watchesYou }) => (watchesYou ? [name] : [])).join(", ");
    const [notice, stop] = [say("activity.watching_you", { names }), say("activity.stop_watchers")];
    if (names && element.title !== notice) this.#messages.announce(notice);
    Object.assign(element, { hidden: !names, title: notice, ariaLabel: `${notice} · ${stop}` });
    element.replaceChildren(make("span", {}, `👁 ${names}`), ` · ${stop}`);
  }

  async #stopWatchers() {
    const answer = await this.#server.ask("settings watchers off");
    if (answer?.ok) this.#messages.show(say("activity.watchers_off"));
    else this.#messages.warn(answer?.text ?? say("table.needs_connection"));
  }

  /** Nothing, if the watcher turned to something else, or a race has drawn both in. @param {Company} company */
  #tellWhyWatchingEnded({ people }) {
    const watched = this.#watched;
    this.#watched = null;
    const now = people.find(({ id }) => id === watched?.id);
    if (!watched || now?.board || this.#server.line?.game.kind === "race") return;
    const key = now ? "activity.watched_private" : "activity.watched_left";
    this.#messages.showPlain(say(key, { name: watched.name }));
  }

  /** @param {Company | null} before @param {Company} now */
  #tellNews(before, { people, race, sharedBoard }) {
    const arrived = before && people.find(({ id }) => !before.people.some((p) => p.id === id));
    /** @param {Lobby | null} [lobby] */
    const stateOf = (lobby) => lobby && [lobby.id, lobby.started, lobby.racers.length].join();
    const raceChanged = stateOf(race) !== stateOf(before?.race ?? null);
    const boardChanged = before && sharedBoard !== before.sharedBoard;
    if ((raceChanged || boardChanged) && this.#offer?.isConnected) this.#messages.clear();
    if (raceChanged && race && !race.started) {
      [this.#offer] = this.#raceButtons(race);
      this.#messages.showPlain(raceInWords(race), this.#offer);
    } else if (boardChanged && sharedBoard && this.#server.line?.game.kind !== "shared") {
      this.#offer = this.#command("button.together", "together", "primary");
      this.#messages.showPlain(say("activity.shared_open"), this.#offer);
    } else if (arrived && !arrived.you && !byId("message").hasChildNodes()) {
      this.#messages.showPlain(say("activity.arrived", { name: arrived.name }));
    }
  }

  /** @param {Person} person */
  #line(person) {
    const { name, you, board: watchable } = person;
    const role = you ? "activity.you" : person.watchesYou && "activity.watches_you";
    const label = make("span", {}, role ? say(role, { name }) : name);
    const watch = button(say(watchable ? "activity.watch" : "activity.private"), () =>
      this.#watch(person),
    );
    watch.disabled = !watchable;
    watch.ariaLabel = `${watch.textContent}: ${name}`;
    return make("div", { className: "field" }, label, ...(you ? [] : [watch]));
  }

  /** @param {Company} company */
  #together({ race, sharedBoard }) {
    const { line, queue, front } = this.#server;
    const kind = line?.game.kind;
    const own =
      Boolean(front) && button(say("button.own_game"), () => this.#showOwnGame(), "primary");
    if (!queue?.profile?.canPost) return [row(own), make("p", {}, say("activity.needs_server"))];
    const shared = kind !== "shared" && this.#command("button.together", "together");
    const racing = race
      ? [make("p", {}, raceInWords(race)), this.#standings, row(...this.#raceButtons(race))]
      : [];
    return [
      ...racing,
      ...(sharedBoard ? [make("p", {}, say("activity.shared_open"))] : []),
      row(own, !race && this.#command("activity.open_race", "race"), shared),
    ];
  }

  /** The likeliest first. @param {Lobby} race */
  #raceButtons(race) {
    return raceOffers(race).map(({ label, command, style }) =>
      this.#command(label, command, style),
    );
  }

  /** @param {string} label @param {string} command */
  #command(label, command, className = "") {
    const run = async () => {
      await this.#commands.run(command);
      const race = this.#server.company?.race;
      // The command's own answer is empty, and has cleared the news of its result.
      if (command.startsWith("race") && race && !race.started) this.show();
    };
    return named(command, button(say(label), run, className));
  }

  /** @param {Person} person */
  async #watch(person) {
    closeSheet();
    const answer = await this.#server.show(person.board);
    if (!answer?.ok) return this.#messages.warn(answer?.text ?? say("table.needs_connection"));
    this.#watched = person;
    this.#messages.show(say("refusal.watching"));
  }

  async #showOwnGame() {
    await this.#commands.showOwnGame();
    // The button that had the focus has gone.
    byId("people").focus();
  }
}
