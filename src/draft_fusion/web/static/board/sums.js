/** The last shot's two sums and what came of them, read from the log. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { teamClass } from "./sides.js";

/** @typedef {{attack: GameEvent, defence?: GameEvent, outcome?: GameEvent}} Duel */

/** @param {GameEvent} event */
export const isOutcome = ({ kind }) => kind === "scored" || kind === "stopped";

/** @param {GameEvent[]} log @returns {Duel | undefined} */
export function lastDuel(log) {
  const start = log.findLastIndex(({ kind }) => kind === "attacked");
  if (start < 0) return undefined;
  const since = log.slice(start);
  const defence = since.find(({ kind }) => kind === "defended");
  return { attack: log[start], defence, outcome: since.find(isOutcome) };
}

/** @param {Scene} scene */
export function sumsPanel(scene) {
  const duel = scene.sums ? lastDuel(scene.log) : undefined;
  if (!duel) return h(".sums.empty");
  const { attack, defence, outcome } = duel;
  const scored = outcome?.kind === "scored";
  const waiting = outcome ? t("No defence") : "?";
  return h(
    ".sums",
    { key: attack.n, role: "group", "aria-label": t("The sums") },
    sumLine(scene, attack, "shot", t("Attack"), scored),
    defence
      ? sumLine(scene, defence, "defence", t("Defence"), outcome?.kind === "stopped")
      : h("p.no-sum", null, scene.art.icon("defence"), waiting),
    outcome &&
      h(
        "p.verdict",
        { class: { scored } },
        h("span", null, scored ? t("Basket!") : t("Stopped!")),
        scored && h("b", null, `+${outcome.points}`),
      ),
  );
}

/**
 * @param {Scene} scene @param {GameEvent} event @param {string} icon @param {string} name
 * @param {boolean} wins
 */
function sumLine({ art, view }, { sum, side, kind }, icon, name, wins) {
  const term = (/** @type {string} */ kind, /** @type {string | number} */ text) =>
    h(`span.${kind}`, null, text);
  return h(
    "p.sum",
    { key: kind, class: { wins, ...teamClass(view, side) } },
    art.icon(icon),
    h("span.who", null, h("span.unseen", null, `${name}: `), art.name(sum.player), " "),
    term("roll", sum.roll),
    term("sign", "+"),
    term("value", sum.value),
    sum.bonus !== 0 && [
      term("sign", sum.bonus > 0 ? "+" : "−"),
      term("bonus", Math.abs(sum.bonus)),
    ],
    term("sign", "="),
    term("total", sum.total),
  );
}
