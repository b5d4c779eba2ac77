/** The deck as a file, in each format. */

import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t } from "../lib/i18n.js";
import { address, exportPath } from "./links.js";

/** @param {import("./workshop.js").Workshop} workshop */
export function exportsPanel({ key }) {
  const formats = {
    xlsx: t("For Excel, with drop-downs and explanations"),
    ods: t("For LibreOffice"),
    csv: t("Plain text, for any spreadsheet"),
    tsv: t("Plain text with tabs"),
    xls: t("For old versions of Excel"),
    json: t("For programs and bots"),
  };
  const link = (/** @type {[string, string]} */ [ending, use]) =>
    h(
      "a.tile",
      { href: address(exportPath(key, ending)), download: true },
      glyph("download"),
      h("b", null, `.${ending}`),
      h("small", null, use),
    );
  return [
    h("p.muted", null, t("Each of these reads back as the same deck.")),
    h(".formats", null, Object.entries(formats).map(link)),
  ];
}
