/** The one line that says what to do now, and the names of the buttons. */

import { lastDuel } from "../board/sums.js";
import { t } from "../lib/i18n.js";

/** @param {string} verb */
export const verbLabel = (verb) =>
  ({
    coach: t("Choose"),
    pick: t("Keep this one"),
    refill: t("Refill"),
    sub: t("Substitute"),
    swap: t("Star swap"),
    ball: t("Flip for the ball"),
    pass: t("Pass"),
    dribble: t("Dribble"),
    shoot: t("Shoot"),
    defend: t("Defend"),
    allow: t("Let it in"),
  })[verb] ?? verb;

/**
 * @param {State} state @param {import("../board/art.js").Art} art
 * @param {import("./choices.js").Choice} choice @param {Move} [move] what the choice comes to
 */
export function instruction(state, art, choice, move) {
  const { view } = state;
  const line = move ? completePrompt(art, choice, move) : partialPrompt(state, art, choice);
  if (line) return line;
  const holder = view.court[view.attacker]?.[(view.ball ?? 0) - 1];
  const player = holder ? art.name(holder.card) : "";
  const need = (/** @type {string} */ verb) =>
    state.moves.find((legal) => legal.verb === verb)?.need ?? "";
  const words = {
    coach: () => t("The dice are level. Choose your team."),
    draft: () => (art.simple ? t("Pick a player!") : t("Tap the Rookie you want to keep.")),
    prepare: () => t("Your attack. Make any changes, then flip for the ball."),
    attack: () =>
      need("shoot")
        ? `${t("{player} has the ball.", { player })} ${need("shoot")}`
        : t("{player} has the ball. Shoot!", { player }),
    defend: () =>
      `${t("The attack is {total}.", { total: view.attack?.total ?? 0 })} ${need("defend")}`,
  }[/** @type {string} */ (view.phase)];
  return words?.() ?? "";
}

/** @param {import("../board/art.js").Art} art
 * @param {import("./choices.js").Choice} choice @param {Move} move */
function completePrompt(art, choice, move) {
  const [card] = choice.cards;
  if (move.verb === "pick") return t("Keep {player}?", { player: art.name(card) });
  if (move.verb === "pass") {
    return `${t("Pass to {player}?", { player: art.name(card) })} ${move.need}`;
  }
  if (move.verb === "refill" && !choice.verb) {
    return t("Discard it for tactic points, or tap the Rookie that it replaces.");
  }
  return move.need ?? move.label;
}

/** @param {State} state @param {import("../board/art.js").Art} art
 * @param {import("./choices.js").Choice} choice */
function partialPrompt({ view }, art, { verb, cards: [card] }) {
  if (card && view.hand.includes(card)) return t("Tap the Rookie who comes off the court.");
  if (card && art.card(card).kind === "star") {
    return t("Tap the teammate who changes places with the Star.");
  }
  if (card && verb) return t("Tap the card in your hand that comes on.");
  if (card) return t("Tap a card in your hand to substitute, or the Star to swap.");
  return {
    refill: t("Tap a card in your hand. Its top-left number becomes tactic points."),
    sub: t("Tap a Rookie on court and a card in your hand."),
    pass: t("Tap the teammate who gets the ball."),
    dribble: t("Tap a card in your hand. Its top-right number replaces the flip."),
  }[verb ?? ""];
}

/** How the last shot ended, and why if the defender had no choice. @param {GameEvent[]} log */
export function outcomeLine(log) {
  const { allowed, outcome } = lastDuel(log) ?? {};
  return [allowed?.forced && allowed.text, outcome?.text].filter(Boolean).join(" ");
}

/** What is going on while this device has nothing to do. @param {State} state */
export function waitingLine({ table, view }) {
  const [side] = view.to_move.filter((mover) => !table.yours.includes(mover));
  if (!side) return "";
  const { name, level, connected } = table.seats[side];
  if (level) return t("{name} is thinking…", { name });
  if (!connected) return t("{name} is not connected. The game will wait.", { name });
  if (view.phase === "lineup") return t("{name} is choosing a line-up…", { name });
  return t("Waiting for {name}…", { name });
}
