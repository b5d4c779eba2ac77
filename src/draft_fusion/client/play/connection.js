/** A table's socket, kept alive: it reconnects, catches up, and resends until it is answered. */

import { baseAddress } from "../lib/api.js";
import { language } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";

const SILENCE = 40_000;
const PROBE = 5_000;
const LONGEST_DELAY = 8_000;

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} state
 * @property {(message: string) => void} refused
 * @property {(message: string) => void} closed for good
 * @property {() => void} changed online, or no longer waiting for an answer
 */

export class Connection {
  online = true;
  /** Why the next state is slow in coming, if the server has said. */
  delay = "";
  /** The move whose state has not come yet.
   * @type {{n: number, move: string, stored: boolean} | null} */
  pending = null;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {number | null} */
  #since = null;
  #language = language;
  /** @type {object[]} */
  #unsent = [];
  #failures = 0;
  #timer = 0;
  #ended = false;

  /** @param {string} id @param {string | null} watch @param {Listener} listener
   * @param {AbortSignal} signal */
  constructor(id, watch, listener, signal) {
    this.address = `${baseAddress().replace(/^http/, "ws")}api/tables/${id}/socket`;
    this.watch = watch;
    this.listener = listener;
    signal.addEventListener("abort", () => this.#end());
    addEventListener("online", () => this.#wake(), { signal });
    addEventListener("offline", () => this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => this.#wake(), { signal });
    if (!signal.aborted) this.#open();
  }

  /** @param {number} n @param {string} move */
  play(n, move) {
    if (this.pending) return;
    this.pending = { n, move, stored: false };
    this.#writeMove(this.pending);
  }

  /** @param {{n: number, move: string}} pending */
  #writeMove({ n, move }) {
    this.#write({ type: "move", n, move });
  }

  /** Sends now, or on reconnecting. @param {object} message */
  send(message) {
    if (!this.#write(message)) this.#unsent.push(message);
  }

  sendSettings() {
    if (this.#write({ type: "settings", lang: language, odds: prefs.odds })) {
      this.#language = language;
    }
  }

  /** @param {object} message */
  #write(message) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket?.send(JSON.stringify(message));
    return open;
  }

  #open() {
    this.#drop();
    const socket = new WebSocket(this.address);
    this.#socket = socket;
    this.#expect(SILENCE);
    socket.onopen = () => {
      // A log in another language is asked for whole.
      const since = this.#language === language ? this.#since : null;
      this.#language = language;
      this.#write({ type: "hello", lang: language, since, odds: prefs.odds, watch: this.watch });
      if (this.pending?.stored === false) this.#writeMove(this.pending);
      for (const message of this.#unsent.splice(0)) this.#write(message);
    };
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#lost();
  }

  /** @param {string} data */
  #receive(data) {
    const message = JSON.parse(data);
    this.#expect(SILENCE);
    if (message.type === "ping") this.#write({ type: "pong" });
    else if (message.type === "state") {
      this.online = true;
      this.delay = "";
      this.#failures = 0;
      this.#since = message.n;
      if (this.pending?.stored) this.pending = null;
      this.listener.state(message);
    } else if (message.type === "ack" && message.repeated) {
      this.pending = null;
      this.listener.changed();
    } else if (message.type === "ack" && this.pending) {
      this.pending.stored = true;
    } else if (message.type === "notice" && message.code === "warming") {
      this.delay = message.message;
      this.listener.changed();
    } else if (message.type === "refused" || message.type === "notice") {
      if (message.request === "move") this.pending = null;
      if (message.code === "stale") this.listener.changed();
      else this.listener.refused(message.message);
    } else if (message.type === "closed" && !message.retry) {
      this.#end();
      this.listener.closed(message.message);
    }
  }

  /** @param {number} within milliseconds in which a live server says something */
  #expect(within) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), within);
  }

  #lost() {
    this.#drop();
    this.online = false;
    const delay = Math.min(LONGEST_DELAY, 400 * 2 ** this.#failures++);
    this.#timer = setTimeout(() => this.#open(), delay * (0.5 + Math.random() / 2));
    this.listener.changed();
  }

  /** A phone that slept may hold a dead socket that still looks open. */
  #wake() {
    if (this.#ended || document.hidden) return;
    if (!this.#socket) this.#open();
    else if (this.#write({ type: "ping" })) this.#expect(PROBE);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  #end() {
    this.#ended = true;
    this.#drop();
  }
}
