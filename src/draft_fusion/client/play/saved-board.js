/**
 * A static site's copy of the game last played, which shows while the worker starts. The worker
 * stays the authority: a copy that is lost or out of date costs only time.
 */

import { Art, loadArt } from "../board/art.js";
import { openSocket } from "../lib/api.js";
import { store, stored } from "../lib/copies.js";
import { language } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { site, storageName } from "../lib/site.js";

const BOARD = storageName("draft-fusion.board");
const CARDS = storageName("draft-fusion.board-cards");

/** A table's cards. Only the site's own deck is drawn already, so another's drawings are kept.
 * @param {Table} table */
export async function artFor({ deck, rules }) {
  const simple = rules.mode === "simple";
  if (!site || `decks/${deck}?lang=${language}` in site.answers) return loadArt(deck, simple);
  const label = JSON.stringify([deck, simple, language, site.bundles]);
  const copy = stored(CARDS);
  if (copy?.label === label) return new Art(deck, copy.content, copy.full, copy.compact, simple);
  const art = await loadArt(deck, simple);
  const { rows, pictures, full, compact } = art;
  // The address of a designer's own picture lasts only as long as the page.
  const lasts = !pictures.some(({ address }) => address.startsWith("blob:"));
  store(CARDS, lasts && { label, content: { rows, pictures }, full, compact });
  return art;
}

export class SavedBoard {
  /** @type {GameEvent[]} */
  #log = [];
  #following = false;

  /** @param {string} id the table's @param {AbortSignal} signal */
  constructor(id, signal) {
    this.id = id;
    this.signal = signal;
  }

  get #moveKey() {
    return storageName(`draft-fusion.move.${this.id}`);
  }

  /** All that a state depends on, besides the game. */
  get #label() {
    return JSON.stringify([this.id, language, prefs.odds, site?.worker, site?.bundles]);
  }

  /** @returns {State | undefined} with the whole log */
  state() {
    const copy = stored(BOARD);
    if (copy?.label !== this.#label) return undefined;
    this.#log = copy.state.events;
    return copy.state;
  }

  /** One that was made on a copy, and that the worker had not yet answered.
   * @returns {{n: number, move: string} | undefined} */
  move() {
    return stored(this.#moveKey);
  }

  /** @param {{n: number, move: string}} [move] none once it is answered */
  keepMove(move) {
    store(this.#moveKey, move);
  }

  /** Drops the copy, if it is of this game. */
  forget() {
    if (this.state()) store(BOARD);
  }

  /** @param {State} state */
  note(state) {
    if (state.table.kind !== "shared") return this.#keep(state);
    if (this.#following) return;
    this.#following = true;
    // A shared device's own states may show a hand. This socket never asks to see one.
    const socket = openSocket(this.id);
    const hello = { type: "hello", lang: language, odds: prefs.odds, visible: false };
    const label = this.#label;
    const end = () => {
      Object.assign(socket, { onmessage: null, onclose: null }).close();
      this.#following = false;
      this.forget();
    };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onclose = end;
    socket.onmessage = (/** @type {{data: string}} */ { data }) => {
      const message = JSON.parse(data);
      if (label !== this.#label) end();
      else if (message.type === "state") this.#keep(message);
    };
    this.signal.addEventListener("abort", () => socket.close());
  }

  /** @param {State} state */
  #keep(state) {
    this.#log = state.reset ? state.events : [...this.#log, ...state.events];
    const whole = { ...state, reset: true, events: this.#log };
    store(BOARD, state.table.status === "playing" && { label: this.#label, state: whole });
  }
}
