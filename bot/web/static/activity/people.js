/**
 * Who else is in the Activity, and what can be done with them.
 *
 * @import { Commands } from "../commands.js"
 * @import { Messages } from "../messages.js"
 * @import { Company, Lobby, Person } from "../protocol.js"
 * @import { Server } from "../server.js"
 */

import { button, byId, make, setText } from "../dom.js";
import { closeSheet, openSheet, row } from "../sheet.js";
import { language, say } from "../words.js";

export class People {
  #server;
  #commands;
  #messages;
  /** The sheet's content, which is kept up to date while it is open. */
  #content = make("div", { className: "people" });
  /** @type {Company | null} */
  #drawn = null;
  #drawnFrom = "";
  /** Whether another's game is on the table, and the player has not asked to leave it. */
  #watching = false;

  /** @param {Server} server @param {Commands} commands @param {Messages} messages */
  constructor(server, commands, messages) {
    this.#server = server;
    this.#commands = commands;
    this.#messages = messages;
    byId("people").addEventListener("click", () => this.show());
  }

  show() {
    openSheet(say("activity.people"), this.#content);
  }

  draw() {
    const { company, line, watching } = this.#server;
    if (this.#watching && !watching && line?.game.kind !== "race") {
      this.#messages.show(say("activity.watching_ended"));
    }
    this.#watching &&= watching;
    const facts = JSON.stringify([company, line?.game.kind, language]);
    if (!company || facts === this.#drawnFrom) return;
    const count = byId("people");
    count.hidden = !company.people.length;
    count.ariaLabel = `${say("activity.people")}: ${company.people.length}`;
    setText(count, `👥 ${company.people.length}`);
    this.#content.replaceChildren(
      ...company.people.map((person) => this.#line(person)),
      ...this.#together(company.race),
      make("small", {}, say("activity.others_watch")),
    );
    this.#tellNews(this.#drawn, company);
    this.#drawn = company;
    this.#drawnFrom = facts;
  }

  /** @param {Company | null} before @param {Company} now */
  #tellNews(before, { people, race }) {
    const arrived = before && people.find(({ id }) => !before.people.some((p) => p.id === id));
    const racers = race?.racers.length;
    const isNews = race && (race.id !== before?.race?.id || racers !== before.race.racers.length);
    if (isNews && !race.started) {
      this.#messages.showPlain(raceInWords(race), ...this.#raceButtons(race).slice(0, 1));
    } else if (arrived && !arrived.you && !byId("message").hasChildNodes()) {
      this.#messages.showPlain(say("activity.arrived", { name: arrived.name }));
    }
  }

  /** @param {Person} person */
  #line({ id, name, you, watchable }) {
    const label = make("span", {}, you ? say("activity.you", { name }) : name);
    const watch = button(say(watchable ? "activity.watch" : "activity.private"), () =>
      this.#watch(id),
    );
    watch.disabled = !watchable;
    watch.ariaLabel = `${watch.textContent}: ${name}`;
    return make("div", { className: "field" }, label, ...(you ? [] : [watch]));
  }

  /** @param {Lobby | null} race */
  #together(race) {
    const { line, queue } = this.#server;
    const kind = line?.game.kind;
    const away = kind === "watched" || kind === "shared";
    const own = away && this.#ownGameButton();
    if (!queue?.profile?.canPost) return [row(own), make("p", {}, say("activity.needs_server"))];
    const shared = kind !== "shared" && this.#command("button.together", "together");
    if (!race) return [row(own, this.#command("activity.open_race", "race"), shared)];
    return [make("p", {}, raceInWords(race)), row(...this.#raceButtons(race)), row(own, shared)];
  }

  /** The likeliest first. @param {Lobby} race */
  #raceButtons({ id, joined, started, racers }) {
    /** @param {string} action */
    const act = (action, className = "primary") =>
      this.#command(`button.race_${action}`, `race ${action} ${id}`, className);
    if (started) return joined ? [act("board")] : [];
    if (!joined) return [act("join")];
    return racers.length > 1 ? [act("start"), act("leave", "")] : [act("leave", "")];
  }

  /** @param {string} label @param {string} command */
  #command(label, command, className = "") {
    const run = async () => {
      this.#watching = false;
      await this.#commands.run(command);
      const race = this.#server.company?.race;
      // The command's own answer is empty, and has cleared the news of its result.
      if (command.startsWith("race") && race && !race.started) this.show();
    };
    return button(say(label), run, className);
  }

  /** @param {string | null} player */
  async #watch(player) {
    closeSheet();
    this.#watching = false;
    const answer = await this.#server.watch(player);
    this.#watching = this.#server.watching;
    if (!answer?.ok) this.#messages.warn(answer?.text ?? say("table.needs_connection"));
    else if (this.#watching) this.#messages.show(say("activity.watching"), this.#ownGameButton());
    else this.#messages.clear();
  }

  #ownGameButton() {
    return button(say("button.own_game"), () => this.#watch(null), "primary");
  }
}

/** @param {Lobby} race */
const raceInWords = ({ started, game, racers }) =>
  say(started ? "activity.racing" : "activity.lobby", { game, names: racers.join(", ") });
