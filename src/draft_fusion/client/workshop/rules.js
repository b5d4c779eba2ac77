/** House rules for a balance report: the form, and the same in a few words. */

import { chooser, stepper, toggle } from "../lib/controls.js";
import { t, tn } from "../lib/i18n.js";
import { usualBaskets } from "../screens/setup.js";

/** @import {Details} from "./workshop.js" */

const MOST_HEAD_START = 9;

/** @param {Details} details @returns {Rules} */
export const usualRules = (details) => ({
  mode: "standard",
  baskets: usualBaskets(details).standard,
  draft: true,
  refill: "any",
  coach_bonuses: true,
  head_start: { home: 0, away: 0 },
  tie: "draw",
});

/** @param {Rules} rules */
export function rulesInWords({ mode, baskets, draft, refill, coach_bonuses, head_start, tie }) {
  const simple = mode === "simple";
  return [
    simple ? t("Simple game") : t("Standard game"),
    tn("{n} basket", "{n} baskets", baskets),
    !draft && t("no draft"),
    !simple && !coach_bonuses && t("no Coach bonuses"),
    !simple && refill === "at-zero" && t("refill only at zero"),
    tie === "dice" && t("dice settle a tie"),
    head_start.home > 0 && t("the starter begins on {points}", { points: head_start.home }),
    head_start.away > 0 && t("the second player begins on {points}", { points: head_start.away }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {string} name tells this form's radio buttons from another's
 * @param {Rules} rules @param {Details} details @param {(rules: Rules) => void} change
 */
export function rulesForm(name, rules, details, change) {
  const set = (/** @type {Partial<Rules>} */ changes) => change({ ...rules, ...changes });
  /** @param {Side} side @param {string} label */
  const headStart = (side, label) =>
    stepper(label, rules.head_start[side], [0, MOST_HEAD_START], (points) =>
      set({ head_start: { ...rules.head_start, [side]: points } }),
    );
  return [
    chooser(
      name,
      t("Game"),
      [
        ["standard", t("Standard game")],
        ["simple", t("Simple game")],
      ],
      rules.mode,
      (mode) => set({ mode, baskets: usualBaskets(details)[mode] }),
    ),
    stepper(t("Baskets in a game"), rules.baskets, [1, details.baskets[rules.mode]], (baskets) =>
      set({ baskets }),
    ),
    headStart("home", t("Head start for the starter")),
    headStart("away", t("Head start for the second player")),
    toggle(t("Draft the Rookies"), rules.draft, (draft) => set({ draft })),
    rules.mode === "standard" && [
      toggle(t("Coach bonuses"), rules.coach_bonuses, (on) => set({ coach_bonuses: on })),
      toggle(t("Refill only with no tactic points left"), rules.refill === "at-zero", (on) =>
        set({ refill: on ? "at-zero" : "any" }),
      ),
    ],
    toggle(t("Roll the dice to settle a tie"), rules.tie === "dice", (on) =>
      set({ tie: on ? "dice" : "draw" }),
    ),
  ];
}
