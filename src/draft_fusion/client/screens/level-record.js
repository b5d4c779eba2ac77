/** The visitor's record against each of the computer's levels, and the level to try next. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { modeName } from "../lib/house-rules.js";
import { t } from "../lib/i18n.js";
import { prefs, remember } from "../lib/prefs.js";
import { levelFigure } from "./level-chooser.js";
import { withLevel } from "./new-game.js";

/** For the game mode that the form has chosen.
 * @param {Games["record"] | undefined} records @param {Hello} hello @param {() => void} redraw */
export function levelRecord(records, hello, redraw) {
  const { levels } = hello;
  const mode = prefs.simple ? "simple" : "standard";
  const record = records?.[mode];
  const played = (/** @type {Results} */ { won, drawn, lost }) => won + drawn + lost > 0;
  if (!record || !Object.values(record.levels).some(played)) return null;
  const heading = (
    /** @type {string} */ scope,
    /** @type {import("../lib/dom.js").Child} */ text,
  ) => h("th", { scope }, text);
  const row = (/** @type {Level} */ level) => {
    const { name, title } = level;
    const tally = record.levels[name];
    const counts = [tally.won, tally.drawn, tally.lost];
    return h(
      "tr",
      { key: name },
      heading("row", [levelFigure(hello, level), " ", title]),
      counts.map((count) => h("td", null, played(tally) ? count : "–")),
    );
  };
  const next = levels.find(({ name }) => name === record.suggested);
  // All six rows would push the saved games out of sight.
  const shown = levels.filter(
    (level) => level === next || (level.name in record.levels && played(record.levels[level.name])),
  );
  const choose = (/** @type {Level} */ { name }) => {
    remember({ opponent: "computer", ...withLevel(name) });
    redraw();
    /** @type {HTMLElement | null} */ (document.querySelector(".setup .play"))?.focus();
  };
  return h(
    "section.level-record",
    null,
    h("h2", null, t("Against the computer")),
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          [modeName(mode), t("Won"), t("Drawn"), t("Lost")].map((name) => heading("col", name)),
        ),
      ),
      h("tbody", null, shown.map(row)),
    ),
    next &&
      button("robot", t("Try the next level: {level}", { level: next.title }), () => choose(next)),
  );
}
