/**
 * The menu, and the sheets that it opens.
 *
 * @import { Commands } from "./commands.js"
 * @import { Server } from "./server.js"
 */

import { APPLICATION, button, make } from "./dom.js";
import { positionOf } from "./line.js";
import { isWon } from "./rules.js";
import { choiceField, closeSheet, openSheet, row, warnInSheet } from "./sheet.js";
import { counted, language, loadWords, say } from "./words.js";

/** @type {Record<string, string | undefined>} */
const COMMANDS_BY_LABEL = {
  try_again: "restart",
  answer: "puzzle answer",
  next_puzzle: "puzzle",
  next_daily: "daily",
  own_game: "play",
};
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

export class Menus {
  #server;
  #commands;

  /** @param {Server} server @param {Commands} commands */
  constructor(server, commands) {
    this.#server = server;
    this.#commands = commands;
  }

  /** @param {string} name Its label's, and its command too unless that is listed apart. */
  commandButton(name, className = "") {
    const run = () => this.#commands.run(COMMANDS_BY_LABEL[name] ?? name);
    return button(say(`button.${name}`), run, className);
  }

  showMain() {
    const { queue, online } = this.#server;
    const { line } = this.#server;
    const game = line?.game;
    const shared = game?.kind === "shared";
    const whole = !shared && game?.kind !== "puzzle";
    const playing = Boolean(line && !game?.resigned && !isWon(positionOf(line)));
    const moved = Boolean(game?.moves);
    /** @param {string} label @param {() => unknown} run @param {unknown} possible */
    const item = (label, run, possible = true) =>
      Object.assign(button(say(label), run), { disabled: !possible });
    /** @param {string} name @param {unknown} possible */
    const command = (name, possible = true, label = `button.${name}`) =>
      item(label, () => this.#commands.run(name), possible);
    /** @param {string} title @param {(HTMLElement | false | undefined)[]} items */
    const section = (title, ...items) =>
      make("section", { className: "menu" }, make("h3", {}, say(title)), row(...items));
    const fullscreen = () => {
      closeSheet();
      toggleFullscreen();
    };
    openSheet(
      say("table.menu"),
      ...(online ? [] : [make("p", {}, say("table.offline_menu"))]),
      section(
        "section.games",
        this.commandButton("new", "primary"),
        item("table.choose", () => this.#showNewGame(), online),
        command("daily", online, "button.next_daily"),
        command("puzzle", online),
        command("puzzle daily", online, "button.next_daily_puzzle"),
        queue?.profile?.canPost && !shared && command("together", online),
        command("games", online),
        shared && command("play", true, "button.own_game"),
        !online && queue?.previous
          ? command("resume", true, "button.return")
          : game?.hasWayBack && command("return", online),
        !shared && command("restart", moved),
        !shared &&
          (game?.resigned ? command("resume", online) : command("resign", online && playing)),
      ),
      section(
        "section.coach",
        command("check", online && whole && playing && game?.coached),
        command("rescue", online && playing && moved && game?.coached),
        command("review", online && whole && moved && game?.coached),
        command("rules", online),
        command("limit", online && game && !shared, "table.limit"),
        command("steps", game, "table.run_steps"),
      ),
      section(
        "section.you",
        command("share", online && game && !game.hidesResult),
        command("replay", online && !shared && moved && !game?.open),
        command("stats", online),
        item("button.settings", () => this.#showSettings(), online),
        item("button.type", () => this.#showTyping(), online),
        item("table.keys", showKeys),
        document.fullscreenEnabled && item("table.fullscreen", fullscreen),
        !APPLICATION && item("table.sign_out", () => this.#confirmSignOut(), online),
      ),
    );
  }

  #showNewGame() {
    const { profile, shown } = this.#server.queue ?? {};
    if (!profile) return;
    const chosen = {
      key: shown?.game.variant ?? profile.variants[0].key,
      cells: String(shown?.game.opening.cells.length ?? 4),
      level: profile.settings.find(({ name }) => name === "level")?.value ?? "any",
    };
    const number = make("input", {
      type: "number",
      min: "1",
      inputMode: "numeric",
    });
    const [cellsField, levelField] = [make("div"), make("div")];

    /** Each choice narrows those below it. @param {Partial<typeof chosen>} change */
    const choose = (change) => {
      Object.assign(chosen, change);
      const { levels } =
        profile.variants.find(({ key }) => key === chosen.key) ?? profile.variants[0];
      const counts = Object.keys(levels).reverse();
      if (!counts.includes(chosen.cells)) chosen.cells = counts[0];
      const possible = ["any", ...levels[chosen.cells]];
      if (!possible.includes(chosen.level)) chosen.level = "any";
      if (!change.cells) {
        const choices = labelled(counts, (count) => counted("cell", Number(count)));
        const onChange = (/** @type {string} */ cells) => choose({ cells });
        cellsField.replaceChildren(choiceField(say("menu.cells"), choices, chosen.cells, onChange));
      }
      const choices = labelled(possible, (level) => say(`menu.level_${level}`));
      const onChange = (/** @type {string} */ level) => Object.assign(chosen, { level });
      levelField.replaceChildren(choiceField(say("menu.level"), choices, chosen.level, onChange));
    };
    choose({});

    /** @type {[string, string][]} */
    const games = profile.variants.map(({ key, name }) => [key, name]);
    const deal = () =>
      this.#commands.run(`new ${chosen.key} ${chosen.cells} cells ${number.value || chosen.level}`);
    openSheet(
      say("table.new_game"),
      form(
        deal,
        choiceField(say("menu.game"), games, chosen.key, (key) => choose({ key })),
        cellsField,
        levelField,
        make("label", { className: "field" }, make("span", {}, say("table.deal_number")), number),
        row(make("button", { className: "primary" }, say("button.deal"))),
      ),
    );
  }

  #showSettings() {
    const { profile, shown } = this.#server.queue ?? {};
    /** @param {string} command */
    const change = async (command) => {
      const answer = await this.#server.ask(command);
      const chosen = this.#server.queue?.profile?.language ?? language;
      if (!answer?.ok) {
        warnInSheet(this.#commands.prose(answer?.text ?? say("table.needs_connection")));
      } else if (chosen !== profile?.language) loadWords(chosen).then(() => this.#showSettings());
    };
    const fields = (profile?.settings ?? []).map(({ name, label, values, value }) =>
      choiceField(label, values, value, (chosen) => change(`settings ${name} ${chosen}`)),
    );
    if (shown && !shown.game.contest) {
      const modes = labelled(["off", "safe", "eager"], (mode) => say(`table.autoplay_${mode}`));
      const onChange = (/** @type {string} */ mode) => change(`autoplay ${mode}`);
      fields.unshift(choiceField(say("table.autoplay"), modes, shown.game.autoplay, onChange));
    }
    openSheet(say("button.settings"), ...fields);
  }

  #showTyping() {
    const input = make("input", {
      required: true,
      maxLength: 4000,
      autocapitalize: "none",
      autofocus: true,
      placeholder: "3 c1, 7h 8s",
    });
    openSheet(
      say("chat.box_title"),
      form(
        () => this.#commands.runTyped(input.value),
        make("label", { className: "field" }, make("span", {}, say("chat.box_label")), input),
        row(make("button", { className: "primary" }, say("button.play_hint"))),
      ),
    );
  }

  #confirmSignOut() {
    const signOut = button(say("table.sign_out"), () => this.#server.signOut(), "danger");
    openSheet(
      say("table.sign_out"),
      make("p", {}, say("table.sign_out_ask")),
      row(button(say("button.cancel"), closeSheet), signOut),
    );
  }
}

/** @param {string[]} values @param {(value: string) => string} labelOf @returns {[string, string][]} */
const labelled = (values, labelOf) => values.map((value) => [value, labelOf(value)]);

/** @param {() => unknown} submit @param {HTMLElement[]} fields */
function form(submit, ...fields) {
  const element = make("form", {}, ...fields);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}
