/** Chat's markup as elements. Nothing in it is ever read as HTML. */

import { button, make } from "./dom.js";
import { relativeTime, say } from "./words.js";

const TOKEN = /\\(.)|\*\*((?:\\.|[^\\])+?)\*\*|`+([^`]+)`+|<t:(\d+):\w>|<[#@]\d+>/g;

/**
 * @param {string} text
 * @param {(command: string) => (() => unknown) | null} actionFor
 *   A command that the text advises becomes a button, if this knows what it should do.
 * @returns {(Node | string)[]}
 */
export function fromMarkup(text, actionFor) {
  const nodes = [];
  let offset = 0;
  for (const { 0: whole, 1: escaped, 2: bold, 3: code, 4: time, index } of text.matchAll(TOKEN)) {
    nodes.push(asText(text.slice(offset, index)));
    offset = index + whole.length;
    const action = code && actionFor(code);
    if (escaped) nodes.push(escaped);
    else if (bold) nodes.push(make("strong", {}, ...fromMarkup(bold, actionFor)));
    else if (action) nodes.push(button(code, action, "advice"));
    else if (code) nodes.push(make("code", {}, code));
    else if (time) nodes.push(make("time", { dateTime: isoTime(time) }, relativeTime(+time)));
    else nodes.push(say(whole[1] === "#" ? "table.a_channel" : "table.a_player"));
  }
  return [...nodes, asText(text.slice(offset))];
}

/** @param {string} text */
export const withoutMarkup = (text) => make("p", {}, ...fromMarkup(text, () => null)).textContent;

export function refreshTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = relativeTime(Date.parse(time.getAttribute("datetime") ?? "") / 1000);
  }
}

/** @param {string} unixSeconds */
const isoTime = (unixSeconds) => new Date(1000 * Number(unixSeconds)).toISOString();

/** As emoji, the black suits would vanish on the dark ground. @param {string} text */
const asText = (text) => text.replace(/([♣♦♥♠])\ufe0e?/g, "$1\ufe0e");
