/** The computer's levels. Each has a player who is taller than the last, for those who cannot read. */

import { chooser } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t } from "../lib/i18n.js";

/** A bot that the host has added has no place among ours. @param {Level} level */
const isAdded = ({ name }) => name.startsWith("added/");

/** @param {Hello} hello @param {Level} level */
export function levelFigure({ levels }, level) {
  if (isAdded(level)) return h("span.level-figure.added", null, glyph("robot"));
  const ours = levels.filter((each) => !isAdded(each));
  const rank = ours.indexOf(level) / (ours.length - 1);
  return h("span.level-figure", { vars: { rank } }, glyph("player"));
}

/** @param {Hello} hello @param {string} name @returns {Level} the default, if there is none such */
export const levelNamed = ({ levels, default_level }, name) =>
  levels.find((level) => level.name === name) ??
  /** @type {Level} */ (levels.find((level) => level.name === default_level));

/** @param {Hello} hello @param {string} name @param {(name: string) => void} change */
export const levelChooser = (hello, name, change) => [
  chooser(
    "level",
    t("Level"),
    hello.levels.map((level) => [level.name, [levelFigure(hello, level), level.title]]),
    name,
    change,
  ),
  h("p.blurb", { "aria-live": "polite" }, levelNamed(hello, name).blurb),
];
