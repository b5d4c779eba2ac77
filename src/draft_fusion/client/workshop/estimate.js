/** The quick estimate of what the unsaved edits do to the game. */

import { request } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { language, t } from "../lib/i18n.js";
import { changed, messageOf } from "./job.js";
import { planOf } from "./plan.js";
import { rulesInWords } from "./rules.js";

/** @import {Estimate, Workshop} from "./workshop.js" */

/** By order, so that an undo needs no new games.
 * @type {Map<string, {found?: Record<string, Estimate>, problem?: string}>} */
const answers = new Map();
let asking = false;

/** Asks for it if need be. While one is on its way, the edits made meanwhile share the next.
 * @param {Workshop} workshop */
function estimateOf(workshop) {
  const order = { deck: workshop.key, against: workshop.saved, rules: planOf(workshop).rules };
  const name = JSON.stringify(order);
  if (workshop.editing.waiting) return { name };
  if (!answers.has(name) && !asking) {
    asking = true;
    request("POST", "workshop/estimates", order)
      .then(
        (found) => answers.set(name, { found }),
        (error) => answers.set(name, { problem: messageOf(error) }),
      )
      .then(() => {
        asking = false;
        changed();
      });
  }
  const { found, problem } = answers.get(name) ?? {};
  return { name, estimate: found?.[language], problem };
}

/** @param {Workshop} workshop */
export function estimateLine(workshop) {
  const { draft, editing } = workshop;
  if (!draft.plays_differently || (editing.waiting && editing.problem)) return null;
  const { name, estimate, problem } = estimateOf(workshop);
  const waiting = answers.size
    ? t("Estimating the effect…")
    : t("Estimating the effect. The first time takes longer.");
  const again = () => {
    answers.delete(name);
    changed();
  };
  return h(
    ".estimate",
    { "aria-busy": !estimate && !problem },
    glyph("chart"),
    h("p", { role: "status" }, estimate?.summary ?? problem ?? waiting),
    problem && button(null, t("Try again"), again),
  );
}

/** Every figure of the estimate. @param {Workshop} workshop */
export function estimateTable(workshop) {
  const effects = workshop.draft.plays_differently ? estimateOf(workshop).estimate?.effects : [];
  if (!effects?.length) return null;
  const rules = rulesInWords(planOf(workshop).rules, workshop.details);
  return [
    h("h4", null, t("Quick estimate: saved deck → edited deck")),
    h(
      "ul.figures",
      null,
      effects.map(({ text, real }) => h("li", null, real ? h("b", null, text) : text)),
    ),
    h("small.muted", null, t("Changes in bold stand out from chance."), " ", rules),
  ];
}
