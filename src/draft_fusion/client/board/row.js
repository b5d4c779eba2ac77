/** A line-up that is not on the court yet, as a row that the board can draw. */

import { ICONS } from "./art.js";

/** Four Rookies around their Star, with the values that each would have there.
 * @param {State} state @param {import("./art.js").Art} art @param {Side} side
 * @param {string[]} order @returns {Player[]} */
export function rowOf({ view, worth }, art, side, order) {
  const star = art.leader("star", view.coaches[side] ?? "");
  return order.toSpliced(view.star_positions[side] - 1, 0, star).map((card, index) => {
    const values = worth[card]?.[index];
    const icons = values && Object.fromEntries(ICONS.map((name, i) => [name, values[i]]));
    return { card, icons: /** @type {Icons | undefined} */ (icons) };
  });
}
