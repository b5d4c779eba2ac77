/** A deck's cards, as the server draws them for screen and paper alike. */

import { addressOf, request } from "../lib/api.js";
import { h, lazyCopy, parse } from "../lib/dom.js";
import { language, t } from "../lib/i18n.js";

const ONE_CARD = "GET decks/{key}/cards/{card_id}.svg";

/** @type {IconName[]} */
export const ICONS = ["shot", "defence", "dribble", "pass"];

export const valueNames = () => ({
  shot: t("Shot"),
  defence: t("Defence"),
  dribble: t("Dribble"),
  pass: t("Pass"),
});

/** @type {() => Record<string, string>} */
export const colourNames = () => ({
  red: t("red"),
  blue: t("blue"),
  green: t("green"),
});

export class Art {
  /** By markup, or by the path of the drawing that one stands in for. @type {Map<string, Element>} */
  #parsed = new Map();
  /** Drawings with a Coach's bonus, by path; empty while on their way. @type {Map<string, string>} */
  #changed = new Map();

  /** @param {string} deck @param {{rows: DeckRow[], pictures?: OwnPicture[]}} content
   * @param {Drawings} full @param {Drawings} compact @param {boolean} simple */
  constructor(deck, { rows, pictures = [] }, full, compact, simple) {
    this.pictures = pictures;
    // All are fetched now and held, so that a card never turns over blank.
    this.held = pictures.map(({ address }) => Object.assign(new Image(), { src: address }));
    this.deck = deck;
    this.rows = rows.filter((row) => row.id);
    this.byId = new Map(this.rows.map((row) => [row.id, row]));
    this.full = full;
    this.compact = compact;
    this.simple = simple;
  }

  /** @param {string} id */
  card = (id) => /** @type {DeckRow} */ (this.byId.get(id));

  /** @param {string} id */
  name = (id) => this.card(id).name;

  /** The id of a colour's Star or Coach. @param {"star" | "coach"} kind @param {string} colour */
  leader = (kind, colour) =>
    /** @type {DeckRow} */ (this.rows.find((row) => row.kind === kind && row.colour === colour)).id;

  /** @param {string} markup */
  #original(markup) {
    const drawing = this.#parsed.get(markup) ?? parse(markup).children[0];
    this.#parsed.set(markup, drawing);
    return drawing;
  }

  /** @param {string} markup */
  #drawing = (markup) => lazyCopy(this.#original(markup));

  /** A copy whose parts can be changed. @param {string} markup */
  editable = (markup) => /** @type {Element} */ (this.#original(markup).cloneNode(true));

  /** @param {string} markup */
  #decoration(markup) {
    const drawing = this.#drawing(markup);
    drawing.setAttribute("aria-hidden", "true");
    return drawing;
  }

  /** @param {string} name */
  icon = (name) => h("span.icon", null, this.#decoration(this.full.icons[name]));

  /** @param {string} colour */
  emblem = (colour) => h("span.emblem", null, this.#decoration(this.full.emblems[colour]));

  back = (kind = "rookie") => this.#decoration(this.compact.backs[kind]);

  /** A card's face, with any value that a Coach changed marked.
   * @param {string} id @param {{icons?: Icons, large?: boolean}} [options] */
  face(id, { icons, large } = {}) {
    const printed = (large ? this.full : this.compact).cards[id];
    if (!icons || ICONS.every((name) => icons[name] === this.card(id)[name])) {
      return this.#drawing(printed);
    }
    const values = ICONS.map((name) => icons[name]).join(",");
    const wanted = { key: this.deck, card_id: id, icons: values, compact: !large };
    const path = addressOf(ONE_CARD, wanted);
    const changed = this.#changed.get(path);
    if (changed) return this.#drawing(changed);
    if (changed === undefined) this.#fetchChanged(wanted);
    // The right numbers must not wait for the network, though their marks may.
    if (!this.#parsed.has(path)) {
      const face = this.editable(printed);
      for (const name of ICONS) {
        face.querySelector(`[data-value=${name}] text`)?.replaceChildren(String(icons[name]));
      }
      face.setAttribute("data-awaits", path);
      this.#parsed.set(path, face);
    }
    return this.#drawing(path);
  }

  /** @param {Routes[typeof ONE_CARD]["given"]} wanted */
  async #fetchChanged(wanted) {
    const path = addressOf(ONE_CARD, wanted);
    this.#changed.set(path, "");
    try {
      const markup = await request(ONE_CARD, wanted);
      this.#changed.set(path, markup);
      for (const face of document.querySelectorAll(`[data-awaits="${path}"]`)) {
        face.replaceWith(this.#drawing(markup));
      }
    } catch {
      this.#changed.delete(path);
    }
  }
}

/** @type {Map<string, Promise<Art>>} */
const loaded = new Map();

/** @param {string} deck its key @param {boolean} [simple] only the simple game's values */
export function loadArt(deck, simple = false) {
  const key = `${deck} ${simple} ${language}`;
  const art =
    loaded.get(key) ??
    Promise.all([
      request("GET decks/{key}", { key: deck }),
      request("GET decks/{key}/art", { key: deck, simple }),
      request("GET decks/{key}/art", { key: deck, simple, compact: true }),
    ]).then(([content, full, compact]) => new Art(deck, content, full, compact, simple));
  loaded.set(key, art);
  art.catch(() => loaded.delete(key));
  return art;
}
