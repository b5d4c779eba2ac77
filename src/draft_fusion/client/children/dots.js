/** Dots to count, ten to a frame, with a shape and a colour for each of two numbers. */

import { h, range } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { pointer } from "./pictures.js";

/** @typedef {[count: number, look: "first" | "second"]} Group */

/** @param {Group[]} groups @param {(place: number) => import("../lib/dom.js").Child} [inside] */
function frames(groups, inside) {
  const looks = groups.flatMap(([count, look]) => range(count).map(() => look));
  const cell = (/** @type {number} */ index) =>
    h("i", { class: { [looks[index] ?? "empty"]: true } }, looks[index] && inside?.(index + 1));
  return range(Math.max(1, Math.ceil(looks.length / 10))).map((frame) =>
    h(
      "span.frame",
      null,
      range(10).map((index) => cell(frame * 10 + index)),
    ),
  );
}

/** @param {number[]} numbers one or two */
export const tenFrames = (...numbers) =>
  h(
    "span.ten-frames",
    { role: "img", "aria-label": t("Dots to count: {numbers}", { numbers: numbers.join(" + ") }) },
    frames(numbers.map((count, term) => [count, term ? "second" : "first"])),
  );

/**
 * The larger number stands ready, and each tap counts one more dot. The dots are too small to aim
 * at, so they are all one button.
 * @param {number[]} terms @param {number} counted @param {() => void} count
 */
export function countingOn([a, b], counted, count) {
  /** @type {Group[]} */
  const groups = [
    [a, "first"],
    [b, "second"],
  ];
  if (b > a) groups.reverse();
  const start = groups[0][0];
  const inside = (/** @type {number} */ place) => {
    if (place >= start && place <= start + counted) return h("b", null, place);
    return place > start && h("span.uncounted", null, place === start + counted + 1 && pointer());
  };
  return h(
    "button.ten-frames.counting",
    {
      type: "button",
      key: "count",
      class: { lit: start + counted < a + b },
      "aria-label": t("Count one more dot. So far: {n}", { n: start + counted }),
      onclick: count,
    },
    frames(groups, inside),
  );
}

/** How a sum passes a ten: 8 + 5 is 8 + 2, and then 3 more. Null if it passes none.
 * @param {number[]} terms */
export function makingTen([a, b]) {
  const start = Math.max(a, b);
  const ten = Math.ceil(start / 10) * 10;
  return start < ten && ten < a + b ? { start, fill: ten - start, ten, rest: a + b - ten } : null;
}
