/** The two sides. */

/** @type {Side[]} */
export const SIDES = ["home", "away"];

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "home" ? "away" : "home");

/** The class that gives a side's things its team colour. @param {View} view @param {Side} side */
export const teamClass = (view, side) => ({ [`team-${view.coaches[side] ?? "none"}`]: true });
