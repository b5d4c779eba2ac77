/** One balance report: its job, then its findings and links to the full report. */

import { addressOf, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { language, t } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { changed, Job, messageOf } from "./job.js";
import { fileLink } from "./links.js";

/** @import {Finding} from "./workshop.js" */

const MARKS = /** @type {const} */ ({ problem: "flag", note: "bulb", good: "tick" });

export class Report {
  job = new Job();
  /** By language. @type {Record<string, import("./workshop.js").Summary>} */
  #summaries = {};

  /** @param {object} order */
  constructor(order) {
    this.order = order;
  }

  async run() {
    if (!(await this.job.run("reports", this.order))) return;
    try {
      this.#summaries = await request("GET", `workshop/reports/${this.job.id}`);
      announce(t("The report is ready."));
    } catch (error) {
      this.job.problem = messageOf(error);
    }
    changed();
    const title = document.getElementById("findings-title");
    if (title && title.getBoundingClientRect().top > innerHeight / 2) title.scrollIntoView();
  }

  view() {
    const summary = this.#summaries[language];
    if (!summary) return null;
    const { tested, provenance, findings } = summary;
    const path = `reports/${this.job.id}/report`;
    const verdicts = { problem: t("Problem"), note: t("Worth knowing"), good: t("Fine") };
    const item = (/** @type {Finding} */ { verdict, text }) =>
      h(
        `li.${verdict}`,
        null,
        glyph(MARKS[verdict]),
        h("p", null, h("b", null, verdicts[verdict]), " ", text),
      );
    const title = (/** @type {string} */ words, /** @type {number} */ n) =>
      h("span", null, tested.length > 1 && h("b", null, `${"AB"[n]}: `), words);
    return h(
      "section.report",
      { "aria-labelledby": "findings-title" },
      h("h3", { id: "findings-title" }, t("Findings")),
      h("p.muted", null, tested.map(title)),
      this.job.done &&
        h(
          ".buttons",
          null,
          h(
            "a.button.primary",
            { href: addressOf(`workshop/${path}.html`), target: "_blank" },
            glyph("chart"),
            t("Open the full report"),
          ),
          fileLink("HTML", `${path}.html?save=true`),
          fileLink("JSON", `${path}.json`),
        ),
      h("ul.findings", null, findings.map(item)),
      h("small.muted", null, provenance),
    );
  }
}
