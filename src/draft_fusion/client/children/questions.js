/** Which events put a question to a child at this device, and to which child. */

import { other, SIDES } from "../board/sides.js";
import { isOutcome } from "../board/sums.js";

/** @typedef {{side: Side, key: string, event: GameEvent, misses: number}} Question */

/** Two possessions: as far as the other side can run ahead of a child. */
const RECENT_MOVES = 6;

/** The sides that do their own sums here. @param {Table} table */
export const childrenAt = ({ rules, yours, seats }) =>
  SIDES.filter((side) => rules.mode === "simple" && yours.includes(side) && seats[side].sums);

/** The question about an event, unless it is over and done with.
 * @param {State} state @param {GameEvent} event @returns {Question | undefined} */
export function questionFor({ table, solved, answers }, event) {
  const children = childrenAt(table);
  const key = `${event.n}-${event.kind}`;
  const settled = SIDES.some((side) => key in solved[side] && table.yours.includes(side));
  if (table.resigned || settled) return undefined;
  // Of two children the defender compares, whoever wins: so they take turns, and it is no clue.
  const defender = event.kind === "scored" ? other(event.side) : event.side;
  const side = isOutcome(event)
    ? (children.find((child) => child === defender) ?? children[0])
    : children.find((child) => event.sum && child === event.side);
  const answer = side && answers[side]?.[key];
  return side && !answer?.outcome ? { side, key, event, misses: answer?.misses ?? 0 } : undefined;
}

/** The place in the log of a question that a reload cut short, or -1. @param {State} state */
export const firstUnanswered = (state) =>
  state.events.findIndex((event) => event.n > state.n - RECENT_MOVES && questionFor(state, event));
