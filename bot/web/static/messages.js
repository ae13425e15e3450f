/** The one line of text under the cards, and what is said to a screen reader. */

import { byId, make } from "./dom.js";
import { fromMarkup, withoutMarkup } from "./markup.js";
import { spoken } from "./words.js";

// Long enough to read twice.
const WARNING_MS = 2500;
const WARNING_MS_PER_LETTER = 70;

export class Messages {
  #element = byId("message");
  #timer = 0;
  #actionFor;

  /** @param {(command: string) => (() => unknown) | null} actionFor */
  constructor(actionFor) {
    this.#actionFor = actionFor;
    // On a small screen it can lie over the cards.
    this.#element.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement) && !this.#element.querySelector(".stay")) {
        this.clear();
      }
    });
  }

  /** It stays until a card moves. @param {string} text @param {HTMLElement[]} buttons */
  show(text, ...buttons) {
    this.clear();
    if (!text) return;
    this.#element.append(make("p", {}, ...fromMarkup(text, this.#actionFor)), ...buttons);
    this.announce(withoutMarkup(text));
  }

  /** As `show`, for text with players' names, which must not be read as markup. @param {string} text @param {HTMLElement[]} buttons */
  showPlain(text, ...buttons) {
    this.clear();
    this.#element.append(make("p", {}, text), ...buttons);
    this.announce(text);
  }

  /** It goes away by itself. @param {string} text */
  warn(text) {
    this.show(text);
    this.#element.className = "warning";
    this.#timer = setTimeout(() => this.clear(), WARNING_MS + text.length * WARNING_MS_PER_LETTER);
  }

  clear() {
    clearTimeout(this.#timer);
    this.#element.className = "";
    this.#element.replaceChildren();
  }

  /** A new element each time, so that the same words twice are spoken twice. @param {string} text */
  announce(text) {
    const log = byId("spoken");
    log.append(make("p", {}, spoken(text)));
    if (log.childElementCount > 3) log.firstElementChild?.remove();
  }
}
