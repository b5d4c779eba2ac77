/** The last shot's two sums and what came of them, read from the log. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { opposite, other, teamClass } from "./sides.js";

/** @typedef {{attack: GameEvent, defence?: GameEvent, allowed?: GameEvent, outcome?: GameEvent}} Duel */

/** @param {GameEvent} event */
export const isOutcome = ({ kind }) => kind === "scored" || kind === "stopped";

/** @param {GameEvent[]} log @returns {Duel | undefined} */
export function lastDuel(log) {
  const start = log.findLastIndex(({ kind }) => kind === "attacked");
  if (start < 0) return undefined;
  const since = log.slice(start);
  const defence = since.find(({ kind }) => kind === "defended");
  const allowed = since.find(({ kind }) => kind === "allowed");
  return { attack: log[start], defence, allowed, outcome: since.find(isOutcome) };
}

/** @param {Scene} scene */
export function sumsPanel(scene) {
  const duel = scene.sums ? lastDuel(scene.log) : undefined;
  if (!duel) return h(".sums.empty");
  const { attack, defence, allowed, outcome } = duel;
  const scored = outcome?.kind === "scored";
  const guard = defence?.sum ?? (outcome ? undefined : comingDefence(scene, attack));
  return h(
    ".sums",
    { key: attack.n, role: "group", "aria-label": t("The sums") },
    sumLine(scene, attack.side, "shot", attack.sum, scored),
    guard
      ? sumLine(scene, other(attack.side), "defence", guard, outcome?.kind === "stopped")
      : h(
          "p.no-sum",
          null,
          scene.art.icon("defence"),
          allowed?.forced ? t("No tactic points") : t("No defence"),
        ),
    outcome &&
      h(
        "p.verdict",
        { class: { scored } },
        h("span", null, scored ? t("Basket!") : t("Stopped!")),
        scored && h("b", null, `+${outcome.points}`),
      ),
  );
}

/** @typedef {Pick<Sum, "player" | "value" | "bonus"> & Partial<Sum>} Terms */

/** What is known of the defence before its card is flipped.
 * @param {Scene} scene @param {GameEvent} attack @returns {Terms | undefined} */
function comingDefence({ view, art }, attack) {
  const guard = view.court[other(attack.side)]?.[opposite(view, attack.position) - 1];
  if (!guard) return undefined;
  const value = art.card(guard.card).defence ?? 0;
  return { player: guard.card, value, bonus: (guard.icons?.defence ?? value) - value };
}

/**
 * @param {Scene} scene @param {Side} side @param {"shot" | "defence"} icon @param {Terms} sum
 * @param {boolean} wins
 */
function sumLine({ art, view }, side, icon, sum, wins) {
  const term = (/** @type {string} */ kind, /** @type {string | number} */ text) =>
    h(`span.${kind}`, { key: text }, text);
  const name = icon === "shot" ? t("Attack") : t("Defence");
  return h(
    "p.sum",
    { key: icon, class: { wins, ...teamClass(view, side) } },
    art.icon(icon),
    h("span.who", null, h("span.unseen", null, `${name}: `), art.name(sum.player), " "),
    term("roll", sum.roll ?? "?"),
    term("sign", "+"),
    term("value", sum.value),
    sum.bonus !== 0 && term("bonus", `${sum.bonus > 0 ? "+" : "−"}${Math.abs(sum.bonus)}`),
    term("equals.sign", "="),
    term("total", sum.total ?? "?"),
  );
}
