/** Grades, luck and moves, for hints and the review. A grade has a sign as well as a colour. */

import { h } from "../lib/dom.js";
import { percent, t } from "../lib/i18n.js";

/** @type {Record<Grade, string>} */
const SIGNS = { best: "!", good: "=", inaccuracy: "?!", mistake: "?", blunder: "??" };
export const GRADES = /** @type {Grade[]} */ (Object.keys(SIGNS));

/** @param {Grade} grade */
export const gradeName = (grade) =>
  ({
    best: t("Best move"),
    good: t("Good move"),
    inaccuracy: t("Inaccuracy"),
    mistake: t("Mistake"),
    blunder: t("Blunder"),
  })[grade];

/** @param {Grade} grade */
export const gradeMark = (grade) => h(`span.grade.${grade}`, { "aria-hidden": true }, SIGNS[grade]);

/** @param {Decision} decision */
export const isFault = ({ grade }) => grade !== "best" && grade !== "good";

/** @param {Decision} decision @param {Table} table */
export const gradeTitle = ({ grade, side }, table) =>
  t("{grade} by {who}", { grade: gradeName(grade), who: table.seats[side].name });

/** A difference of two chances, in percentage points. @param {number} change */
const points = (change) => Math.round(100 * Math.abs(change));

/** @param {number} change */
export const shows = (change) => points(change) > 0;

/** With no unit, which a table's cell has no room for. @param {number} change */
export const signedPoints = (change) =>
  shows(change) ? `${change > 0 ? "+" : "−"}${points(change)}` : "0";

/** @param {number} change */
export const signed = (change) => t("{change}% pts", { change: signedPoints(change) });

/** A side's share of home's chance. @param {number} chance @param {Side} side */
export const chanceFor = (chance, side) => (side === "home" ? chance : 1 - chance);

/** Nothing for a flip that changed too little to show. @param {Flip} flip @param {Table} table */
export function luckInWords({ luck }, table) {
  const who = table.seats[luck > 0 ? "home" : "away"].name;
  return shows(luck) ? `${t("Luck for {who}", { who })}: ${signed(Math.abs(luck))}` : "";
}

/** The titles of all the moves that earn a hint's figure. @param {Hint} hint */
export const lineOf = (hint) => [hint, ...hint.then].map(({ title }) => title).join(" → ");

/** A move with its chance of winning, its reason and what must follow it.
 * @param {Hint} hint @param {string} [label] */
export const option = ({ chance, title, reason, then }, label) => [
  h("span.odds", null, h("b", null, percent(chance)), h("small", null, t("to win"))),
  h(
    "span.words",
    null,
    label && h("small.label", null, label),
    h("b", null, title),
    " ",
    reason,
    then.map((step) => [
      " ",
      h("b.then", null, t("Then: {what}", { what: step.title })),
      " ",
      step.reason,
    ]),
  ),
];
