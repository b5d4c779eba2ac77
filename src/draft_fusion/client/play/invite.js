/** Links, QR codes and short codes: for a guest, for spectators, and to move a seat. */

import { request } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { openLoadingDialog } from "../lib/loading-dialog.js";
import { baseAddress } from "../lib/site.js";

/** @typedef {{link: string, code: string | null, qr: string}} Link */

/** @param {string} path a table's or a group's, after `api/`
 * @param {"invite" | "watch" | "move"} purpose @param {Hello} hello @returns {Promise<Link>} */
export const fetchLink = (path, purpose, { network }) =>
  request("POST", `${path}/links`, { purpose, base: network.addresses[0] ?? baseAddress() });

/** @param {Event} click */
async function copy(click) {
  const pressed = /** @type {HTMLElement} */ (click.currentTarget);
  const field = /** @type {HTMLInputElement} */ (pressed.closest(".link")?.querySelector("input"));
  field.select();
  // Over plain HTTP there is no clipboard object, but the old command still copies a selection.
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  const done = copied || document.execCommand("copy");
  pressed.nextElementSibling?.replaceChildren(done ? t("Copied.") : t("Copy the selected link."));
}

/** @param {Link} link @param {Hello} hello */
export const linkCard = ({ link, code, qr }, { network }) => [
  !network.open &&
    h(
      "p.warning",
      null,
      t("Only this computer can reach the game now. To let other devices in, start it again with:"),
      h("code", null, network.command),
    ),
  h(
    ".link",
    null,
    h("img.qr", { src: qr, alt: t("QR code of the link") }),
    code &&
      h(
        "p.code",
        null,
        h("small", null, t("Or type this code on the start page")),
        h("b", null, code),
      ),
    h("input", {
      type: "text",
      readonly: true,
      value: link,
      "aria-label": t("Link"),
      onfocus: (event) => /** @type {HTMLInputElement} */ (event.target).select(),
    }),
    button("copy", t("Copy the link"), copy),
    h("p.copied", { role: "status" }),
  ),
];

/** @param {string} id @param {"watch" | "move"} purpose @param {Hello} hello */
export function showLink(id, purpose, hello) {
  const watch = purpose === "watch";
  const about = () =>
    watch
      ? t("Anyone with this link can watch. They see nobody's cards.")
      : t("Open this on your other device within 10 minutes. Whoever does takes over your seat.");
  openLoadingDialog(
    "share",
    () => (watch ? t("Invite spectators") : t("Move to another device")),
    () => fetchLink(`tables/${id}`, purpose, hello),
    (link) => [h("p", null, about()), linkCard(link, hello)],
  );
}
