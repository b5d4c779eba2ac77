/** For the teacher: each pupil's games, sums, and the ones missed. */

import { counts, question } from "../children/parents.js";
import { asked } from "../children/summary.js";
import { iconButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { language, t, tn } from "../lib/i18n.js";
import { nameTag } from "./badge.js";
import { entry, spreadsheetButton } from "./games.js";

/** The pupils whose details are open, by link and number. */
const opened = new Set();

/** @param {GroupResults} results @param {(player: GroupPlayer) => void} rename */
export function pupilsTab(results, rename) {
  const sorted = results.pupils.toSorted((a, b) => a.name.localeCompare(b.name, language));
  if (!sorted.length) return h("p.muted.nothing", null, t("Nobody has joined yet."));
  return [
    h(".buttons", null, spreadsheetButton(results.id)),
    h(
      ".pupils",
      null,
      sorted.map((each) => pupil(each, results, () => rename(each))),
    ),
  ];
}

/** @param {Pupil} pupil @param {GroupResults} group @param {() => void} rename */
function pupil({ number, name, results, tally, missed }, { id, finished }, rename) {
  const games = finished.filter(({ seats }) =>
    [seats.home.player, seats.away.player].includes(number),
  );
  const questions = asked(tally.additions) + asked(tally.comparisons);
  const right = tally.additions.first_try + tally.comparisons.first_try;
  const key = `${id} ${number}`;
  const ontoggle = (/** @type {Event} */ { target }) =>
    /** @type {HTMLDetailsElement} */ (target).open ? opened.add(key) : opened.delete(key);
  return h(
    "section.panel.child",
    { key: number },
    h(
      "header",
      null,
      h("h2", null, nameTag({ number, name })),
      iconButton("pencil", t("Change the name"), rename),
    ),
    games.length
      ? h(
          "p",
          null,
          `${tn("{n} game", "{n} games", games.length)}: ${t("{won} won, {drawn} drawn, {lost} lost", { ...results })}`,
        )
      : h("p.muted", null, t("No finished game yet.")),
    questions > 0 &&
      h("p", null, t("Right at the first try: {right} of {all}", { right, all: questions })),
    missed.length > 0 && [
      h("h3", null, t("Missed or skipped")),
      h("ul.practise", null, missed.map(question)),
    ],
    games.length > 0 &&
      h(
        "details",
        { open: opened.has(key), ontoggle },
        h("summary", null, t("Details")),
        questions > 0 && counts(tally),
        h(
          "ul.finished",
          null,
          games.map((game) => entry(game)),
        ),
      ),
  );
}
