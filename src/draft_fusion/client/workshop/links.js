/** Buttons for the files that the Workshop makes. */

import { download } from "../lib/api.js";
import { button } from "../lib/controls.js";

/** @param {string} deck @param {string} ending */
export const exportPath = (deck, ending) => `decks/${deck}/deck.${ending}`;

/** @param {string} label @param {string} path after `api/workshop/` */
export const fileLink = (label, path, primary = false) =>
  button("download", label, () => download(`workshop/${path}`), primary);
