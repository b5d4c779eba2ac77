/** A tap on the court or under it, or Escape, skips to the next decision, and does nothing else. */

import { stopEffects } from "../board/effects.js";

/** Taps that follow a skip this closely, in milliseconds, are more of the same impatience. */
const REPEAT = 400;

/** @param {import("./playback.js").Playback} playback @param {AbortSignal} signal */
export function allowSkipping(playback, signal) {
  const options = { capture: true, signal };
  let lastSkip = Number.NEGATIVE_INFINITY;
  let skipping = false;

  function skip() {
    if (!playback.pausing) return;
    playback.skip();
    stopEffects();
  }

  // The tap is judged as it begins: by its end a button or a keypad may have appeared under the finger.
  addEventListener(
    "pointerdown",
    (press) => {
      const { target, timeStamp } = press;
      const onTable = target instanceof Element && target.closest(".court, .controls");
      const repeated = timeStamp - lastSkip < REPEAT && !onToolbar(target);
      skipping = repeated || (playback.pausing && Boolean(onTable));
      if (!skipping) return;
      press.stopPropagation();
      lastSkip = timeStamp;
      skip();
    },
    options,
  );
  addEventListener(
    "click",
    (click) => {
      // A click with no count came from a key.
      if (!skipping || !click.detail) return;
      skipping = false;
      click.preventDefault();
      click.stopPropagation();
    },
    options,
  );
  addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && !document.querySelector("dialog") && skip(),
    options,
  );
}

/** @param {EventTarget | null} target */
const onToolbar = (target) => target instanceof Element && target.closest(".teams") !== null;
