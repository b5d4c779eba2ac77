/** Drags one card onto another, with a mouse or a finger. A short press stays a tap. */

const DRAG_THRESHOLD = 8;

/** @param {PointerEvent} start @param {(target: string) => void} drop */
export function startDrag(start, drop) {
  if (start.button !== 0) return;
  const card = /** @type {HTMLElement} */ (start.currentTarget);
  const dragging = new AbortController();
  const { signal } = dragging;
  let moved = false;

  /** @param {PointerEvent} event */
  function move(event) {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    moved ||= Math.hypot(x, y) > DRAG_THRESHOLD;
    if (!moved) return;
    card.classList.add("dragged");
    card.style.translate = `${x}px ${y}px`;
  }

  /** @param {PointerEvent} event */
  function end(event) {
    dragging.abort();
    const target = document
      .elementsFromPoint(event.clientX, event.clientY)
      .find((element) => element !== card && element.matches(".card.draggable"));
    const dropped = moved && event.type === "pointerup" && target instanceof HTMLElement;
    if (dropped) {
      // The click that ends a drag is no tap.
      const swallow = (/** @type {Event} */ click) => click.stopPropagation();
      addEventListener("click", swallow, true);
      setTimeout(() => removeEventListener("click", swallow, true));
      drop(target.dataset.key ?? "");
    }
    card.classList.remove("dragged");
    card.style.translate = "";
  }

  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
