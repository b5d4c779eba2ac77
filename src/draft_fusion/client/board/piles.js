/** Looking through the piles: the discards, and one's own rejects that are still to come. */

import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { cardPicture } from "./card.js";

/** @typedef {"draw" | "discards"} Pile */

/** The open dialog follows the table, since the other side may move meanwhile.
 * @type {{scene: Scene, redraw: () => void} | undefined} */
let open;

/** @param {View} view @param {Pile} pile */
export const pileName = (view, pile) =>
  pile === "draw"
    ? tn("Draw pile: {n} card", "Draw pile: {n} cards", view.draw_pile)
    : tn("Discards: {n} card", "Discards: {n} cards", view.discards.length);

/** It lies over its pile. The simple game has no choice that this could help.
 * @param {Scene} scene @param {Pile} pile */
export const pileButton = (scene, pile) =>
  !scene.art.simple &&
  h("button.look-through", {
    type: "button",
    key: pile,
    "aria-label":
      pile === "draw" ? t("Your rejects still to come") : t("Look through the discards"),
    "aria-haspopup": "dialog",
    onclick: () => showPile(scene, pile),
  });

/** @param {Scene} scene */
export function updatePile(scene) {
  if (!open) return;
  open.scene = scene;
  open.redraw();
}

/** @param {Scene} scene @param {Pile} pile */
async function showPile(scene, pile) {
  const showing = { scene, redraw: () => {} };
  const dialog = openDialog("pile-dialog", () => ({
    title: pileName(showing.scene.view, pile),
    body: pile === "draw" ? rejects(showing.scene) : discards(showing.scene),
  }));
  open = Object.assign(showing, { redraw: dialog.redraw });
  await dialog.closed;
  if (open === showing) open = undefined;
}

/** @param {Scene} scene */
function discards({ view, art }) {
  if (!view.discards.length) return h("p", null, t("The discards are empty."));
  const cards = view.discards.toReversed();
  const rolls = cards.map((card) => art.card(card).roll ?? 0).sort((a, b) => b - a);
  return [
    h("p", null, t("Rolls, highest first: {rolls}", { rolls: rolls.join(", ") })),
    h("p.muted", null, t("The newest card is first. None comes again before the next reshuffle.")),
    h(
      "ol.cards",
      null,
      cards.map((card) => h("li", { key: card }, cardPicture(art, card))),
    ),
  ];
}

/** @param {Scene} scene */
function rejects({ view, art, table }) {
  const say = (/** @type {string} */ text) => h("p", null, text);
  if (view.reshuffles) return say(t("Nobody knows the order of these cards."));
  if (!view.side && table.yours.length && table.kind === "shared") {
    return say(t("Your rejects show here while your own cards are shown."));
  }
  if (!view.rejects.length) return say(t("You know none of these cards."));
  if (!view.rejects_to_come.length) return say(t("All your rejects have left the pile."));
  return [
    h("h3", null, t("Your rejects still to come")),
    h("p.muted", null, t("They lie unshuffled at the bottom. Some may go unseen, as points.")),
    h(
      "ol.cards",
      null,
      view.rejects_to_come.map(({ card, above }) =>
        h(
          "li",
          { key: card },
          cardPicture(art, card),
          above ? tn("after {n} card", "after {n} cards", above) : t("on top"),
        ),
      ),
    ),
  ];
}
