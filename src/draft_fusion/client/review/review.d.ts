// The messages of docs/review.md, for the type checker alone.

type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";
type LuckSource = "deal" | "ball" | "shot" | "defence" | "reject" | "roll_off";

interface Hint {
  move: string;
  chance: number;
  as_good: boolean;
  title: string;
  reason: string;
}

interface Decision {
  number: number;
  side: Side;
  grade: Grade;
  loss: number;
  played: Hint;
  better: Hint | null;
}

interface Flip {
  number: number;
  luck: number;
  story: string;
}

interface TurningPoint {
  number: number;
  cause: "decision" | "luck";
  side: Side;
  title: string;
  story: string;
}

interface ReviewTotals {
  given_up: number;
  grades: Record<Grade, number>;
  luck: number;
  luck_from: Partial<Record<LuckSource, number>>;
}

interface Review {
  verdict: string[];
  sides: Sides<ReviewTotals>;
  chances: number[];
  decisions: Decision[];
  flips: Flip[];
  turning_points: TurningPoint[];
}

/** A review with its game, as the parts of the screen get it. */
interface ReviewedGame {
  review: Review;
  table: Table;
  /** The last view, for the teams' colours. */
  view: View;
}
