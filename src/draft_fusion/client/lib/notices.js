/** Passing messages: a toast for the eye, and announcements for screen readers. */

import { h } from "./dom.js";

/** @param {unknown} problem */
export function toast(problem) {
  const note = h("p", null, problem instanceof Error ? problem.message : String(problem));
  const holder = document.getElementById("toast");
  holder?.replaceChildren(note);
  // Only the popover shown last lies above an open dialog.
  holder?.togglePopover?.(false);
  holder?.togglePopover?.(true);
  setTimeout(() => note.remove(), 8000);
}

/** @param {string} text */
export function announce(text) {
  const announcer = document.getElementById("announcer");
  if (!announcer || !text || announcer.lastChild?.textContent === text) return;
  announcer.append(h("p", null, text));
  if (announcer.childElementCount > 12) announcer.firstChild?.remove();
}
