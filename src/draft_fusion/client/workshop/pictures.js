/** One card's picture: dropped on it, or chosen and removed in its dialog. */

import { valueList } from "../board/card.js";
import { request } from "../lib/api.js";
import { button, inputOf } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { language, t } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { messageOf } from "./job.js";

/** @import {Workshop} from "./workshop.js" */
/** @typedef {import("../board/art.js").OwnPicture["role"]} Role */
/** @typedef {{owner: string, back?: boolean}} Side a card's id, or the kind whose back it is */

const MEGABYTES = 40;

export const backNames = () => ({
  rookie: t("The Rookies' back"),
  star: t("The Stars' back"),
  coach: t("The Coaches' back"),
});

/** The sides whose pictures are on their way. @type {Set<string>} */
const waiting = new Set();
/** Each change makes another deck, so the next must wait for its key. */
let queue = /** @type {Promise<unknown>} */ (Promise.resolve());
/** The key that the last change made. */
let lastMade = "";

export const idOf = (/** @type {Side} */ { owner, back }) => (back ? `back ${owner}` : owner);
export const isWaiting = (/** @type {Side} */ side) => waiting.has(idOf(side));

/** The role of the picture that the side shows, if any.
 * @param {Workshop} workshop @param {Side} side @returns {Role | undefined} */
function shownRole({ art }, { owner, back }) {
  /** @type {Role[]} */
  const roles = back ? ["back"] : ["face", "picture"];
  return roles.find((role) => art.pictures.some((p) => p.role === role && p.owner === owner));
}

/** With no file it removes the picture.
 * @param {Workshop} workshop @param {Side} side @param {Role} role @param {File} [file]
 * @returns {Promise<string[]>} the warnings */
function change(workshop, side, role, file) {
  const chosenFor = workshop.current().key;
  async function send() {
    if (file && file.size > MEGABYTES * 2 ** 20) {
      throw new Error(`${file.name}: ${t("it is larger than {n} MB", { n: MEGABYTES })}`);
    }
    const old = workshop.current();
    if (old.key !== chosenFor && old.key !== lastMade) {
      throw new Error(t("Another deck was opened, so the picture was not changed."));
    }
    const query = new URLSearchParams({ name: file?.name ?? "" });
    const path = `workshop/decks/${old.key}/pictures/${role}/${side.owner}?${query}`;
    const { key, warnings } = await request(file ? "PUT" : "DELETE", path, file);
    lastMade = key;
    await workshop.replace(old.key, key);
    announce(file ? t("The picture is in place.") : t("The picture is removed."));
    return warnings[language] ?? [];
  }
  waiting.add(idOf(side));
  workshop.redraw();
  const sent = queue.then(send).finally(() => {
    waiting.delete(idOf(side));
    workshop.redraw();
  });
  queue = sent.catch(() => {});
  return sent;
}

/** A drop replaces the kind of picture that the side has. @param {Workshop} workshop
 * @param {Side} side @param {File} file */
export function dropPicture(workshop, side, file) {
  const role = shownRole(workshop, side) ?? (side.back ? "back" : "picture");
  change(workshop, side, role, file).then((told) => told.length && toast(told.join(" ")), toast);
}

/** @param {Workshop} workshop @param {Side} side */
export function drawing({ art }, { owner, back }) {
  return back ? art.back(owner) : art.face(owner, { large: true });
}

/** The side at full size, and what can be done with its picture.
 * @param {Workshop} workshop @param {Side} side */
export function openSide(workshop, side) {
  /** @type {string[]} */
  let told = [];
  openDialog("inspect.pictures", ({ redraw }) => {
    const now = workshop.current();
    const shown = shownRole(now, side);
    /** @param {Role} role @param {File} [file] */
    async function apply(role, file) {
      if (isWaiting(side)) return;
      const changing = change(workshop, side, role, file);
      redraw();
      told = await changing.catch((error) => [messageOf(error)]);
      redraw();
    }
    /** @param {Role} role @param {string} label */
    function chooser(role, label) {
      /** @param {Event} event */
      async function onchange(event) {
        const input = inputOf(event);
        if (input.files?.length) await apply(role, input.files[0]);
        input.value = "";
      }
      const input = h("input", { type: "file", accept: ".png,.jpg,.jpeg,.webp", onchange });
      return h("label.button.file", { key: role }, glyph("upload"), label, input);
    }
    const choosers = side.back
      ? chooser("back", t("Choose a picture"))
      : [chooser("picture", t("An illustration")), chooser("face", t("A finished card"))];
    return {
      title: side.back ? Reflect.get(backNames(), side.owner) : now.art.name(side.owner),
      body: [
        h("span.card", { "aria-busy": isWaiting(side) }, drawing(now, side)),
        told.map((words) => h("p.warning", { role: "alert" }, words)),
        h(".buttons", null, choosers, shown && button("bin", t("Remove"), () => apply(shown))),
        !side.back && valueList(now.art, side.owner),
      ],
    };
  });
}
