/** Soft sounds, made on the spot, and the phone's vibration. */

import { chosen } from "./choices.js";

// Semitones above the lowest note. Any run of them sounds well together.
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24, 26, 28];
const LOWEST_HERTZ = 392;
const MOST_CHIMES = 13;
const CHIME_GAP = 0.09;

/** @type {AudioContext | null} */
let audio = null;

/** Browsers allow sound only after a touch or a key, and making the context takes a few frames. */
export function prepareSound() {
  if (chosen("sound") !== "on" || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {number} hertz @param {number} volume @param {number} seconds @param {number} after */
function note(hertz, volume, seconds, after = 0) {
  if (chosen("sound") !== "on" || !audio || document.hidden) return;
  const start = audio.currentTime + after;
  const [wave, loudness] = [audio.createOscillator(), audio.createGain()];
  wave.frequency.value = hertz;
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(volume, start + 0.004);
  loudness.gain.exponentialRampToValueAtTime(0.0005, start + seconds);
  wave.connect(loudness).connect(audio.destination);
  wave.start(start);
  wave.stop(start + seconds);
}

/** @param {number} step */
const pitch = (step) => LOWEST_HERTZ * 2 ** (SCALE[step] / 12);

/** @param {number[]} pattern In milliseconds, on and off by turns. */
function vibrate(...pattern) {
  if (chosen("vibration") === "on" && navigator.userActivation?.isActive) {
    navigator.vibrate?.(pattern);
  }
}

/** Each card that goes home chimes by its rank. @param {number[]} ranksSentHome */
export function moved(ranksSentHome) {
  note(210, 0.09, 0.07);
  for (const [index, rank] of ranksSentHome.slice(0, MOST_CHIMES).entries()) {
    note(pitch(rank - 1), 0.04, 0.3, (index + 1) * CHIME_GAP);
  }
  vibrate(8);
}

export function refused() {
  note(130, 0.09, 0.14);
  vibrate(20, 50, 20);
}

export function dealt() {
  for (let card = 0; card < 16; card++) note(300 + 40 * (card % 4), 0.025, 0.04, card * 0.045);
}

/** @param {number} after Seconds until the last card has landed. */
export function won(after) {
  for (const [index, step] of [0, 2, 3, 5, 7].entries()) {
    note(pitch(step), 0.06, 0.9, after + index * 0.12);
  }
  vibrate(30, 60, 30, 60, 90);
}
