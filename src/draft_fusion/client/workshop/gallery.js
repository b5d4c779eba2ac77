/** The deck as cards. A tap shows one at full size. */

import { inspect } from "../board/card.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @param {import("./workshop.js").Workshop} workshop */
export function gallery({ art, details }) {
  /** @param {string} title @param {DeckRow["kind"][]} kinds */
  function group(title, ...kinds) {
    const rows = kinds.flatMap((kind) => art.rows.filter((row) => row.kind === kind));
    const card = (/** @type {DeckRow} */ { id }) =>
      h(
        "li",
        { key: id },
        h(
          "button.card",
          { type: "button", "aria-haspopup": "dialog", onclick: () => inspect(art, id) },
          art.face(id, { large: true }),
        ),
      );
    return [h("h3", null, title), h("ul.gallery", null, rows.map(card))];
  }
  const ours = t("The rulebook lists no cards, so these names and values are our own.");
  return [
    details.built_in && h("p.muted", null, ours),
    group(t("Stars and Coaches"), "star", "coach"),
    group(t("Rookies"), "rookie"),
  ];
}
