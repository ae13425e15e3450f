/**
 * The socket, which opens itself again until it is stopped.
 *
 * @import { Protocol } from "./protocol.js"
 */

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8000;
// A link can die without a word, as in a tunnel. Only an overdue answer shows that.
const PATIENCE_MS = 12_000;
const TOO_LARGE = 1009;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #pause = FIRST_PAUSE_MS;
  #retry = 0;
  #overdue = 0;
  #stopped = true;
  #handlers;

  /** @param {{opened: () => void, heard: (message: Protocol["fromServer"]) => void, closed: () => void}} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    addEventListener("online", () => this.#open());
    addEventListener("offline", () => this.#drop());
    document.addEventListener("visibilitychange", () => document.hidden || this.#open());
  }

  start() {
    this.#stopped = false;
    this.#open();
  }

  stop() {
    this.#stopped = true;
    this.#drop();
  }

  /** @param {Protocol["fromPage"]} message */
  send(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  /** Give the connection up unless `answered` is called in time. */
  expectAnswer() {
    clearTimeout(this.#overdue);
    this.#overdue = setTimeout(() => this.#drop(), PATIENCE_MS);
  }

  answered() {
    clearTimeout(this.#overdue);
  }

  #open() {
    if (this.#socket || this.#stopped) return;
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.expectAnswer();
    socket.onopen = this.#handlers.opened;
    socket.onmessage = ({ data }) => {
      /** @type {Protocol["fromServer"]} */
      const message = JSON.parse(data);
      if (message.type === "state") this.#pause = FIRST_PAUSE_MS;
      this.#handlers.heard(message);
    };
    socket.onclose = ({ code }) => {
      if (code === TOO_LARGE) this.#handlers.heard({ type: "refused", code: "message_too_large" });
      this.#drop();
    };
  }

  #drop() {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.answered();
    clearTimeout(this.#retry);
    // At random, so that a restarted server does not get every table back at the same instant.
    this.#retry = setTimeout(() => this.#open(), this.#pause * (0.5 + Math.random() / 2));
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE_MS);
    this.#handlers.closed();
  }
}
