/** The visitor's record against each of the computer's levels, and the level to try next. */

import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { modeName } from "../lib/house-rules.js";
import { t } from "../lib/i18n.js";
import { prefs, remember } from "../lib/prefs.js";

/** For the game mode that the form has chosen.
 * @param {Games["record"] | undefined} records @param {Hello} hello @param {() => void} redraw */
export function levelRecord(records, { levels }, redraw) {
  const mode = prefs.simple ? "simple" : "standard";
  const record = records?.[mode];
  const played = (/** @type {Results} */ { won, drawn, lost }) => won + drawn + lost > 0;
  if (!record || !Object.values(record.levels).some(played)) return null;
  const heading = (/** @type {string} */ scope, /** @type {string} */ text) =>
    h("th", { scope }, text);
  const row = (/** @type {Level} */ { name, title }) => {
    const tally = record.levels[name];
    const counts = [tally.won, tally.drawn, tally.lost];
    return h(
      "tr",
      { key: name },
      heading("row", title),
      counts.map((count) => h("td", null, played(tally) ? count : "–")),
    );
  };
  const next = levels.find(({ name }) => name === record.suggested);
  const choose = () => {
    remember({ opponent: "computer", level: next?.name });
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
      h("tbody", null, levels.filter(({ name }) => name in record.levels).map(row)),
    ),
    next && button("robot", t("Try the next level: {level}", { level: next.title }), choose),
  );
}
