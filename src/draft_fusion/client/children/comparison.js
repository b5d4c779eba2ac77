/** The attack against the defence: which total is bigger, or are they the same? */

import { teamClass } from "../board/sides.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { tenFrames } from "./dots.js";

/** @import {Progress, Task} from "./quiz.js" */

/** @implements {Task} */
export class Comparison {
  missesAllowed = 2;

  /** @param {GameEvent} attack @param {GameEvent} defence @param {View} view
   * @param {import("../board/art.js").Art} art @param {Progress} progress */
  constructor(attack, defence, view, art, progress) {
    this.plays = [attack, defence];
    this.view = view;
    this.art = art;
    this.progress = progress;
    const [a, b] = [attack.sum.total, defence.sum.total];
    this.totals = { a, b };
    this.solution = a === b ? "same" : a > b ? attack.kind : defence.kind;
  }

  title = () => t("Which is bigger?");

  question = () => t("Which is bigger: {a} or {b}? Or are they the same?", this.totals);

  help = () => t("Look at the dots, and try again!");

  solutionInWords() {
    const { a, b } = this.totals;
    if (a === b) return t("They are the same, so the ball goes in!");
    return t("{more} is more than {less}!", { more: Math.max(a, b), less: Math.min(a, b) });
  }

  picture() {
    const { progress, art, view } = this;
    const option = (/** @type {string} */ key, look = {}) => {
      const choice = progress.choice(key);
      return { ...choice, class: { ...choice.class, ...look } };
    };
    const [attack, defence] = this.plays.map(({ kind, side, sum }) =>
      h(
        "button.total",
        option(kind, teamClass(view, side)),
        art.icon(kind === "attacked" ? "shot" : "defence"),
        h("span", null, kind === "attacked" ? t("Attack") : t("Defence")),
        h("b", null, sum.total),
        (progress.misses > 0 || prefs.dots) && tenFrames(sum.total),
      ),
    );
    const same = h("button.total.same", { ...option("same"), "aria-label": t("The same") }, "=");
    // Between the two it would read as a claim that they are equal.
    const prize = h("p.prize", { "aria-hidden": true }, glyph("trophy"), "?");
    return h(".totals", null, prize, attack, defence, same);
  }
}
