/** Making and finding elements. Text is only ever added as text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => unknown} onclick */
export const button = (label, onclick, className = "") =>
  make("button", { type: "button", className, onclick }, label);

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** One of the symbols that the server draws into the page. @param {string} symbol */
export const drawing = (symbol, className = "") =>
  shape("svg", { class: className, "aria-hidden": "true" }, shape("use", { href: `#${symbol}` }));

/** Scripts find a control by its screen's or its command's name. @template {HTMLElement} T @param {string} action @param {T} control */
export function named(action, control) {
  control.dataset.action = action.split(" ")[0];
  return control;
}

/** Writing the same text again would make a screen reader repeat it. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The id of the bot's application if the page is open inside Discord, and otherwise empty. */
export const APPLICATION = document.documentElement.dataset.application ?? "";

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
