/** The running score of a run of rematches. */

import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { other } from "./sides.js";

/** @param {Table} table @param {Side} first the side to name first */
export function seriesScore({ series, seats }, first) {
  if (!series) return null;
  const [wins, second] = [series.wins, other(first)];
  return h(
    "p.series",
    null,
    `${t("Games won")}: `,
    h("bdi", null, seats[first].name),
    h("b", null, ` ${wins[first]}–${wins[second]} `),
    h("bdi", null, seats[second].name),
    series.draws > 0 && ` · ${tn("{n} draw", "{n} draws", series.draws)}`,
  );
}
