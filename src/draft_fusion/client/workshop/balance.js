/** Asks for a balance report, alone or against another deck or other house rules. */

import { chooser, dropDown } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { language, t } from "../lib/i18n.js";
import { Report } from "./report.js";
import { rulesForm, rulesInWords, usualRules } from "./rules.js";

/** @import {Workshop} from "./workshop.js" */

const GAMES = { quick: 10_000, usual: 100_000, thorough: 500_000 };

/** @param {Workshop} workshop */
const freshPlan = ({ details }) => ({
  size: /** @type {keyof typeof GAMES} */ ("usual"),
  rules: usualRules(details),
  rulesOpen: false,
  compare: /** @type {"nothing" | "deck" | "rules"} */ ("nothing"),
  otherDeck: "",
  otherRules: /** @type {ReturnType<typeof usualRules>} */ ({
    ...usualRules(details),
    head_start: { home: 0, away: 1 },
  }),
  /** @type {Report | null} */
  report: null,
});

/** By deck, for as long as the page lives. @type {Map<string, ReturnType<typeof freshPlan>>} */
const plans = new Map();

/** @param {Workshop} workshop */
export function balancePanel(workshop) {
  const plan = plans.get(workshop.key) ?? freshPlan(workshop);
  plans.set(workshop.key, plan);
  /** @param {Partial<typeof plan>} changes */
  const set = (changes) => {
    Object.assign(plan, changes);
    workshop.redraw();
  };
  const others = workshop.decks.filter(({ key }) => key !== workshop.key);
  // The newest other deck is most likely this one's last version.
  const other =
    others.find(({ key }) => key === plan.otherDeck) ??
    others.find(({ key }) => key !== workshop.hello.deck) ??
    others[0];

  /** @param {Event} event */
  function start(event) {
    event.preventDefault();
    if (plan.report?.job.busy) return;
    const against = {
      nothing: null,
      deck: other && { deck: other.key, rules: plan.rules },
      rules: { deck: workshop.key, rules: plan.otherRules },
    }[plan.compare];
    const order = { deck: workshop.key, rules: plan.rules, games: GAMES[plan.size], against };
    plan.report = new Report(order);
    plan.report.run();
  }

  /** @type {(size: keyof typeof GAMES, title: string) => [typeof size, HTMLElement[]]} */
  const size = (name, title) => [
    name,
    [h("b", null, title), h("small", null, GAMES[name].toLocaleString(language))],
  ];
  /** @type {[typeof plan.compare, string][]} */
  const rivals = [
    ["nothing", t("Nothing")],
    ["deck", t("Another deck")],
    ["rules", t("Other house rules")],
  ];
  const comparison = {
    nothing: null,
    deck: other
      ? dropDown(t("The other deck"), others, other.key, (otherDeck) => set({ otherDeck }))
      : h("p.muted", null, t("Add a deck of your own, and you can compare the two.")),
    rules: h(
      ".inset",
      { role: "group", "aria-label": t("Other house rules") },
      rulesForm("other-mode", plan.otherRules, workshop.details, (otherRules) =>
        set({ otherRules }),
      ),
    ),
  }[plan.compare];

  const form = h(
    "form.options",
    { onsubmit: start },
    chooser(
      "size",
      t("Games to play"),
      [size("quick", t("Quick")), size("usual", t("Usual")), size("thorough", t("Thorough"))],
      plan.size,
      (value) => set({ size: value }),
    ),
    h(
      "button.summary",
      {
        type: "button",
        "aria-expanded": plan.rulesOpen,
        onclick: () => set({ rulesOpen: !plan.rulesOpen }),
      },
      h("b", null, t("House rules")),
      h("small", null, rulesInWords(plan.rules, workshop.details)),
      glyph("next"),
    ),
    plan.rulesOpen &&
      h(
        ".inset",
        { key: "own", role: "group", "aria-label": t("House rules") },
        rulesForm("mode", plan.rules, workshop.details, (rules) => set({ rules })),
      ),
    chooser("compare", t("Compare with"), rivals, plan.compare, (compare) => set({ compare })),
    comparison,
    plan.report?.job.status(t("The bots are playing…")),
    !plan.report?.job.busy &&
      h(
        "button.button.primary",
        { type: "submit", "data-focus": 1 },
        glyph("chart"),
        t("Test the balance"),
      ),
  );
  return h(".columns.balance", null, form, plan.report?.view() ?? promise());
}

/** Shown until there is a report: what one will tell. */
const promise = () =>
  h(
    ".promise",
    null,
    h("h3", null, t("Is the deck fair?")),
    h("p", null, t("Two bots play it thousands of times. The report tells you:")),
    h(
      "ul",
      null,
      [
        t("what starting is worth, and the head start that evens it"),
        t("whether one Coach beats the others"),
        t("which Rookies are too strong or too weak"),
        t("which moves matter, and how much skill counts"),
      ].map((line) => h("li", null, glyph("tick"), line)),
    ),
  );
