/** The two sides. */

/** @type {Side[]} */
export const SIDES = ["home", "away"];

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "home" ? "away" : "home");

/** The other side's position opposite this one. @param {View} view @param {number} position */
export const opposite = (view, position) => view.facts.positions[position - 1].facing;

/** The class that gives a side's things its team colour. @param {View} view @param {Side} side */
export const teamClass = (view, side) => ({ [`team-${view.coaches[side] ?? "none"}`]: true });
