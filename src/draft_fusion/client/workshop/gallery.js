/** The deck as cards. A tap shows one at full size, and a picture can be dropped on it. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { backNames, drawing, idOf, isWaiting, openSide } from "./pictures.js";

/** @param {import("./workshop.js").Workshop} workshop */
export function gallery(workshop) {
  const { art, details } = workshop;
  /** @param {import("./pictures.js").Side} side @param {string} [label] */
  const card = (side, label) =>
    h(
      "li",
      { key: idOf(side), "data-side": JSON.stringify(side) },
      h(
        "button.card",
        {
          type: "button",
          "aria-haspopup": "dialog",
          "aria-label": label,
          "aria-busy": isWaiting(side),
          onclick: () => openSide(workshop, side),
        },
        drawing(workshop, side),
      ),
    );
  /** @param {string} title @param {DeckRow["kind"][]} kinds */
  function group(title, ...kinds) {
    const rows = kinds.flatMap((kind) => art.rows.filter((row) => row.kind === kind));
    const cards = rows.map(({ id }) => card({ owner: id }));
    return [h("h3", null, title), h("ul.gallery", null, cards)];
  }
  const backs = Object.entries(backNames()).map(([owner, name]) =>
    card({ owner, back: true }, name),
  );
  const ours = t("The rulebook lists no cards, so these names and values are our own.");
  return [
    details.built_in && h("p.muted", null, ours),
    h("p.muted", null, t("To give a card your own picture, tap it, or drop the picture on it.")),
    group(t("Stars and Coaches"), "star", "coach"),
    group(t("Rookies"), "rookie"),
    h("h3", null, t("Card backs")),
    h("ul.backs", null, backs),
  ];
}
