/**
 * The sheets that ask for something: a game to deal, moves, or a link.
 *
 * @import { Commands } from "./commands.js"
 * @import { Server } from "./server.js"
 */

import { make } from "./dom.js";
import { showPlaceNames } from "./keyboard.js";
import { choiceField, openSheet, row } from "./sheet.js";
import { counted, say } from "./words.js";

/** @param {Server} server @param {Commands} commands */
export function showNewGame(server, commands) {
  const { profile, shown } = server.queue ?? {};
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
    commands.run(`new ${chosen.key} ${chosen.cells} cells ${number.value || chosen.level}`);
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

/** @param {Commands} commands */
export function showTyping(commands) {
  showPlaceNames();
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
      () => commands.runTyped(input.value),
      make("label", { className: "field" }, make("span", {}, say("chat.box_label")), input),
      row(make("button", { className: "primary" }, say("button.play_hint"))),
    ),
  );
}

/** On an iPhone's home screen the page has storage of its own, and no link opens there. */
export function linkForm() {
  const input = make("input", { type: "url", required: true, pattern: ".*#.+" });
  const open = () => location.replace(new URL(input.value).hash);
  return form(
    open,
    make("label", { className: "field" }, make("span", {}, say("table.paste_link")), input),
    row(make("button", { className: "primary" }, say("today.open"))),
  );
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
