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

/** One of the symbols that the server draws into the page. @param {string} symbol */
export function drawing(symbol, className = "") {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "use")).setAttribute("href", `#${symbol}`);
  return svg;
}

/** Writing the same text again would make a screen reader repeat it. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The id of the bot's application if the page is open inside Discord, and otherwise empty. */
export const APPLICATION = document.documentElement.dataset.application ?? "";

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
