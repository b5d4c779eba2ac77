/** What the adult chooses for a child, on the start page and in a table's menu. */

import { chooser, toggle } from "../lib/controls.js";
import { t } from "../lib/i18n.js";
import { prefs } from "../lib/prefs.js";
import { hush } from "./voice.js";

/** @typedef {(changes: Partial<typeof prefs>) => void} Change */

const LIMITS = /** @type {const} */ ([10, 20]);

/** The highest total, or nothing for the cards as printed. */
export const sumsLimit = () => LIMITS.find((limit) => limit === prefs.sumsTo);

/** @param {Change} set */
export const limitChooser = (set) =>
  chooser(
    "sums-to",
    t("Size of the sums"),
    [
      ["10", t("Up to 10")],
      ["20", t("Up to 20")],
      ["0", t("As printed")],
    ],
    String(sumsLimit() ?? 0),
    (limit) => set({ sumsTo: Number(limit) }),
  );

/** @param {Change} set */
export const helpSwitches = (set) => [
  toggle(t("Dots from the start"), prefs.dots, (dots) => set({ dots })),
  toggle(t("Read aloud"), prefs.voice, (voice) => {
    if (!voice) hush();
    set({ voice });
  }),
];
