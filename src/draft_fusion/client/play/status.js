/** What the page says about its connection. */

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @param {import("./connection.js").Connection} connection */
export function connectionText({ online, slow }) {
  if (!online) return t("Connection lost. Reconnecting…");
  return slow ? t("Sending…") : "";
}

/** @param {import("./connection.js").Connection} connection */
export function connectionNotice(connection) {
  const text = connectionText(connection);
  return text && h("p.offline", { role: "alert" }, text);
}
