/** What a game's deck is called. */

import { h } from "./dom.js";
import { glyph } from "./glyphs.js";
import { t } from "./i18n.js";

/** @param {DeckLabel} label */
export const deckTitle = ({ name, built_in }) =>
  built_in ? t("Built-in deck") : name || t("Custom deck");

/** A game from before labels has a name only while the visitor keeps its deck.
 * @param {Table} table @param {Hello} hello */
export const deckName = ({ deck, deck_label }, { decks }) =>
  deck_label ? deckTitle(deck_label) : decks.find(({ key }) => key === deck)?.name;

/** @param {Table} table @param {Hello} hello */
export function deckLine(table, hello) {
  const name = deckName(table, hello);
  return name && h("span.deck-name", { title: t("Deck") }, glyph("hand"), h("bdi", null, name));
}
