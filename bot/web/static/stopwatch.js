/** The time that the cards have been in front of the player since their last action. */

// As in chat: a longer pause is a break, and counts as only this long.
const LONGEST_PAUSE_SECONDS = 600;

export class Stopwatch {
  #now;
  #counted = 0;
  /** Null while it is stopped. @type {number | null} */
  #since = null;

  /** @param {() => number} now In milliseconds. */
  constructor(now) {
    this.#now = now;
  }

  get seconds() {
    const running = this.#since === null ? 0 : Math.max(this.#now() - this.#since, 0) / 1000;
    return Math.min(this.#counted + running, LONGEST_PAUSE_SECONDS);
  }

  /** @param {boolean} running */
  set running(running) {
    this.#counted = this.seconds;
    this.#since = running ? this.#now() : null;
  }

  /** Return the time, and count on from nothing. */
  take() {
    const { seconds } = this;
    this.#counted = 0;
    if (this.#since !== null) this.#since = this.#now();
    return seconds;
  }
}
