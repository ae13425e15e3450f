/**
 * What the player has chosen for this device, such as sound, and which so stays out of their saves.
 * Later releases must go on reading it.
 */

import { APPLICATION } from "./dom.js";

const KEY = "freecell-choices";
/** The first of each is its default. */
export const CHOICES = {
  deck: ["auto", "classic", "plain"],
  cells: ["top", "bottom"],
  side: ["left", "right"],
  tap: ["move", "choose"],
  glide: ["normal", "slow", "fast", "none"],
  clock: ["on", "off"],
  // Inside Discord the player may be in a call.
  sound: APPLICATION ? ["off", "on"] : ["on", "off"],
  vibration: ["on", "off"],
};

/** @typedef {keyof typeof CHOICES} Choice */

/** @type {Record<string, string | undefined>} */
let made = {};
try {
  made = JSON.parse(localStorage[KEY] ?? "{}");
} catch {
  // A browser may deny storage. The choices then last until the page closes.
}

/** @type {(() => void)[]} */
const listeners = [];

/** @param {Choice} name */
export const chosen = (name) =>
  CHOICES[name].find((each) => each === made[name]) ?? CHOICES[name][0];

/** @param {Choice} name @param {string} value */
export function choose(name, value) {
  made[name] = value;
  for (const listener of listeners) listener();
  try {
    localStorage[KEY] = JSON.stringify(made);
  } catch {
    // As above.
  }
}

/** @param {() => void} listener */
export const onChoice = (listener) => listeners.push(listener);
