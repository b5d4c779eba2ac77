/** People's scores and picks beside the bots', each with the interval that its games allow. */

import { COLOURS } from "../board/stage.js";
import { teamName } from "../children/pictures.js";
import { h } from "../lib/dom.js";
import { language, percent, t, tn } from "../lib/i18n.js";

/** @import {Art} from "../board/art.js" */

/** Rounded outwards, so that it never claims more than is known. @param {Interval} figure */
const span = ({ low, high }) => `${Math.floor(low * 100)}–${Math.ceil(high * 100)}%`;

/** @param {number} n */
const games = (n) => tn("{n} game", "{n} games", n, { n: n.toLocaleString(language) });

/** @param {string} kind a class @param {string} label @param {Interval | null | undefined} figure
 * @param {string} [basis] */
const row = (kind, label, figure, basis) =>
  h(
    `li.${kind}`,
    null,
    h("span.source", null, label, figure && basis && h("small", null, basis)),
    h(
      "span.interval",
      {
        "aria-hidden": true,
        vars: figure ? { low: figure.low, high: figure.high, at: figure.value } : {},
      },
      figure && [h("i"), h("b")],
    ),
    h(
      "span.figure",
      null,
      figure ? [h("b", null, percent(figure.value)), " ", h("small", null, span(figure))] : "–",
    ),
  );

/** @param {string} kind @param {string} label @param {Share | null} share */
const peopleRow = (kind, label, share) => row(kind, label, share, games(share?.n ?? 0));

/** @param {GroupResults} results @param {BotFigures | undefined} bots @param {Art} art */
export function scores({ between_people, against_computer, levels }, bots, art) {
  /** @param {string} key @param {import("../lib/dom.js").Child} title
   * @param {<T>(figures: {home: T, coaches: Record<Colour, T>}) => T} of */
  const score = (key, title, of) =>
    h(
      "section.measure",
      { key },
      h("h3", null, title),
      h(
        "ul.intervals",
        null,
        peopleRow("people", t("Two people"), of(between_people)),
        peopleRow("mixed", t("Person and computer"), of(against_computer)),
        row("bots", t("Two bots"), bots && of(bots)),
      ),
    );
  const team = (/** @type {Colour} */ colour) => [
    art.emblem(colour),
    art.simple ? teamName(colour) : art.name(art.leader("coach", colour)),
  ];
  return [
    h(
      ".scores-grid",
      null,
      score("home", t("Home, who starts"), ({ home }) => home),
      COLOURS.map((colour) => score(colour, team(colour), ({ coaches }) => coaches[colour])),
      levels.length > 0 &&
        h(
          "section.measure",
          { key: "levels" },
          h("h3", null, t("The people's score against each level")),
          h(
            "ul.intervals",
            null,
            levels.map(({ title, people }) => peopleRow("mixed", title, people)),
          ),
        ),
    ),
    h(
      "p.muted",
      null,
      t(
        "A score is the share of games won, with a draw as half. The bar is its 95% interval: while that crosses the middle line, the games show no advantage. It treats the games as independent, so a few people playing many games prove less than it suggests.",
      ),
    ),
    h(
      "p.muted",
      null,
      t(
        "Against the computer the stronger player tends to win with any team, which pulls those scores towards 50%. A resigned game counts as lost, or not at all if no basket had been scored.",
      ),
      bots && ` ${t("Bot on both sides: {bot}.", { bot: bots.bot })} ${games(bots.games)}.`,
    ),
  ];
}

/** The cards that people were offered, the most surely liked first.
 * @param {GroupResults} results @param {BotFigures | undefined} bots @param {Art} art */
export const picks = (results, bots, art) =>
  Object.entries(results.picks)
    .sort(([, a], [, b]) => b.low - a.low || b.high - a.high)
    .map(([id, share]) =>
      h(
        "section.measure",
        { key: id },
        h("h3", null, h("bdi", null, art.name(id)), h("small", null, id)),
        h(
          "ul.intervals.thirds",
          null,
          row("people", t("People"), share, `${Math.round(share.value * share.n)} / ${share.n}`),
          row("bots", t("Bots"), bots?.picks[id]),
        ),
      ),
    );
