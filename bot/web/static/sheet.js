/** The one dialog that slides over the table, for menus, lists and the bot's longer answers. */

import { byId, make } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("sheet"));
let locked = false;

byId("sheet-close").addEventListener("click", () => dialog.close());
// A click on the backdrop counts as one on the dialog itself.
dialog.addEventListener("click", ({ target }) => target === dialog && closeSheet());
dialog.addEventListener("close", () => locked && dialog.showModal());

/** @param {string} title @param {(Node | string)[]} content */
export function openSheet(title, ...content) {
  if (locked) return;
  byId("sheet-title").textContent = title;
  const body = byId("sheet-body");
  body.replaceChildren(...content);
  if (!dialog.open) dialog.showModal();
  body.scrollTop = 0;
  /** @type {HTMLElement} */ (body.querySelector("[autofocus]") ?? body).focus();
}

/** One that cannot be closed, since nothing behind it would work. @param {string} title @param {(Node | string)[]} content */
export function lockSheet(title, ...content) {
  locked = false;
  openSheet(title, ...content);
  locked = byId("sheet-close").hidden = true;
}

export function unlockSheet() {
  locked = byId("sheet-close").hidden = false;
  dialog.close();
}

export const hasOpenForm = () => dialog.open && dialog.querySelector("form") !== null;

/** In place of the last warning. @param {HTMLElement} warning */
export function warnInSheet(warning) {
  dialog.querySelector("[role=alert]")?.remove();
  byId("sheet-body").append(Object.assign(warning, { role: "alert" }));
}

export function closeSheet() {
  if (!locked) dialog.close();
}

/** @param {(Node | false | undefined)[]} buttons */
export const row = (...buttons) =>
  make("div", { className: "row" }, ...buttons.filter((each) => each instanceof Node));

/**
 * @param {string} label @param {[string, string][]} choices Each value with its label.
 * @param {string} value @param {(value: string) => unknown} onChange
 */
export function choiceField(label, choices, value, onChange) {
  const options = choices.map(([value, text]) => make("option", { value }, text));
  const select = make("select", { onchange: () => onChange(select.value) }, ...options);
  select.value = value;
  return make("label", { className: "field" }, make("span", {}, label), select);
}
