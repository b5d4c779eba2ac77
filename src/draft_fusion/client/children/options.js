/** What the adult chooses for a child, on the start page, in a table's menu and for a group. */

import { chooser, toggle } from "../lib/controls.js";
import { t } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { hush } from "./voice.js";

/** @typedef {Pick<typeof prefs, "sumsTo" | "dots" | "voice">} Chosen */
/** @typedef {(changes: Partial<Chosen>) => void} Change */

const LIMITS = /** @type {const} */ ([10, 20]);

/** The highest total, or nothing for the cards as printed. @param {Chosen} chosen */
export const sumsLimit = (chosen = prefs) => LIMITS.find((limit) => limit === chosen.sumsTo);

/** @param {Change} set @param {Chosen} chosen */
export const limitChooser = (set, chosen = prefs) =>
  chooser(
    "sums-to",
    t("Size of the sums"),
    [
      ["10", t("Up to 10")],
      ["20", t("Up to 20")],
      ["0", t("As printed")],
    ],
    String(sumsLimit(chosen) ?? 0),
    (limit) => set({ sumsTo: Number(limit) }),
  );

/** @param {Change} set @param {Chosen} chosen */
export const helpSwitches = (set, chosen = prefs) => [
  toggle(t("Dots from the start"), chosen.dots, (dots) => set({ dots })),
  toggle(t("Read aloud"), chosen.voice, (voice) => {
    if (!voice) hush();
    set({ voice });
  }),
];
