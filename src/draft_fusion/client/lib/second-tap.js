/** The first tap of two may bring another control under the finger: Cancel, or a dialog's button. */

/** It outlives a screen, since a tap may open the next one.
 * @type {{control: Element, box: DOMRect} | undefined} */
let first;

/** @param {MouseEvent} click */
function dropIfMisplaced(click) {
  const { target, detail, clientX: x, clientY: y } = click;
  // Keys and scripts click with a count of 0.
  if (!(target instanceof Element) || !detail) return;
  const control = target.closest("button, a, label");
  if (detail > 1 && first && control !== first.control) {
    const { left, right, top, bottom } = first.box;
    if (left <= x && x <= right && top <= y && y <= bottom) {
      click.preventDefault();
      click.stopPropagation();
      return;
    }
  }
  first = control ? { control, box: control.getBoundingClientRect() } : undefined;
}

/** A control that stays in its place still takes every tap. @param {AbortSignal} signal */
export const dropMisplacedSecondTaps = (signal) =>
  addEventListener("click", dropIfMisplaced, { capture: true, signal });
