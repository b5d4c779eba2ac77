/** A card on the table: its face, what a tap does, and what that would cost. */

import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { percent, t, tn } from "../lib/i18n.js";
import { ICONS, valueNames } from "./art.js";
import { startDrag } from "./drag.js";

/** @import {Art} from "./art.js" */

/** Tactic points as a gold token. @param {number | string} amount */
export const token = (amount) => h("span.token", null, amount);

/** @param {number} change */
export const signed = (change) => `${change > 0 ? "+" : "−"}${Math.abs(change)}`;

/** @param {number | string} cost a number, or a range such as 2–4 */
export const costInWords = (cost) =>
  tn("costs {cost} tactic point", "costs {cost} tactic points", Number(cost), { cost });

/**
 * @param {Art} art @param {Player} player @param {Spot | undefined} spot
 * @param {{place?: string, value?: string, large?: boolean}} [options] `place` is read out
 *   first; `value` names the number in play
 */
export function cardButton(art, player, spot, { place, value, large } = {}) {
  const { card, icons } = player;
  const { tap, selected, lit, cost, chance, drop } = spot ?? {};
  const hasChance = typeof chance === "number";
  const words = [
    cost !== undefined && costInWords(cost),
    hasChance && t("{chance} chance", { chance: percent(chance) }),
  ];
  return h(
    "button.card",
    {
      type: "button",
      key: card,
      class: { selected, lit, draggable: drop },
      "data-glide": card,
      "data-in-play": value,
      "data-focus": lit ? 2 : undefined,
      "aria-pressed": tap ? Boolean(selected) : undefined,
      "aria-haspopup": tap ? undefined : "dialog",
      onclick: tap ?? (() => inspect(art, card, icons, player.opponent_bonus)),
      onpointerdown: drop && ((event) => startDrag(/** @type {PointerEvent} */ (event), drop)),
    },
    place && h("span.unseen", null, `${place}: `),
    art.face(card, { icons, large }),
    h("span.unseen", null, words.filter(Boolean).join(", ")),
    (cost !== undefined || hasChance) &&
      h(
        "span.tag",
        { "aria-hidden": true },
        cost !== undefined && token(cost),
        hasChance && percent(chance),
      ),
  );
}

/** A card off court, with as much of its Coach's bonus as it would get at any position.
 * @param {Scene} scene @param {string} card @returns {Player} */
export const offCourt = ({ view }, card) =>
  view.off_court.find((player) => player.card === card) ?? { card };

/** @param {Art} art @param {string} id @param {{value?: string, large?: boolean}} [options] */
export const cardPicture = (art, id, { value, large } = {}) =>
  h("span.card", { key: id, "data-in-play": value }, art.face(id, { large }));

/** @param {Art} art */
export const cardBack = (art) => h("span.card.back", null, art.back());

/** A Rookie's top corners. @param {boolean} [simple] the simple game has no hand */
export const corners = (simple = false) => ({
  ball: {
    name: t("Ball"),
    use: simple
      ? t("Top left. Flipped, it says who gets the ball.")
      : t("Top left. Flipped, it says who gets the ball. Discarded, it gives tactic points."),
  },
  roll: {
    name: t("Roll"),
    use: simple
      ? t("Top right. Flipped, it adds to a Shot or a Defence.")
      : t("Top right. Flipped, it adds to a Shot or a Defence. In a dribble, to the Shot."),
  },
});

/** A player's values, named. @param {Art} art @param {string} id @param {Icons} [icons]
 * @param {import("../lib/dom.js").Child} [more] further lines
 * @param {Icons} [opposed] the other side's Coach's part in the values */
export function valueList(art, id, icons, more, opposed) {
  const card = art.card(id);
  const line = (/** @type {IconName} */ name) => {
    const value = icons?.[name] ?? card[name] ?? 0;
    const theirs = opposed?.[name] ?? 0;
    const own = value - (card[name] ?? 0) - theirs;
    return h(
      "li",
      null,
      art.icon(name),
      h("span", null, valueNames()[name]),
      own !== 0 && h("small", null, t("Coach: {bonus}", { bonus: signed(own) })),
      theirs !== 0 && h("small", null, t("Opposing Coach: {bonus}", { bonus: signed(theirs) })),
      h("b", null, value),
    );
  };
  return card.kind !== "coach" && h("ul", null, ICONS.slice(0, art.simple ? 2 : 4).map(line), more);
}

/** @param {Art} art @param {string} id */
function cornerList(art, id) {
  const card = art.card(id);
  const line = (/** @type {"ball" | "roll"} */ value) => {
    const { name, use } = corners(art.simple)[value];
    return h(
      "li.corner",
      null,
      h("span", null, name, h("small", null, use)),
      h("b", null, card[value]),
    );
  };
  return card.kind === "rookie" && [line("ball"), line("roll")];
}

/** Says so if a Coach's text has no bonus behind it. @param {Art} art @param {string} id */
export function notPlayed(art, id) {
  const note = art.full.coaches[id]?.not_played;
  return note && h("p.not-played", null, note);
}

/** The card at full size.
 * @param {Art} art @param {string} id @param {Icons} [icons] @param {Icons} [opposed] */
export function inspect(art, id, icons, opposed) {
  openDialog("inspect", () => ({
    title: art.name(id),
    body: [
      h("span.card", null, art.face(id, { icons, large: true })),
      valueList(art, id, icons, cornerList(art, id), opposed),
      notPlayed(art, id),
    ],
  }));
}
