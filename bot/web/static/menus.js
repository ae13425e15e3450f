/**
 * The menu, and the sheets that it opens.
 *
 * @import { Commands } from "./commands.js"
 * @import { Offer } from "./protocol.js"
 * @import { Server } from "./server.js"
 */

import { APPLICATION, button, make } from "./dom.js";
import { choiceField, closeSheet, openSheet, row, warnInSheet } from "./sheet.js";
import { counted, language, loadWords, say } from "./words.js";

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

export class Menus {
  #server;
  #commands;

  /** @param {Server} server @param {Commands} commands */
  constructor(server, commands) {
    this.#server = server;
    this.#commands = commands;
  }

  /** @param {Offer} offer */
  buttonFor({ label, command }, className = "") {
    const element = button(label, () => this.#commands.run(command), className);
    element.disabled = !this.#commands.canRun(command);
    return element;
  }

  ownGameButton() {
    return button(say("button.own_game"), () => this.#commands.showOwnGame());
  }

  showMain() {
    const { queue, online, allowed, front, line } = this.#server;
    /** @param {string} label @param {() => unknown} run @param {unknown} possible */
    const item = (label, run, possible = true) =>
      Object.assign(button(say(label), run), { disabled: !possible });
    /** @param {string} name */
    const command = (name, label = `button.${name}`, possible = true) =>
      item(label, () => this.#commands.run(name), possible && this.#commands.canRun(name));
    /** Greyed out while the cards do not call for it, and left out if this board never has it. @param {string} name */
    const action = (name) =>
      line?.game.actions.some((each) => each.name === name) &&
      command(name, `button.${name}`, allowed.has(name));
    const others = [...allowed.values()].filter(({ name }) => !PLACED.includes(name));
    /** @param {string} title @param {(HTMLElement | false | undefined)[]} items */
    const section = (title, ...items) =>
      make("section", { className: "menu" }, make("h3", {}, say(title)), row(...items));
    const name = queue?.profile?.name;
    const fullscreen = () => {
      closeSheet();
      toggleFullscreen();
    };
    openSheet(
      say("table.menu"),
      ...(name ? [make("small", {}, say("table.whose", { name }))] : []),
      ...(online ? [] : [make("p", {}, say("table.offline_menu"))]),
      section(
        "section.games",
        Object.assign(command("new"), { className: "primary" }),
        item("table.choose", () => this.#showNewGame(), online),
        command("daily", "button.next_daily"),
        command("puzzle"),
        command("puzzle daily", "button.next_daily_puzzle"),
        queue?.profile?.commands.includes("together") &&
          front?.game.kind !== "shared" &&
          command("together"),
        command("games"),
        Boolean(front) && this.ownGameButton(),
        !online && queue?.previous && !front
          ? command("resume", "button.return")
          : allowed.has("return") && command("return"),
        action("restart"),
        action(line?.game.resigned ? "resume" : "resign"),
        ...others.map((offer) => this.buttonFor(offer)),
      ),
      section(
        "section.coach",
        action("check"),
        action("rescue"),
        action("review"),
        command("rules"),
        command("tutorial"),
        command("limit", "table.limit", Boolean(line)),
        command("steps", "table.run_steps", Boolean(line)),
      ),
      section(
        "section.you",
        action("share"),
        action("replay"),
        command("stats"),
        Boolean(queue?.profile?.inServer) && command("leaderboard"),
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
    if (shown && this.#server.allowed.has("autoplay")) {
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
