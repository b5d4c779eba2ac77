/** Whether things move, and cards that glide to where a redraw put them. */

import { all } from "./dom.js";
import { prefs } from "./prefs.js";

/** One animation's length in milliseconds. */
export const BEAT = 500;

/** How long each pace takes, beside the normal one. @type {Record<string, number>} */
const PACES = { slow: 1.7, normal: 1, fast: 0.5 };

/** The chosen pace. A stored one may come from another release. */
export const pace = () => (Object.hasOwn(PACES, prefs.pace) ? prefs.pace : "normal");

/** One animation's length at that pace. */
export const beat = () => BEAT * PACES[pace()];

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export const moving = () => prefs.animations && !reduced.matches && !document.hidden;

/** Whatever has the same `data-glide` before and after `redraw` travels between its places.
 * @param {HTMLElement} root @param {() => void} redraw */
export function glide(root, redraw) {
  document.documentElement.classList.toggle("still", !moving());
  if (!moving()) return redraw();
  const places = () =>
    all(root, "[data-glide]").map((element) => ({ element, box: element.getBoundingClientRect() }));
  const before = new Map(places().map(({ element, box }) => [element.dataset.glide, box]));
  redraw();
  const pile = root.querySelector(".draw-pile .card")?.getBoundingClientRect();
  for (const { element, box } of places()) {
    const known = before.get(element.dataset.glide);
    // A new card on court is turned over where it lies. Any other comes from the draw pile.
    const source = element.closest(".row") ? box : pile;
    const from = known ?? (before.size && element.matches(".card") ? source : undefined);
    if (!from || !box.width) continue;
    const [x, y] = [from.x - box.x + (known ? 0 : from.width / 2), from.y - box.y];
    if (known && Math.hypot(x, y) < 12) continue;
    const size = from.width / box.width;
    const start = `translate(${x}px, ${y}px) scale(${known ? size : 0}, ${size})`;
    element.animate(
      { transform: [start, "none"], transformOrigin: ["0 0", "0 0"], zIndex: [5, 5] },
      { duration: beat() * 0.9, easing: "cubic-bezier(.3, .7, .3, 1)" },
    );
  }
}
