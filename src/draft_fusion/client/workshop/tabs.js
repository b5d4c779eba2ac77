/** A row of tabs over one panel, which the arrow keys move along. */

import { h } from "../lib/dom.js";

/** As a tap on it would. @param {string} name */
export function chooseTab(name) {
  const tab = document.getElementById(`tab-${name}`);
  tab?.click();
  tab?.focus();
}

/**
 * @template {string} T
 * @param {string} label @param {Record<T, string>} names @param {T} chosen
 * @param {(tab: T) => void} choose @param {import("../lib/dom.js").Child} content
 */
export function tabs(label, names, chosen, choose, content) {
  const order = /** @type {T[]} */ (Object.keys(names));

  /** @param {Event} event */
  function onkeydown(event) {
    const at = order.indexOf(chosen);
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowLeft: at - 1, ArrowRight: (at + 1) % order.length, Home: 0, End: -1 };
    const to = moves[/** @type {KeyboardEvent} */ (event).key];
    if (to === undefined) return;
    event.preventDefault();
    const next = order.at(to) ?? chosen;
    choose(next);
    document.getElementById(`tab-${next}`)?.focus();
  }

  const tab = (/** @type {T} */ name) =>
    h(
      "button",
      {
        type: "button",
        role: "tab",
        key: name,
        id: `tab-${name}`,
        tabindex: name === chosen ? 0 : -1,
        "aria-selected": name === chosen,
        onclick: () => choose(name),
      },
      names[name],
    );
  return [
    h(".tabs", { role: "tablist", "aria-label": label, onkeydown }, order.map(tab)),
    h(".tab-panel", { role: "tabpanel", key: chosen, "aria-labelledby": `tab-${chosen}` }, content),
  ];
}
