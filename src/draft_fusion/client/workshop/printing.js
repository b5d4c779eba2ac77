/** Asks for the deck as a PDF to cut out, or as pictures for a print shop or a tabletop. */

import { download } from "../lib/api.js";
import { chooser, iconButton, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { language, t } from "../lib/i18n.js";
import { LANGUAGES } from "../lib/language.js";
import { announce } from "../lib/notices.js";
import { Job } from "./job.js";
import { fileLink } from "./links.js";
import { preview } from "./preview.js";

const MOST_OFFSET = 5;
const OFFSET_STEP = 0.5;

/** The options suit a printer, so they stay the same for every deck. */
const options = {
  format: /** @type {"pdf" | "zip" | "tabletop"} */ ("pdf"),
  /** Empty means the language of the page. */
  language: "",
  paper: /** @type {"a4" | "letter"} */ (/-(US|CA)$/.test(navigator.language) ? "letter" : "a4"),
  ink_saving: false,
  backs: true,
  rules: true,
  offset_x: 0,
  offset_y: 0,
};

/** @typedef {typeof options & {deck: string}} PrintRequest */

/** By request, so that a file is offered only beside the options that made it.
 * @type {Map<string, Job>} */
const jobs = new Map();

/** @param {import("./workshop.js").Workshop} workshop */
export function printPanel(workshop) {
  /** @param {Partial<typeof options>} changes */
  const set = (changes) => {
    Object.assign(options, changes);
    workshop.redraw();
  };
  const order = { ...options, deck: workshop.key, language: options.language || language };
  const onPaper = order.format !== "tabletop";
  if (!onPaper) Object.assign(order, { ink_saving: false, backs: true });
  const sheets = order.format === "pdf";
  const job = jobs.get(JSON.stringify(order));

  /** @param {Event} event */
  async function start(event) {
    event.preventDefault();
    if (job?.busy) return;
    const made = new Job();
    jobs.set(JSON.stringify(order), made);
    if (!(await made.run("prints", order))) return;
    announce(t("The file is ready."));
    if (document.querySelector(".workshop")) download(`workshop/prints/${made.id}`);
  }

  /** @param {"offset_x" | "offset_y"} axis @param {string} label @param {string[]} ways */
  function offset(axis, label, [less, more]) {
    const move = (/** @type {number} */ by) => () =>
      set({ [axis]: Math.max(-MOST_OFFSET, Math.min(MOST_OFFSET, options[axis] + by)) });
    const shown = options[axis].toLocaleString(language, { signDisplay: "exceptZero" });
    return h(
      ".stepper",
      { role: "group", "aria-label": label },
      h("span", null, label),
      iconButton("minus", less, move(-OFFSET_STEP)),
      h("output", null, shown.replace("-", "−")),
      iconButton("plus", more, move(OFFSET_STEP)),
    );
  }
  const tile = (/** @type {string} */ title, /** @type {string} */ about) => [
    h("b", null, title),
    h("small", null, about),
  ];

  const form = h(
    "form.options",
    { onsubmit: start },
    chooser(
      "format",
      t("Where will you print?"),
      [
        ["pdf", tile(t("At home"), t("PDF, nine cards a page"))],
        ["zip", tile(t("At a print shop"), t("A PNG for each card"))],
        ["tabletop", tile("Tabletop Simulator", t("Card sheets, to play online"))],
      ],
      order.format,
      (format) => set({ format }),
    ),
    h(
      ".pair",
      null,
      chooser("language", t("Language"), Object.entries(LANGUAGES), order.language, (tag) =>
        set({ language: tag }),
      ),
      sheets &&
        chooser(
          "paper",
          t("Paper"),
          [
            ["a4", "A4"],
            ["letter", "Letter"],
          ],
          order.paper,
          (paper) => set({ paper }),
        ),
    ),
    h(
      ".switches",
      null,
      onPaper && toggle(t("Save ink"), order.ink_saving, (on) => set({ ink_saving: on })),
      sheets && toggle(t("The rules on a last page"), order.rules, (rules) => set({ rules })),
      onPaper && toggle(t("Card backs"), order.backs, (backs) => set({ backs })),
      sheets &&
        order.backs && [
          offset("offset_x", t("Move the backs right, mm"), [t("To the left"), t("To the right")]),
          offset("offset_y", t("Move the backs down, mm"), [t("Upwards"), t("Downwards")]),
        ],
    ),
    onPaper && workshop.details.print_warnings.map((warning) => h("p.warning", null, warning)),
    job?.status(t("Drawing the cards")),
    !job?.busy &&
      h(
        "button.button.primary",
        { type: "submit", "data-focus": 1 },
        glyph("printer"),
        sheets ? t("Make the PDF") : t("Make the pictures"),
      ),
    job?.done &&
      h(
        ".ready",
        null,
        h("p.accepted", null, glyph("tick"), t("The file is ready.")),
        fileLink(t("Download"), `prints/${job.id}`),
      ),
  );
  return h(".columns.printing", null, form, preview(order, workshop));
}
