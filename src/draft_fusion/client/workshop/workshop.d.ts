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

/** The deck that the page shows, and the means to change what it shows. */
export interface Workshop {
  hello: Hello;
  key: string;
  name: string;
  art: import("../board/art.js").Art;
  details: Details;
  /** The built-in deck, then the visitor's own. */
  decks: Hello["decks"];
  redraw(): void;
  /** Lists the decks again, and shows this one. */
  open(key: string): Promise<void>;
  /** Follows a deck that has a new key, since its pictures changed. */
  replace(old: string, key: string): Promise<void>;
  /** This object keeps its own deck. That one has the deck that is shown now. */
  current(): Workshop;
}
