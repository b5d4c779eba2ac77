/** What the forms of the Balance and Tuner tabs share. */

import { chooser } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t } from "../lib/i18n.js";

/**
 * @template {"quick" | "usual" | "thorough"} T
 * @param {string} legend @param {Record<T, string>} sizes what each means
 * @param {T} chosen @param {(size: T) => void} change
 */
export function sizeChooser(legend, sizes, chosen, change) {
  const titles = { quick: t("Quick"), usual: t("Usual"), thorough: t("Thorough") };
  /** @type {(size: T) => [T, HTMLElement[]]} */
  const tile = (size) => [size, [h("b", null, titles[size]), h("small", null, sizes[size])]];
  return chooser("size", legend, /** @type {T[]} */ (Object.keys(sizes)).map(tile), chosen, change);
}

/** @param {import("../lib/glyphs.js").Glyph} icon @param {string} label */
export const startButton = (icon, label) =>
  h("button.button.primary", { type: "submit", "data-focus": 1 }, glyph(icon), label);

/** Shown until there is a result: what one will tell.
 * @param {string} title @param {string} lead @param {string[]} lines */
export const promise = (title, lead, lines) =>
  h(
    ".promise",
    null,
    h("h3", null, title),
    h("p", null, lead),
    h(
      "ul",
      null,
      lines.map((line) => h("li", null, glyph("tick"), line)),
    ),
  );

/** On a phone, a result comes below its form. */
export function showResult() {
  const title = document.getElementById("result-title");
  if (title && title.getBoundingClientRect().top > innerHeight / 2) title.scrollIntoView();
}
