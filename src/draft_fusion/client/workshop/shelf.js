/** The visitor's decks, and the heading of the one on the bench. */

import { request } from "../lib/api.js";
import { button, iconButton, textField } from "../lib/controls.js";
import { confirmed, openDialog } from "../lib/dialog.js";
import { all, h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t, tn } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { go } from "../lib/router.js";
import { setup, usualBaskets } from "../screens/setup.js";
import { forgetLastFile, intake } from "./intake.js";
import { messageOf } from "./job.js";

/** @import {Bench} from "./workshop.js" */

/** @param {Bench} bench */
export function deckList(bench) {
  if (bench.decks.length < 2) return null;
  const item = (/** @type {Bench["decks"][0]} */ { key, name }) => {
    const onclick = () => {
      forgetLastFile();
      bench.open(key).catch(toast);
    };
    const current = key === bench.key && !intake.refused;
    return h(
      "li",
      { key },
      h("button", { type: "button", "aria-current": current, onclick }, glyph("hand"), name),
    );
  };
  return h("section.shelf", null, h("h2", null, t("Decks")), h("ul", null, bench.decks.map(item)));
}

/** @param {Bench} bench */
export function deckHeading(bench) {
  const rookies = bench.art.rows.filter(({ kind }) => kind === "rookie").length;
  const name = h(
    ".name",
    null,
    h("h2", { id: "bench-title", tabindex: -1 }, bench.name),
    bench.key !== bench.hello.deck && [
      iconButton("pencil", t("Rename the deck"), () => rename(bench)),
      iconButton("bin", t("Remove the deck"), () => remove(bench).catch(toast)),
    ],
  );
  const count = tn("{n} Rookie, 3 Stars, 3 Coaches", "{n} Rookies, 3 Stars, 3 Coaches", rookies);
  return h(
    ".deck-heading",
    null,
    h("div", null, name, h("p.muted", null, count)),
    button("hoop", t("Play with this deck"), () => play(bench), true),
  );
}

/** What the check found. @param {Bench} bench */
export function deckNotices(bench) {
  const own = bench.key !== bench.hello.deck;
  const { warnings } = bench.details;
  return [
    intake.accepted?.key === bench.key &&
      h("p.accepted", { role: "status" }, glyph("tick"), verdict(intake.accepted.new, own)),
    warnings.length > 0 &&
      h(
        ".warning",
        null,
        h("b", null, t("It plays, but differs from the rulebook's box.")),
        warnings.map((warning) => h("p", null, warning)),
      ),
  ];
}

/** @param {boolean} isNew @param {boolean} own */
function verdict(isNew, own) {
  if (isNew) return t("No problems. The deck is kept, and offered for new games.");
  return own
    ? t("That file holds this deck, which you already keep.")
    : t("That file holds the built-in deck, with nothing changed.");
}

/** @param {Bench} bench */
function play({ key, details }) {
  Object.assign(setup, { deck: key, baskets: usualBaskets(details) });
  go("");
}

/** @param {Bench} bench */
function rename(bench) {
  let name = bench.name;
  let problem = "";
  openDialog("renaming", ({ close, redraw }) => {
    /** @param {Event} event */
    async function onsubmit(event) {
      event.preventDefault();
      try {
        await request("PUT", `workshop/decks/${bench.key}`, { name });
        await bench.open(bench.key);
        close();
      } catch (error) {
        problem = messageOf(error);
        redraw();
      }
    }
    const type = (/** @type {string} */ value) => {
      name = value;
    };
    const body = h(
      "form",
      { onsubmit },
      textField(t("The deck's name"), name, type, { maxlength: bench.hello.limits.name }),
      problem && h("p.warning", { role: "alert" }, problem),
      h("button.button.primary", { type: "submit" }, t("Save")),
    );
    return { title: t("Rename the deck"), body };
  });
  /** @type {HTMLInputElement} */ (all(document, ".renaming input")[0]).select();
}

/** @param {Bench} bench */
async function remove(bench) {
  const question = t("Remove “{name}”? Games that use it can still be played.", {
    name: bench.name,
  });
  if (!(await confirmed(t("Remove the deck"), question, t("Remove")))) return;
  await request("DELETE", `workshop/decks/${bench.key}`);
  forgetLastFile();
  await bench.open("");
  document.getElementById("bench-title")?.focus();
}
