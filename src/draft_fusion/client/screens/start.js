/** The start page: a new game, saved games, an invitation's code, or a record file. */

import { loadArt } from "../board/art.js";
import { cardPicture } from "../board/card.js";
import { COLOURS } from "../board/stage.js";
import { request } from "../lib/api.js";
import { button, inputOf, textField } from "../lib/controls.js";
import { draw, h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { logo, page } from "../lib/page.js";
import { go, warmingUp } from "../lib/router.js";
import { gameLists, lastGame } from "./games.js";
import { setupForm } from "./setup.js";

/** @type {import("../lib/router.js").Screen} */
export async function startScreen({ root, hello, signal }) {
  const art = await loadArt(hello.deck);
  /** @type {Table[]} */
  let tables = [];
  let code = "";
  let problem = "";

  async function refresh() {
    ({ tables } = await request("GET", "tables"));
    redraw();
  }

  /** @param {Event} event */
  async function openRecord(event) {
    const input = inputOf(event);
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > hello.limits.record)
        throw new Error(t("It is too large to be a game record."));
      if (!hello.ready) toast(warmingUp());
      const { id } = await request("POST", "records", file);
      go(`table/${id}`);
    } catch (error) {
      problem = `${file.name}: ${/** @type {Error} */ (error).message}`;
      input.value = "";
      redraw();
    }
  }

  /** @param {Event} event */
  function join(event) {
    event.preventDefault();
    // A whole pasted link ends in its code.
    const typed = code
      .split("/")
      .at(-1)
      ?.replace(/[^\w-]/g, "");
    if (typed) go(`join/${typed}`);
  }

  function redraw() {
    const stars = COLOURS.map((colour) =>
      cardPicture(art, art.leader("star", colour), { large: true }),
    );
    const hero = h(
      "header.hero",
      null,
      h("h1", null, logo()),
      h("p", null, t("Count, plan, draft!")),
      h(".fan", { "aria-hidden": true }, stars),
    );
    const setCode = (/** @type {string} */ value) => {
      code = value;
    };
    const elsewhere = h(
      ".elsewhere",
      null,
      h(
        "form.join",
        { onsubmit: join },
        textField(t("Have an invitation code?"), code, setCode, {
          autocapitalize: "characters",
          required: true,
        }),
        h("button.button", { type: "submit" }, t("Join")),
      ),
      h(
        "label.button.file",
        null,
        glyph("upload"),
        t("Open a record file"),
        h("input", { type: "file", accept: ".json,application/json", onchange: openRecord }),
      ),
      button("hand", t("Workshop"), "#/workshop"),
      problem && h("p.warning", { role: "alert" }, problem),
    );
    const saved = h(
      ".saved",
      null,
      gameLists(tables, () => refresh().catch(toast)),
      elsewhere,
    );
    draw(root, page("start", hero, lastGame(tables), setupForm(hello, redraw), saved));
  }

  await refresh().catch((error) => {
    redraw();
    toast(error);
  });
  // A game may have moved on while this tab was out of sight.
  const update = () => document.hidden || refresh().catch(() => {});
  document.addEventListener("visibilitychange", update, { signal });
  return undefined;
}
