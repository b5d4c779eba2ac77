/** Links to the files that the Workshop makes. */

import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { language } from "../lib/i18n.js";

/** @param {string} path after `api/workshop/` */
export const address = (path) =>
  `api/workshop/${path}${path.includes("?") ? "&" : "?"}lang=${language}`;

/** @param {string} deck @param {string} ending */
export const exportPath = (deck, ending) => `decks/${deck}/deck.${ending}`;

/** @param {string} label @param {string} path */
export const fileLink = (label, path, primary = false) =>
  h(
    "a.button",
    { href: address(path), download: true, class: { primary } },
    glyph("download"),
    label,
  );
