/** The choices for a new game. One click on Play takes the defaults. */

import { request } from "../lib/api.js";
import { chooser, stepper, textField, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { glyph } from "../lib/glyphs.js";
import { t } from "../lib/i18n.js";
import { prefs, remember } from "../lib/prefs.js";
import { go, warmingUp } from "../lib/router.js";

const USUAL_BASKETS = { standard: 9, simple: 5 };
const MOST_BASKETS = 54;
const MOST_HEAD_START = 9;

/** The rulebook's lengths, or what a small deck fits.
 * @param {{baskets: typeof USUAL_BASKETS}} details */
export const usualBaskets = ({ baskets }) => ({
  standard: Math.min(USUAL_BASKETS.standard, baskets.standard),
  simple: Math.min(USUAL_BASKETS.simple, baskets.simple),
});

/** Kept while the page lives, so that a change of language loses nothing. Pairs are [you, the other]. */
export const setup = {
  kind: /** @type {Table["kind"]} */ ("computer"),
  mode: /** @type {Rules["mode"]} */ (prefs.simple ? "simple" : "standard"),
  level: prefs.level,
  deck: "",
  starts: /** @type {"you" | "other" | "chance"} */ ("you"),
  names: [prefs.name, prefs.secondName],
  sums: [true, false],
  headStart: [0, 0],
  baskets: USUAL_BASKETS,
  draft: true,
  bonuses: true,
  atZero: false,
  rollOff: false,
  hints: false,
  more: false,
  starting: false,
  problem: "",
};

/** @param {Hello} hello */
function newTable(hello) {
  const first = setup.starts === "chance" ? Math.random() < 0.5 : setup.starts === "you";
  /** @type {<T>(pair: T[]) => Sides<T>} */
  const bySide = ([you, other]) =>
    first ? { home: you, away: other } : { home: other, away: you };
  const { kind, mode } = setup;
  const shared = kind === "shared";
  return {
    kind,
    side: first ? "home" : "away",
    level: kind === "computer" ? levelOf(hello).name : undefined,
    deck: deckOf(hello),
    names: bySide([setup.names[0], shared ? setup.names[1] : ""]),
    sums: bySide([setup.sums[0], shared && setup.sums[1]].map((on) => on && mode === "simple")),
    hints: setup.hints,
    rules: {
      mode,
      baskets: setup.baskets[mode],
      draft: setup.draft,
      refill: setup.atZero ? "at-zero" : "any",
      coach_bonuses: setup.bonuses,
      head_start: bySide(setup.headStart),
      tie: setup.rollOff ? "dice" : "draw",
    },
  };
}

/** @param {Hello} hello */
const levelOf = ({ levels }) => levels.find(({ name }) => name === setup.level) ?? levels[0];

/** @param {Hello} hello */
const deckOf = ({ decks, deck }) => decks.find(({ key }) => key === setup.deck)?.key ?? deck;

/** @param {Hello} hello @param {() => void} redraw */
export function setupForm(hello, redraw) {
  /** @param {Partial<typeof setup>} changes */
  const set = (changes) => {
    Object.assign(setup, { problem: "" }, changes);
    redraw();
  };
  const { kind, mode } = setup;
  const simple = mode === "simple";
  const shared = kind === "shared";
  const rival = kind === "computer" ? t("The computer") : t("The other player");
  const who = shared
    ? [setup.names[0] || t("First player"), setup.names[1] || t("Second player")]
    : [t("Me"), rival];

  /** @param {Event} event */
  async function start(event) {
    event.preventDefault();
    if (setup.starting) return;
    set({ starting: true });
    remember({ name: setup.names[0], secondName: setup.names[1], level: setup.level, simple });
    try {
      const { id } = await request("POST", "tables", newTable(hello));
      setup.starting = false;
      go(`table/${id}`);
    } catch (error) {
      set({ starting: false, problem: /** @type {Error} */ (error).message });
    }
  }

  /** A small deck allows only a shorter game. @param {string} deck */
  async function chooseDeck(deck) {
    set({ deck, baskets: USUAL_BASKETS });
    if (deck === hello.deck) return;
    const details = await request("GET", `workshop/decks/${deck}`).catch(() => null);
    if (details && setup.deck === deck) set({ baskets: usualBaskets(details) });
  }

  /** On a phone the options would open out of sight. */
  function disclose() {
    set({ more: !setup.more });
    document.querySelector(".more")?.scrollIntoView({ block: "nearest" });
  }

  /** @type {(index: number, label: string) => HTMLElement} */
  const name = (index, label) =>
    textField(
      label,
      setup.names[index],
      (value) => set({ names: setup.names.with(index, value) }),
      {
        maxlength: hello.limits.name,
      },
    );
  /** @type {(index: number, label: string) => HTMLElement} */
  const sums = (index, label) =>
    toggle(label, setup.sums[index], (on) => set({ sums: setup.sums.with(index, on) }));
  const headStart = (/** @type {number} */ index) =>
    stepper(
      t("Head start: {name}", { name: who[index] }),
      setup.headStart[index],
      [0, MOST_HEAD_START],
      (points) => set({ headStart: setup.headStart.with(index, points) }),
    );
  const tile = (/** @type {string} */ title, /** @type {string} */ about) => [
    h("b", null, title),
    h("small", null, about),
  ];

  const decks =
    hello.decks.length > 0 &&
    chooser(
      "deck",
      t("Deck"),
      [{ key: hello.deck, name: t("Built-in deck") }, ...hello.decks].map((deck) => [
        deck.key,
        deck.name,
      ]),
      deckOf(hello),
      chooseDeck,
    );

  const more = [
    kind === "computer" && name(0, t("Your name")),
    chooser(
      "starts",
      t("Who starts"),
      [
        ["you", who[0]],
        ["other", who[1]],
        ["chance", t("Toss a coin")],
      ],
      setup.starts,
      (starts) => set({ starts }),
    ),
    stepper(t("Baskets in a game"), setup.baskets[mode], [1, MOST_BASKETS], (baskets) =>
      set({ baskets: { ...setup.baskets, [mode]: baskets } }),
    ),
    !simple && headStart(0),
    !(simple && shared) && headStart(1),
    toggle(t("Draft the Rookies"), setup.draft, (draft) => set({ draft })),
    !simple && [
      toggle(t("Coach bonuses"), setup.bonuses, (bonuses) => set({ bonuses })),
      toggle(t("Refill only with no tactic points left"), setup.atZero, (atZero) =>
        set({ atZero }),
      ),
    ],
    toggle(t("Roll the dice to settle a tie"), setup.rollOff, (rollOff) => set({ rollOff })),
    kind !== "computer" &&
      toggle(t("Allow hints for both players"), setup.hints, (hints) => set({ hints })),
  ];

  const launch = h(
    ".launch",
    null,
    setup.problem && h("p.warning", { role: "alert" }, setup.problem),
    h(
      "button.button.primary.play",
      { type: "submit" },
      kind === "online" ? t("Invite") : t("Play"),
    ),
    setup.starting && !hello.ready && h("p.muted", { role: "status" }, warmingUp()),
  );

  return h(
    "form.panel.setup",
    { onsubmit: start, "aria-label": t("New game") },
    chooser(
      "kind",
      t("Opponent"),
      [
        ["computer", [glyph("robot"), t("Computer")]],
        ["shared", [glyph("people"), t("One device")]],
        ["online", [glyph("devices"), t("Two devices")]],
      ],
      kind,
      (value) => set({ kind: value }),
    ),
    kind === "computer" && [
      chooser(
        "level",
        t("Level"),
        hello.levels.map((level) => [level.name, level.title]),
        levelOf(hello).name,
        (level) => set({ level }),
      ),
      h("p.blurb", { "aria-live": "polite" }, levelOf(hello).blurb),
    ],
    kind === "online" && name(0, t("Your name")),
    shared && h(".pair", null, name(0, t("First player")), name(1, t("Second player"))),
    chooser(
      "mode",
      t("Game"),
      [
        ["standard", tile(t("Standard game"), t("Coaches and tactics"))],
        ["simple", tile(t("Simple game"), t("Sums for children"))],
      ],
      mode,
      (value) => set({ mode: value }),
    ),
    simple &&
      h(
        ".for-children",
        null,
        shared
          ? [0, 1].map((index) => sums(index, t("{name} does the sums", { name: who[index] })))
          : sums(0, t("I'll do the sums")),
        headStart(0),
        shared && headStart(1),
      ),
    decks,
    !setup.more && launch,
    h(
      "button.disclosure",
      { type: "button", key: "more", "aria-expanded": setup.more, onclick: disclose },
      t("More options"),
      glyph("next"),
    ),
    setup.more && h(".more", null, more),
    setup.more && launch,
  );
}
