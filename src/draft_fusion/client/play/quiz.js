/** "I'll do the sums": the child adds card and player on a keypad, then says which total wins. */

import { cardPicture } from "../board/card.js";
import { SIDES, teamClass } from "../board/sides.js";
import { isOutcome, lastDuel } from "../board/sums.js";
import { openDialog } from "../lib/dialog.js";
import { all, h, range } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t } from "../lib/i18n.js";
import { BEAT, moving } from "../lib/motion.js";

/** @import {Art} from "../board/art.js" */
/** @typedef {{side: Side, key: string, event: GameEvent}} Question */

/** The question that an event puts to a child at this device, unless it is solved.
 * @param {State} state @param {GameEvent} event @returns {Question | undefined} */
export function questionFor({ table, solved }, event) {
  if (table.rules.mode !== "simple") return undefined;
  const children = SIDES.filter((side) => table.yours.includes(side) && table.seats[side].sums);
  const own = children.find((side) => side === event.side);
  const side = isOutcome(event) ? (own ?? children[0]) : event.sum && own;
  const key = `${event.n}-${event.kind}`;
  return side && !(key in solved[side]) ? { side, key, event } : undefined;
}

/** Dots to count, ten to a frame, a shape and colour for each number. @param {number[]} numbers */
function tenFrames(...numbers) {
  const dots = numbers.flatMap((count, term) => range(count).map(() => term));
  const cell = (/** @type {number} */ index) =>
    h("i", { class: { first: dots[index] === 0, second: dots[index] === 1 } });
  return h(
    "span.ten-frames",
    { role: "img", "aria-label": t("Dots to count: {numbers}", { numbers: numbers.join(" + ") }) },
    range(Math.max(1, Math.ceil(dots.length / 10))).map((frame) =>
      h(
        "span.frame",
        null,
        range(10).map((index) => cell(frame * 10 + index)),
      ),
    ),
  );
}

/** @param {boolean} right @param {number} misses @param {string} help */
const feedback = (right, misses, help) =>
  h(
    "p.feedback",
    { role: "status", class: { right } },
    right ? [glyph("tick"), t("Well done!")] : misses > 0 && h("span", { key: misses }, help),
  );

/**
 * Asks until the answer is right. Resolves to the number of tries, or 0 if the sum was skipped.
 * @param {Question} question @param {State} state @param {GameEvent[]} log the events so far
 * @param {Art} art
 */
export async function ask({ side, event }, { table, view }, log, art) {
  const progress = { misses: 0, right: false };
  const duel = lastDuel(log);
  const name = table.kind === "shared" ? `${table.seats[side].name}: ` : "";
  const typing = new AbortController();
  let typed = "";

  /** @param {boolean} right */
  function answer(right) {
    if (progress.right) return;
    progress.right = right;
    if (!right) {
      progress.misses += 1;
      typed = "";
    }
    dialog.redraw();
    // Praise is no animation: it stays a moment under reduced motion too.
    if (right) setTimeout(dialog.close, BEAT * (moving() ? 1.6 : 1));
  }

  /** @param {string} key */
  function type(key) {
    if (progress.right) return;
    if (key === "Enter") return typed && answer(Number(typed) === event.sum.total);
    typed = key === "Backspace" ? typed.slice(0, -1) : (typed + key).slice(-2);
    dialog.redraw();
  }

  const dialog = openDialog("quiz", () => {
    if (event.sum || !duel?.defence) {
      return { title: name + t("Add them up!"), body: addition(art, event, typed, progress, type) };
    }
    const option = (/** @type {GameEvent} */ play, /** @type {string} */ outcome) => {
      const attack = play.kind === "attacked";
      const wins = event.kind === outcome;
      return h(
        "button.total",
        {
          type: "button",
          key: play.kind,
          class: { right: wins && progress.right, ...teamClass(view, play.side) },
          onclick: () => answer(wins),
        },
        art.icon(attack ? "shot" : "defence"),
        h("span", null, attack ? t("Attack") : t("Defence")),
        h("b", null, play.sum.total),
        progress.misses > 0 && tenFrames(play.sum.total),
      );
    };
    const level = event.attack === event.defence;
    const help = level ? t("The same? Then the ball goes in!") : t("Which has more dots?");
    const totals = [option(duel.attack, "scored"), option(duel.defence, "stopped")];
    return {
      title: name + t("Which one wins?"),
      body: [h(".totals", null, totals), feedback(progress.right, progress.misses, help)],
    };
  });

  /** @param {KeyboardEvent} press */
  function onKey(press) {
    // Enter on a focused key presses that key.
    const onButton = press.key === "Enter" && press.target instanceof HTMLButtonElement;
    if (onButton || !/^(\d|Enter|Backspace)$/.test(press.key)) return;
    press.preventDefault();
    all(document, "dialog.quiz .body")[0]?.focus();
    type(press.key);
  }
  if (event.sum) addEventListener("keydown", onKey, { signal: typing.signal });
  await dialog.closed;
  typing.abort();
  return progress.right ? progress.misses + 1 : 0;
}

/**
 * @param {Art} art @param {GameEvent} event @param {string} typed
 * @param {{misses: number, right: boolean}} progress @param {(key: string) => void} type
 */
function addition(art, { sum, kind }, typed, { misses, right }, type) {
  const value = kind === "attacked" ? "shot" : "defence";
  const key = (
    /** @type {string} */ name,
    /** @type {import("../lib/dom.js").Child} */ face = name,
    label = name,
  ) =>
    h(
      "button",
      { type: "button", key: name, "aria-label": label, onclick: () => type(name) },
      face,
    );
  return [
    h(
      ".problem",
      null,
      h(
        ".equation",
        null,
        h(
          "span.first.term",
          null,
          cardPicture(art, sum.card, { value: "roll" }),
          h("b", null, sum.roll),
        ),
        h("span.sign", null, "+"),
        h(
          "span.second.term",
          null,
          cardPicture(art, sum.player, { value }),
          h("b", null, sum.value),
        ),
        h("span.sign", null, "="),
        h("output", { class: { right } }, typed || "?"),
      ),
      misses > 0 && tenFrames(sum.roll, sum.value),
      feedback(right, misses, t("Count the dots, and try again!")),
    ),
    h(
      ".keypad",
      null,
      [..."1234567890"].map((digit) => key(digit)),
      key("Backspace", glyph("erase"), t("Erase")),
      key("Enter", glyph("tick"), t("Check")),
    ),
  ];
}
