/** Fields that can be redrawn while they are typed in, and parts that fold away. */

import { inputOf } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t } from "../lib/i18n.js";
import { changed } from "./job.js";

/** @import {Child} from "../lib/dom.js" */

/** What is being typed. It may be no value yet, and a redraw must not replace it.
 * @type {{id: string, text: string} | null} */
let typing = null;

export function stopTyping() {
  typing = null;
}

/**
 * A good value counts as it is typed. A bad one is sent on leaving, for the server to say why.
 * @param {string} id @param {string | number} value @param {(text: string) => void} change
 */
const typed = (id, value, change) => ({
  autocomplete: "off",
  value: typing?.id === id ? typing.text : String(value),
  oninput(/** @type {Event} */ event) {
    const input = inputOf(event);
    typing = { id, text: input.value };
    if (input.checkValidity()) change(input.value);
  },
  onblur(/** @type {Event} */ event) {
    const input = inputOf(event);
    if (typing?.id !== id) return;
    stopTyping();
    if (!input.checkValidity()) change(input.value);
  },
});

/** @param {string} label @param {string} value @param {number} longest
 * @param {(text: string) => void} change */
export const nameField = (label, value, longest, change) =>
  h(
    "label.field",
    { key: label },
    h("span", null, label),
    h("input", {
      type: "text",
      spellcheck: "false",
      required: true,
      pattern: ".*\\S.*",
      maxlength: longest,
      ...typed(label, value, change),
    }),
  );

/** @type {typeof nameField} */
export const textArea = (label, value, longest, change) =>
  h(
    "label.field",
    { key: label },
    h("span", null, label),
    h("textarea", { rows: 2, maxlength: longest, ...typed(label, value, change) }),
  );

/**
 * The arrow keys do what its buttons do, so Tab passes those by.
 * @param {string} label @param {Child} icon @param {number} value @param {[number, number]} range
 * @param {(value: number | string) => void} change
 */
export function numberField(label, icon, value, [min, max], change) {
  /** @param {"minus" | "plus"} key @param {string} words @param {number} to */
  function nudge(key, words, to) {
    const onclick = () => {
      stopTyping();
      if (to >= min && to <= max) change(to);
    };
    const props = { type: "button", key, tabindex: -1, "aria-label": `${label}: ${words}` };
    return h("button.icon-button", { ...props, onclick }, glyph(key));
  }
  const read = (/** @type {string} */ text) => change(/^-?\d{1,9}$/.test(text) ? +text : text);
  return h(
    ".stepper",
    { key: label, class: { least: value <= min, most: value >= max } },
    icon,
    h("span", null, label),
    nudge("minus", t("Fewer"), value - 1),
    h("input", {
      type: "number",
      required: true,
      min,
      max,
      "aria-label": label,
      ...typed(label, value, read),
    }),
    nudge("plus", t("More"), value + 1),
  );
}

/** A button that shows or hides more. A redraw would close a `details` element.
 * @param {string} key @param {string} title @param {string} brief @param {() => Child} content
 * @param {boolean} open @param {() => void} onclick */
export const foldedPart = (key, title, brief, content, open, onclick) => [
  h(
    "button.summary",
    { type: "button", key, "aria-expanded": open, onclick },
    h("b", null, title),
    h("small", null, brief),
    glyph("next"),
  ),
  open && h(".inset", { key, role: "group", "aria-label": title }, content()),
];

/** @type {Set<string>} */
const unfolded = new Set();

/** A folded part that remembers whether it is open.
 * @param {string} key @param {string} title @param {string} brief @param {() => Child} content */
export const disclosure = (key, title, brief, content) =>
  foldedPart(key, title, brief, content, unfolded.has(key), () => {
    if (!unfolded.delete(key)) unfolded.add(key);
    changed();
  });
