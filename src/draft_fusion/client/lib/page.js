/** The frame of every screen but the table: the logo, the rules and the language. */

import { request } from "./api.js";
import { button, languageButtons } from "./controls.js";
import { h, parse } from "./dom.js";
import { language, t } from "./i18n.js";
import { openLoadingDialog } from "./loading-dialog.js";

export const logo = () =>
  h(
    "span.logo",
    { translate: "no" },
    h("span", null, "Draft "),
    h("span", null, "Fusion"),
    h("img", { src: "static/ball.svg", alt: "" }),
  );

/** @param {string} kind a class for the page @param {import("./dom.js").Child[]} content */
export const page = (kind, ...content) =>
  h(
    `.page.${kind}`,
    null,
    h(
      "nav",
      null,
      kind !== "start" && h("a.home-link", { href: "#/" }, logo()),
      button("book", t("Rules"), showRules),
      languageButtons(),
    ),
    content,
  );

/** @param {string} message @param {() => void} [retry] */
export const problemPage = (message, retry) =>
  page(
    "narrow",
    h(
      "section.panel",
      null,
      h("h1", null, t("Time-out!")),
      h("p", { role: "alert" }, message),
      h(
        ".buttons",
        null,
        retry && button("again", t("Try again"), retry),
        button("home", t("Start page"), "#/", true),
      ),
    ),
  );

export const showRules = () =>
  openLoadingDialog(
    "rules",
    () => t("Rules"),
    () => request("GET", `rules/${language}`),
    (rules) => [...parse(rules).childNodes],
  );
