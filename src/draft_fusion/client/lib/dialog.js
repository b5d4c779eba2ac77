/** Modal dialogs. The browser traps the focus and gives it back. */

import { button, iconButton } from "./controls.js";
import { all, draw, h } from "./dom.js";
import { onLanguage, t } from "./i18n.js";

/** @import {Child} from "./dom.js" */
/** @typedef {{close: () => void, redraw: () => void, closed: Promise<void>}} Dialog */

/**
 * @param {string} kind a class for the dialog
 * @param {(dialog: Dialog) => {title: string, body: Child, beforeTitle?: Child, afterTitle?: Child}} content
 */
export function openDialog(kind, content) {
  const element = /** @type {HTMLDialogElement} */ (h(`dialog.${kind}`));
  const done = new AbortController();
  /** @type {Dialog} */
  const dialog = {
    close: () => element.close(),
    redraw() {
      const { title, body, beforeTitle, afterTitle } = content(dialog);
      element.setAttribute("aria-label", title);
      draw(
        element,
        h(
          ".heading",
          null,
          beforeTitle,
          h("h2", null, title),
          afterTitle,
          iconButton("close", t("Close"), dialog.close),
        ),
        h(".body", { tabindex: 0, role: "group", "aria-label": title, "data-focus": 1 }, body),
      );
    },
    closed: new Promise((resolve) => element.addEventListener("close", () => resolve())),
  };
  dialog.closed.then(() => {
    done.abort();
    element.remove();
  });
  // A stray tap beside the keypad must not skip a child's sum.
  element.addEventListener("click", ({ target }) => {
    if (target === element && kind !== "quiz") dialog.close();
  });
  onLanguage(dialog.redraw, done.signal);
  dialog.redraw();
  document.body.append(element);
  element.showModal();
  all(element, ".body")[0].focus();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} title @param {string} question @param {string} yes */
export async function confirmed(title, question, yes) {
  let answer = false;
  await openDialog("question", ({ close }) => {
    const agree = () => {
      answer = true;
      close();
    };
    const buttons = [button(null, t("Cancel"), close), button(null, yes, agree, true)];
    return { title, body: [h("p", null, question), h(".buttons", null, buttons)] };
  }).closed;
  return answer;
}
