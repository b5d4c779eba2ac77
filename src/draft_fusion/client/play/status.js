/** What the page says about its connection. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { site } from "../lib/site.js";

/** @param {import("./connection.js").Connection} connection */
export function connectionText({ online, slow }) {
  if (site) return online ? (slow ? t("Saving…") : "") : t("Loading the game…");
  if (!online) return t("Connection lost. Reconnecting…");
  return slow ? t("Sending…") : "";
}

/** @param {import("./connection.js").Connection} connection */
export function connectionNotice(connection) {
  const text = connectionText(connection);
  return text && h("p.offline", { role: "alert" }, text);
}
