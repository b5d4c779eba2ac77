/** The basket, the stop and the reshuffle, played over the court. */

import { all, h, parse } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { BEAT, beat, moving } from "../lib/motion.js";

const HOOP = `<svg viewBox="0 0 120 120">
  <rect x="8" y="4" width="104" height="66" rx="7" fill="#fff7e6" stroke="#16203a" stroke-width="4"/>
  <rect x="40" y="28" width="40" height="30" fill="none" stroke="#c8322b" stroke-width="4"/>
  <path d="M36 64l10 48M84 64l-10 48M52 64l22 48M68 64l-22 48M36 64l32 34M84 64L52 98"
    fill="none" stroke="#fff" stroke-width="3"/>
  <path d="M32 63h56" stroke="#f2601e" stroke-width="7" stroke-linecap="round"/></svg>`;

export function stopEffects() {
  for (const effect of all(document, ".effect")) effect.remove();
}

/** @param {HTMLElement} root @param {GameEvent} event @param {import("./art.js").Art} art */
export function playEffect(root, event, art) {
  const [layer] = all(root, ".effects");
  if (!layer || !moving()) return;
  const ball = h("img.shot-ball", { src: "static/ball.svg", alt: "" });
  const show = (/** @type {string} */ kind, /** @type {import("../lib/dom.js").Child} */ parts) => {
    const { x, y, width, height } = layer.getBoundingClientRect();
    const vars = { x: `${x + width / 2}px`, y: `${y + height / 2}px`, size: `${height}px` };
    // Outside the board, so that a redraw does not cut it short.
    const effect = h(`.effect.${kind}`, { vars, "aria-hidden": true }, parts);
    document.body.append(effect);
    for (const part of effect.getAnimations({ subtree: true })) part.playbackRate = BEAT / beat();
    setTimeout(() => effect.remove(), beat() * 1.7);
  };
  if (event.kind === "scored") {
    show("basket", [parse(HOOP).children[0], ball, h("b", null, `+${event.points}`)]);
  } else if (event.kind === "stopped") {
    show("stop", [art.icon("defence"), ball, h("b", null, t("Stopped!"))]);
  } else if (event.kind === "reshuffled") {
    const backs = [0, 1, 2].map(() => h("span.card", null, art.back()));
    show("shuffle", [backs, h("b", null, t("Reshuffle"))]);
  }
}
