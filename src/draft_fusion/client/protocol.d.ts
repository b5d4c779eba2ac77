// The messages of docs/protocol.md, for the type checker alone.

type Side = "home" | "away";
type Sides<T> = Record<Side, T>;
type Colour = "red" | "blue" | "green";
type IconName = "shot" | "defence" | "dribble" | "pass";
type Icons = Record<IconName, number>;

interface Hello {
  ready: boolean;
  deck: string;
  levels: { name: string; title: string; blurb: string }[];
  house_rules: Record<"standard" | "simple", RuleField[]>;
  decks: { key: string; name: string }[];
  network: { open: boolean; addresses: string[]; command: string | null };
  limits: { name: number; record: number };
}

interface RuleField {
  name: string;
  label: string;
  brief: string[];
  always_told: boolean;
  usual: string | boolean | number | Sides<number>;
  other: string | boolean | null;
  least: number;
  most: number | null;
}

interface DeckRow extends Partial<Icons> {
  kind: "rookie" | "star" | "coach" | "bonus";
  id: string;
  name: string;
  colour: string;
  ball?: number;
  roll?: number;
}

interface Rules {
  mode: "standard" | "simple";
  baskets: number;
  draft: boolean;
  refill: "any" | "at-zero";
  coach_bonuses: boolean;
  head_start: Sides<number>;
  tie: "draw" | "dice";
}

interface Seat {
  name: string;
  named: boolean;
  level: string | null;
  taken: boolean;
  left: boolean;
  connected: boolean;
  sums: boolean;
  hints: boolean;
}

interface Table {
  id: string;
  kind: "computer" | "shared" | "online";
  status: "waiting" | "playing" | "over" | "damaged";
  n: number;
  deck: string;
  hints: boolean;
  rules: Rules;
  seats: Sides<Seat>;
  yours: Side[];
  to_move: Side[];
  points: Sides<number>;
  result: Side | "draw" | null;
  resigned: Side | null;
  spectators: number;
  rematch: { offered: Side[]; id: string | null; watch: { id: string; key: string } | null };
  updated: number;
}

interface Player {
  card: string;
  icons?: Icons;
}

interface Sum {
  card: string;
  roll: number;
  player: string;
  value: number;
  bonus: number;
  total: number;
}

interface View {
  side: Side | null;
  phase: "coach" | "draft" | "lineup" | "prepare" | "attack" | "defend" | "over";
  to_move: Side[];
  attacker: Side;
  coaches: Sides<Colour | null>;
  court: Sides<Player[] | null>;
  star_positions: Sides<number>;
  hand: string[];
  offer: string[];
  picks: string[];
  lineup: string[] | null;
  hand_sizes: Sides<number>;
  pick_counts: Sides<number>;
  tactics: Sides<number>;
  points: Sides<number>;
  baskets: number;
  draw_pile: number;
  discards: string[];
  reshuffles: number;
  ball: number | null;
  attack: Sum | null;
}

/** Which of these fields an event has depends on its kind. */
interface GameEvent extends Record<Colour, number | null> {
  n: number;
  kind: string;
  text: string;
  side: Side;
  colour: Colour;
  card: string;
  player: string;
  position: number;
  sum: Sum;
  dribbled: boolean;
  forced: boolean;
  points: number;
  attack: number;
  defence: number | null;
  decider: "points" | "hand" | "dice" | "level";
  out_of_time: boolean;
  home: number;
  away: number;
}

interface Move {
  move: string;
  verb: string;
  position: number | null;
  cards: string[];
  colour: Colour | null;
  cost: number;
  label: string;
  chance: number | null;
}

interface BoxLine {
  player: string;
  shots: number;
  baskets: number;
  threes: number;
  points: number;
  stops: number;
  passes: number;
}

interface State {
  n: number;
  table: Table;
  view: View;
  reset: boolean;
  events: GameEvent[];
  actor: Side | null;
  handover: Side | null;
  moves: Move[];
  refusals: Record<string, string>;
  worth: Record<string, number[][]>;
  solved: Sides<Record<string, number>>;
  box: Sides<BoxLine[]> | null;
}
