// The messages of docs/workshop.md, for the type checker alone.

export interface Problem {
  place: string;
  cause: string;
}

export interface Heading {
  text: string;
  column: string | null;
  samples: string[];
}

/** The answer to an upload. */
export interface Checked {
  key: string | null;
  new?: boolean;
  problems: Problem[];
  /** By language. */
  warnings: Record<string, string[]>;
  headings: Heading[];
  missing: string[];
  /** The file held pictures for the open deck, and no cards. */
  pictures_only?: boolean;
  /** Each column's heading in the language of the request. */
  columns: Record<string, string>;
}

export interface Details {
  built_in: boolean;
  warnings: string[];
  print_warnings: string[];
  /** How many sheets of paper the cards take. */
  sheets: { backs: number; no_backs: number };
  house_rules: Hello["house_rules"];
}

export interface Finding {
  verdict: "problem" | "note" | "good";
  text: string;
  cards: string[];
  variant: "A" | "B" | null;
}

export interface Summary {
  tested: string[];
  findings: Finding[];
  provenance: string;
}

export interface Progress {
  id: string;
  state: "queued" | "running" | "done" | "failed";
  progress: number;
  ahead: number;
  error: { code: string; message: string } | null;
}

/** A row of a deck. */
export type Cells = Record<string, string | number>;

export interface Edit {
  card: string;
  bonus?: number;
  column: string;
  old?: string | number | Cells;
  new: string | number | Cells | null;
}

export interface Difference {
  card: string | null;
  title: string;
  lines: string[];
}

/** A deck with its unsaved edits. */
export interface Draft {
  key: string;
  undo: number;
  redo: number;
  rows: Cells[];
  pictures: import("../board/art.js").OwnPicture[];
  /** The drawings that differ from the saved deck's. */
  cards: Record<string, string>;
  backs: Record<string, string>;
  /** In words, by Coach. */
  bonuses: Record<string, string[]>;
  copies: string[][];
  differences: Difference[];
  warnings: string[];
  plays_differently: boolean;
  details: Details;
  next_name: string;
  origin: { key: string; name: string | null; differences: Difference[] } | null;
  choices: {
    ranges: Record<string, [number, number]>;
    longest: { name: number; text: number };
    most_bonuses: number;
    conditions: Record<string, string>;
  };
}

export interface Estimate {
  summary: string;
  effects: { text: string; real: boolean }[];
}

export interface Tuning {
  verdict: "fair" | "tuned" | "unsure" | "unfair";
  summary: string;
  notes: string[];
  scores: string[];
  provenance: string;
  changes: {
    number: number;
    line: string;
    effect: { text: string };
    notes: string[];
    edits: Edit[];
  }[];
}

/** The deck that the page shows, and the means to change what it shows. */
export interface Workshop {
  hello: Hello;
  /** The deck's key as it is saved, and with its unsaved edits. */
  saved: string;
  key: string;
  /** A key that the address names and this browser does not keep, or else empty. */
  foreign: string;
  name: string;
  art: import("../board/art.js").Art;
  details: Details;
  draft: Draft;
  editing: import("./draft.js").Editing;
  /** The built-in deck, then the visitor's own. */
  decks: Hello["decks"];
  redraw(): void;
  /** Lists the decks again, and shows this one. */
  open(key: string): Promise<void>;
  /** This object keeps its own deck. That one has the deck that is shown now. */
  current(): Workshop;
}
